"""Every table for people opens in Excel with its accents, and is read again once Excel saves it."""
import codecs
import csv
import io
import json
import shutil
from pathlib import Path

from modding import ModdingCase, tiles

FROZEN_MOD = Path(__file__).parents[2] / "testdata/formats/1-mods/hoi4"
NAME = "Córdoba"
# Excel's "CSV UTF-8", the same where a comma is the decimal mark, "CSV" and "Unicode Text".
FORMS = ("utf-8-sig", ","), ("utf-8-sig", ";"), ("cp1252", ";"), ("utf-16", "\t")


class Excel(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles([1, 2]))
        self.write("a.csv", f"color,kind,key,area\n#010101,land,one,{NAME}\n#020202,sea,two,\n")

    def opened(self, name):
        """Without the mark, Excel takes the system's code page."""
        data = (self.folder / name).read_bytes()
        text = data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "cp1252")
        return list(csv.reader(io.StringIO(text, newline="")))

    def save(self, name, rows, encoding, separator):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        self.write(name, text.getvalue().encode(encoding))

    def add_data(self, column):
        project = json.loads(self.text("p/map.json"))
        project["data"] = [{"csv": "data.csv", "columns": {"town": {"type": "text", **column}}}]
        self.write("p/map.json", json.dumps(project))

    def write_every_table(self):
        self.mapc("init", "a.png", "--out", "new")
        self.adopt("a.png", "--definitions", "a.csv")
        self.write("towns.csv", f"color,town\n#010101,{NAME}\n#020202,\n")
        self.add_data({"fill": {"image": "../a.png", "legend": "../towns.csv",
                                "combine": "majority"}})
        self.mapc("data", "p/map.json", "--fix")
        for form in "table", "names":
            self.mapc("export", form, "p/map.json", "--to", "sheets")
        self.mapc("report", "p/keys.jsonl", "--by", "area", "--out", "sheets/keys.csv")

    def test_every_new_table_has_the_mark_and_shows_its_accents(self):
        self.write_every_table()
        tables = {name: data for name, data in self.files(".").items()
                  if name.endswith(".csv") and "/" in name}
        accented = {"p/painted.csv", "p/data.csv", "sheets/areas.csv", "sheets/names.csv",
                    "sheets/keys.csv"}
        self.assertLess(accented | {"new/legend.csv"}, set(tables))
        self.assertEqual([name for name, data in tables.items()
                          if not data.startswith(codecs.BOM_UTF8)], [])
        for name in accented:
            self.assertIn(NAME, sum(self.opened(name), []), name)

    def test_the_sources_are_read_as_excel_saves_them(self):
        self.write_every_table()
        tables = {name: self.opened(name)
                  for name in ("new/legend.csv", "p/painted.csv", "p/data.csv")}
        legend = tables["new/legend.csv"]
        legend[1][1:3] = "land", NAME
        packs = set()
        for form in FORMS:
            for name, rows in tables.items():
                self.save(name, rows, *form)
            self.mapc("build", "new/map.json")
            self.mapc("build", "p/map.json", "--locked")
            self.assertEqual(self.places("new/build")["area"]["cordoba"]["name"], NAME)
            packs.add((self.folder / "p/build/map.pack").read_bytes())
        self.assertEqual(len(packs), 1)

    def test_a_table_of_ascii_gets_the_mark_with_its_first_accent_and_others_keep_their_form(self):
        self.adopt("a.png", "--definitions", "a.csv")
        self.add_data({})
        for old, new, before, after in [("Bath", "Wells", "ascii", "ascii"),
                                        ("Bath", NAME, "ascii", "utf-8-sig"),
                                        ("Bath", "Wells", "utf-8-sig", "utf-8-sig"),
                                        ("Bath", NAME, "utf-16", "utf-16"),
                                        ("Köln", NAME, "utf-8", "utf-8"),
                                        ("Köln", NAME, "cp1252", "cp1252")]:
            with self.subTest(before=before, after=after):
                self.write("p/data.csv", f"key,town\r\none,{old}\r\n".encode(before))
                self.mapc("edit", "set", "town", new, "location/one", "--map", "p/map.json")
                self.assertEqual((self.folder / "p/data.csv").read_bytes(),
                                 f"key,town\r\none,{new}\r\n".encode(after))

    def test_a_report_replaces_only_a_report_and_standard_output_has_no_mark(self):
        self.adopt("a.png", "--definitions", "a.csv")
        report = "report", "p/keys.jsonl", "--by", "area"
        self.mapc(*report, "--out", "keys.csv")
        written, rows = self.text("keys.csv"), self.opened("keys.csv")
        self.assertEqual("\ufeff" + self.mapc(*report, "--csv").stdout, written.replace("\r", ""))
        for form in FORMS:
            self.save("keys.csv", rows, *form)
            self.mapc(*report, "--csv", "--out", "keys.csv")
            self.assertEqual(self.text("keys.csv"), written)
        before = self.files(".")
        for other in "p/keys.jsonl", "p/painted.csv", "a.png":
            self.assertIn("not a report", self.mapc(*report, "--out", other, status=2).stderr)
        self.mapc(*report, "--out", "p", status=2)
        self.mapc(*report, "--json", "--out", "keys.json", status=2)
        self.assertEqual(self.changed(before, "."), [])

    def test_a_games_tables_have_no_mark(self):
        shutil.copytree(FROZEN_MOD, self.folder / "p")
        self.mapc("export", "hoi4", "p/map.json", "--to", "x", "--renumber", "--apply")
        tables = {Path(name).name: data for name, data in self.files("x").items()
                  if name.endswith(".csv")}
        self.assertLessEqual({"definition.csv", "adjacencies.csv"}, set(tables))
        self.assertEqual([name for name, data in tables.items()
                          if data.startswith(codecs.BOM_UTF8)], [])
