"""Sends hostile names through every command, and reads each output as its consumer would."""
import base64
import csv
import io
import json
import re
import zlib

import sample_map
from workshop import Workshop, mapc, snapshot

# Each holds the mark, by which the checks find it again.
MARK = "EVIL"
NAMES = [
    "</script><img src=x onerror=EVIL()>", '=HYPERLINK("x","EVIL")', "../../../EVIL",
    "a\x1b[2J\x1b]0;EVIL\x07\x9b1m", 'q" } EVIL = { x = "', "| [EVIL](x) `c` <b> @all #1",
    "l\n::error::EVIL%0A", "+1;EVIL;1,2", "@SUM(EVIL)", "-2+EVIL", "%s%n%999d EVIL",
    "\u202eEVIL\u2028x", "# EVIL {{script}} <!--", "..\\..\\EVIL\\", "/EVIL/$(x)'",
    'EVIL\\" $key$ [Root] §R', "t\r\nEVIL: 0 \"x\"", "\t=EVIL|' /C x'!A0", "=EVIL }\x1b<i>;\"",
    "../EVIL terrain",
]
FOLDER = "d\x1b[31m\n::error::EVIL,x=<b>|`"
CONTROLS = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
GAME_FORMATS = ["eu5", "ck3", "hoi4", "eu4"]


def strings_in(value):
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


class HostileNames(Workshop):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "a" / "b" / "c"
        self.map = sample_map.write_map(self.home / FOLDER, NAMES).relative_to(self.home)
        self.ledger, self.build = f"{FOLDER}/keys.jsonl", f"{FOLDER}/build"
        self.say("build", self.map, "--verbose")
        (self.home / "old.jsonl").write_bytes((self.home / self.ledger).read_bytes())
        self.say("build", self.map, "--out", "old")
        # Every place gets another name, so that each shows up as a change.
        sample_map.write_map(self.home / FOLDER, [f"{name} 2" for name in NAMES[1:] + NAMES[:1]])
        sample_map.write_ground(self.home / FOLDER, sample_map.flooded)
        self.change = json.loads(self.say("build", self.map, "--retire-names", "--json"))
        self.hierarchy = json.loads((self.home / self.build / "hierarchy.json").read_bytes())
        self.names = {text for text in strings_in(self.hierarchy) if MARK in text}
        self.assertGreater(len(self.names), len(NAMES) // 2)

    def tearDown(self):
        """No name has become a path, in the working folder or above it."""
        for name in snapshot(self.scratch):
            self.assertNotIn(MARK, name.replace(FOLDER, ""))
            self.assertTrue(name.startswith("work/a/b/c/") or "work/a/b/c".startswith(name), name)

    def say(self, *words, status=0):
        """Runs mapc. Nothing that it prints can steer a terminal, or pass for an annotation."""
        result = mapc(self.home, *words, status=status)
        is_data = "--json" in words or "--csv" in words
        for text in [result.stderr] if is_data else [result.stderr, result.stdout]:
            self.assertNotRegex(text, CONTROLS, words)
            for line in text.split("\n"):
                if line.lstrip().startswith("::"):
                    self.assertIn("--github", words, line)
                    self.assertRegex(line, r"^::(error|warning|notice) (file=[^,:]*,)?"
                                           r"(line=\d+,)?(col=\d+,)?title=[^,:]*::")
        return result.stdout + ("" if is_data else result.stderr)

    def questions(self):
        pack = f"{self.build}/map.pack"
        yield "diff", "old.jsonl", self.ledger
        yield "diff", "old", self.build
        yield "report", self.ledger, "--by", "area", "--by", "region", "--by", "province"
        for level in ["location", "area", "region", "subcontinent", "continent"]:
            for place in {place["name"]: place for place in self.hierarchy[f"{level}s"]}.values():
                yield "show", f"{level}/{place['key']}", "--ledger", self.ledger
                yield "query", pack, "--key", place["key"], "--level", level

    def test_terminal_and_json(self):
        shown, given = "", set()
        for words in self.questions():
            shown += self.say(*words, "--verbose")
            given.update(strings_in(json.loads(self.say(*words, "--json"))))
        self.assertIn("\\u202eEVIL", shown)
        self.assertIn("%s%n%999d", shown)
        self.assertEqual(self.names - given, set())

    def test_errors_findings_and_annotations(self):
        key = next(gone["key"] for gone in self.change["retired"] if gone["level"] == "location")
        (self.home / FOLDER / f"{FOLDER}.txt").write_text(f"{NAMES[3]} = {key}\n")
        sample_map.write_table(self.home / "bad.csv", [
            ("color", "kind", "area", *NAMES), *(("#000001", name, name) for name in NAMES)])
        (self.home / "bad.json").write_text(json.dumps(
            {"layers": [{"image": f"{FOLDER}/areas.png", "legend": "bad.csv"}]}))
        (self.home / "worse.json").write_text(json.dumps(dict.fromkeys(NAMES, 1)))
        for flags in [["--verbose"], ["--github"]]:
            for status, *words in [
                    (1, "check", "--ledger", self.ledger, FOLDER),
                    (1, "diff", self.ledger, "old.jsonl"),
                    (2, "build", "bad.json"), (2, "build", "worse.json"),
                    (0, "merge", "old.jsonl", "old.jsonl", self.ledger, "--out", f"{FOLDER}/m"),
                    *((2, "show", f"area/{name}", "--ledger", self.ledger) for name in NAMES)]:
                self.assertIn(MARK, self.say(*words, *flags, status=status), words)
        self.assertIn(MARK, self.say("init", f"{FOLDER}/cape.geojson", "--out", f"{FOLDER}/new"))
        self.say("build", f"{FOLDER}/new/map.json")

    def test_markdown(self):
        for status, *pair in [(0, "old.jsonl", self.ledger), (0, "old", self.build),
                              (1, self.ledger, "old.jsonl")]:
            page = mapc(self.home, "diff", *pair, "--markdown", "--verbose", status=status).stdout
            self.assertNotRegex(page, CONTROLS)
            self.assertTrue(status or MARK in page)
            live = re.sub(r"\\[!-~]|#&#8203;|</?(details( open)?|summary)>", "", page)
            self.assertEqual(re.findall(r".*(?:<|\[EVIL|`c`|@all|\{\{).*", live), [])
            for table in re.findall(r"(?:^\|.*\n)+", live, re.MULTILINE):
                self.assertEqual(len({row.count("|") for row in table.splitlines()}), 1, table)

    def check_cells(self, text, separator):
        rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)
                if any(MARK in cell for cell in row)]
        self.assertLessEqual(len({len(row) for row in rows}), 1, rows)
        for cell in (cell for row in rows for cell in row if MARK in cell):
            self.assertNotRegex(cell, r"^[=+\-@\t\r]")
        return {cell.removeprefix("'") for row in rows for cell in row}

    def test_csv_report(self):
        table = self.say("report", self.ledger, "--by", "area", "--by", "region", "--csv")
        names = {place["name"] for place in self.hierarchy["areas"] + self.hierarchy["regions"]}
        self.assertEqual(names & self.names - self.check_cells(table, ","), set())

    def check_script(self, text):
        """Outside strings and comments, no name stands and every block is closed."""
        code = re.sub(r'"(?:[^"\\\n]|\\.)*"|#.*', "", text)
        self.assertNotRegex(code, f'{MARK}|"')
        self.assertEqual(code.count("{"), code.count("}"))

    def check_file(self, name, data):
        text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if name.endswith((".json", ".geojson")):
            self.assertLessEqual({text for text in strings_in(json.loads(text)) if MARK in text},
                                 self.names)
        elif name.endswith(".csv"):
            self.check_cells(text, ";" if ";" in text.split("\n")[0] else ",")
        elif name.endswith(".yml"):
            for line in text.splitlines()[1:]:
                # $, [ and § would begin a reference, a call and a color.
                self.assertRegex(line, r'^ \w+:\d* "(?:[^"\\$\[§]|\\.|\$\$|\[\[)*"$')
        elif name.endswith("/baseline.txt"):
            for line in text.split("\n")[1:-1]:
                self.assertRegex(line, r"^[=<+][^\t]+\t[^\t]+\t[^\t]*$")
        elif not name.endswith((".png", ".bmp")):
            self.check_script(text)

    def check_folder(self, folder):
        files = {name: data for name, data in snapshot(self.home / folder).items() if data}
        for name, data in files.items():
            with self.subTest(file=f"{folder}/{name}"):
                self.check_file(name, data)
        return any(MARK.encode() in data for data in files.values())

    def test_every_export_and_its_import(self):
        refusal = self.say("export", "none", status=2)
        formats = re.search("choose from (.*)", refusal)[1].split(", ")
        self.assertLessEqual(set(GAME_FORMATS), set(formats))
        for name in formats:
            self.say("export", name, self.map, "--to", name, "--verbose")
            self.assertTrue(self.check_folder(name) or name in GAME_FORMATS, name)
        for game in GAME_FORMATS:
            picture = next(path for path in (self.home / game).rglob("*")
                           if re.fullmatch(r"(provinces|locations)\.(png|bmp)", path.name))
            self.say("import", picture, "--out", f"{game}-again", "--verbose")
            self.check_folder(f"{game}-again")

    def test_import_of_a_table(self):
        sample_map.write_table(self.home / "table.csv", [("color", "kind", "name"), *(
            (place["color"], place["kind"], NAMES[i % len(NAMES)])
            for i, place in enumerate(self.hierarchy["locations"]))])
        self.say("import", f"{self.build}/locations.png", "--definitions", "table.csv", "--out",
                 "adopted", "--verbose")
        self.assertTrue(self.check_folder("adopted"))
        self.say("build", "adopted/map.json")
        adopted = json.loads((self.home / "adopted/build/hierarchy.json").read_bytes())
        self.assertLessEqual({NAMES[1], NAMES[8]}, set(strings_in(adopted)))

    def test_page(self):
        """No name stands in the markup. tests/viewer checks what the script makes of them."""
        self.say("view", self.build, "--against", "old", "--out", "page.html")
        page = (self.home / "page.html").read_text(encoding="utf-8")
        blob = re.compile(r"(?<![\w+/])eJ[A-Za-z0-9+/]{8,}=*")
        self.assertNotIn(MARK, blob.sub("", page))
        data = [zlib.decompress(base64.b64decode(text)) for text in blob.findall(page)]
        tables = [json.loads(text) for text in data if text.startswith(b'{"')]
        self.assertEqual(self.names - set(strings_in(tables)), set())
