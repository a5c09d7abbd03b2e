"""A build with a cache does just what one without does, and is quick wherever it can be."""
import fcntl
import json
import os
import random
import re
import shutil
import threading

import sample_map
from workshop import Workshop, run, snapshot

CACHE = "build/.mapc-cache"
OUTPUTS = [f"build/{name}" for name in ("locations.png", "hierarchy.json", "preview.png",
                                        "map.pack")]
TIMING = re.compile(r"^ +[\d.]+ s +[\d.]+ processor s  .*\n", re.M)
QUICK_FLAGS = [[], ["--locked"], ["--json"], ["--verbose"], ["--strict"], ["--threads", "3"],
               ["--dry-run"], ["--github"], ["--max-retired", "0"],
               ["--locked", "--strict", "--json"]]
SETTINGS = {
    "wander": [0, 30], "province_size": [2, 5], "min_pixels": [4, 30], "min_area": [2],
    "locations": [{"land": 3, "sea": 12}, {"land": 30, "impassable": 900}],
    "targets": [{"area/lodz": 12}, {}], "allow": [["unpainted-area"], ["tiny-water"], []],
    "pins": [[], [{"key": "ur", "at": [40, 40]}], [{"key": "buoy", "at": [36, 21]}]]}


class Twins(Workshop):
    """All that happens in `folder` happens in `twin` too, which never has a cache."""

    def setUp(self):
        super().setUp()
        path = sample_map.write_map(self.folder)
        settings = json.loads(path.read_text())
        settings["layers"][1]["geojson"] = "cape*.geojson"
        settings["names"] |= {"invent": True, "sounds": [{"in": "area/lodz", "words": "words.txt"}]}
        settings["data"] = [
            {"csv": "people.csv", "columns": {"people": {"type": "integer", "carry": "share"}}},
            {"csv": "rain.csv", "columns": {"rain": {
                "type": "integer", "carry": "share",
                "fill": {"image": "rain.png", "combine": "sum"}}}}]
        path.write_text(json.dumps(settings, indent=1))
        shutil.copy(self.folder / "density.png", self.folder / "rain.png")
        (self.folder / "people.csv").write_text("key,people\ntroy,5\n")
        (self.folder / "words.txt").write_text("".join(
            f"{a}{b}{c}\n" for a in ("Ba", "Ko", "Mi") for b in ("ra", "lu", "ne") for c in "dnsk"))
        self.twin = shutil.copytree(self.folder, self.scratch / "twin")
        self.told = []

    def on_both(self, change):
        for folder in (self.folder, self.twin):
            change(folder)

    def put(self, name, contents):
        """The file keeps its date. None removes it."""
        self.told.append(f"put {name}")
        for path in (self.folder / name, self.twin / name):
            old = path.stat() if path.exists() else None
            if contents is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(contents)
            if old and contents is not None:
                os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))

    def read(self, name):
        return (self.folder / name).read_bytes() if (self.folder / name).exists() else b""

    def change_map(self, **fields):
        self.told.append(str(fields))
        self.put("map.json", json.dumps(json.loads(self.read("map.json")) | fields).encode())

    def mapc(self, *words, inside="."):
        """Returns whether the cache answered."""
        self.told.append(" ".join(words))
        old = self.read(CACHE) if (self.folder / CACHE).is_file() else None
        ours = run(self.folder / inside, os.environ["MAPC"], *words, "--timings", MAPC_NO_CACHE="")
        self.last = run(self.twin / inside, os.environ["MAPC"], *words, "--no-cache",
                        MAPC_NO_CACHE="")
        self.assertEqual((ours.returncode, ours.stdout, TIMING.sub("", ours.stderr)),
                         (self.last.returncode, self.last.stdout, self.last.stderr), self.told)
        files, twins = snapshot(self.folder), snapshot(self.twin)
        self.assertNotIn(CACHE, twins)
        if ours.returncode or "--dry-run" in words:
            self.assertEqual(files.get(CACHE), old, self.told)
        self.assertEqual([name for name in files.keys() | twins.keys()
                          if name != CACHE and files.get(name, 0) != twins.get(name, 0)], [],
                         self.told)
        return "reporting from the cache" in ours.stderr

    def assert_quick(self, *flags, **where):
        self.assertTrue(self.mapc("build", *flags, **where), self.told)

    def assert_whole(self, *flags, status=0, **where):
        self.assertFalse(self.mapc("build", *flags, **where), self.told)
        self.assertEqual(self.last.returncode, status, self.last.stderr)

    def keys(self, kind="land"):
        return [place["key"] for place in json.loads(self.read(OUTPUTS[1]))["locations"]
                if place["kind"] == kind]


class ShortCut(Twins):
    def test_it_follows_any_build_with_any_of_the_usual_flags(self):
        self.assert_whole()
        for flags in QUICK_FLAGS:
            self.assert_quick(*flags)
        self.assertEqual(self.last.returncode, 1, "the map has no warning for --strict")
        self.on_both(lambda folder: sample_map.write_ground(folder, sample_map.flooded))
        self.assert_whole()
        self.assert_quick()
        for edit in [["rename", "location/troy", "Ilion"], ["split", "location/" + self.keys()[0]]]:
            self.mapc("edit", *edit)
            self.assertEqual(self.last.returncode, 0, self.last.stderr)
            self.assert_quick("--json")
        self.on_both(lambda folder: shutil.rmtree(folder / "build"))
        self.assert_whole("--locked")
        self.assert_quick("--locked")

    def test_a_warning_of_a_change_comes_once(self):
        self.assert_whole()
        self.change_map(province_size=9, locations={"land": 48, "impassable": 900})
        self.assert_whole()
        self.assertRegex(self.last.stderr, r"(?s)count-too-high.*provinces-kept")
        self.assert_quick()

    def test_a_warning_that_comes_only_with_the_next_build_is_not_lost(self):
        self.assert_whole()
        key = self.keys()[0]
        place = next(one for one in json.loads(self.read(OUTPUTS[1]))["locations"]
                     if one["key"] == key)
        self.change_map(overrides=[{"move": key, "to": place["parent"]}])
        self.assert_whole("--redraw", f"location/{key}")
        self.assert_whole()
        self.assertIn("stale-override", self.last.stderr)
        self.assert_quick()

    def test_an_edit_that_holds_a_tiny_water_takes_it_off_the_count(self):
        self.change_map(min_pixels=30)
        self.assert_whole()
        self.mapc("edit", "give", "location/troy", "--line", "44,34", "62,36", "--width", "12")
        self.assertEqual(self.last.returncode, 0, self.last.stderr)
        self.assert_whole()
        self.assert_quick()

    def test_a_line_that_sets_a_value_is_told_every_time(self):
        self.assert_whole()
        self.put("edits.txt", b"set people 7 troy\n")
        self.assert_whole()
        self.assert_quick()
        self.assertIn("line 1:", self.last.stdout)

    def test_each_file_counts_by_its_contents_alone(self):
        self.assert_whole()
        self.mapc("edit", "rename", "location/troy", "Ilion")
        self.assert_quick()
        files = {name: data for name, data in snapshot(self.twin).items() if data}
        for name, data in files.items():
            self.put(name, data[:-2] + bytes([data[-2] ^ 1]) + data[-1:])
            self.assertFalse(self.mapc("build", "--dry-run"), name)
            self.put(name, data)
        for name, data in [("cape2.geojson", files["cape.geojson"]), ("rain.csv", b"key,rain\n")]:
            self.put(name, data)
            self.assertFalse(self.mapc("build", "--dry-run"), name)
            self.put(name, None)
        for name in files:
            os.utime(self.folder / name, (0, 0))
        self.assert_quick()

    def test_other_work_goes_the_whole_way(self):
        self.assert_whole()
        self.assert_whole("--draft")
        self.assert_whole("--mark-faults", "faults.png")
        self.assert_whole("--protect", "missing.txt", status=2)
        self.assert_whole("--redraw", "area/lodz", "--dry-run")
        self.assert_whole("--ledger", "other.jsonl", status=2)
        self.assert_quick()

    def test_warnings_name_files_as_the_command_does(self):
        self.assert_whole()
        self.assert_whole("../map.json", inside="build")
        self.assert_quick("../map.json", inside="build")

    def test_the_cache_is_the_same_wherever_the_project_lies(self):
        self.change_map(allow=sorted(set(re.findall(r"\[([a-z-]+)\]\n", run(
            self.twin, os.environ["MAPC"], "build", "--dry-run").stderr))))
        other = shutil.copytree(self.folder, self.scratch / "other")
        self.assert_whole("--strict")
        run(self.scratch, os.environ["MAPC"], "build", other / "map.json", MAPC_NO_CACHE="")
        self.assertEqual((other / CACHE).read_bytes(), self.read(CACHE))

    def test_another_program_takes_nothing_from_it(self):
        self.assert_whole()
        with open(os.environ["MAPC"], "rb") as file:
            program = file.read()
        with open(os.environ["MAPC_BUILD"] + "/cmd/mapc/program_id.c", "rb") as file:
            own = re.search(rb'"(\w{64})"', file.read())[1]
        other = self.scratch / "mapc"
        for name, answers in [(own, True), (own[::-1], False)]:
            other.write_bytes(program.replace(own, name))
            other.chmod(0o700)
            result = run(self.folder, other, "build", "--timings", MAPC_NO_CACHE="")
            self.assertEqual((result.returncode, "from the cache" in result.stderr), (0, answers))

    def test_locks_and_leftovers_are_met_as_ever(self):
        self.assert_whole()
        for name in ["keys.jsonl.lock", "build/map.pack.partial"]:
            with open(self.folder / name, "w") as ours, open(self.twin / name, "w") as twins:
                fcntl.flock(ours, fcntl.LOCK_EX)
                fcntl.flock(twins, fcntl.LOCK_EX)
                self.assert_whole(status=3)
                self.assert_quick("--dry-run")
            self.put("keys.jsonl.partial", b"left")
            self.assert_quick()
            self.assertFalse((self.folder / name).exists())
        self.on_both(lambda folder: (folder / "build/preview.png.partial").mkdir())
        self.assertIn("cannot write", run(self.folder, os.environ["MAPC"], "build",
                                          MAPC_NO_CACHE="").stderr)

    def test_a_file_in_another_letter_case_is_still_noticed(self):
        self.assert_whole()
        self.put("Edits.txt", b"")
        self.assert_whole(status=2)

    def test_nothing_in_the_caches_place_does_harm(self):
        self.assert_whole()
        path = self.folder / CACHE
        for make in [path.mkdir, lambda: path.symlink_to("../legend.csv")]:
            path.rmdir() if path.is_dir() else path.unlink()
            make()
            self.assert_whole()
        path.unlink()
        os.mkfifo(path)
        run(self.folder, os.environ["MAPC"], "build", MAPC_NO_CACHE="")
        self.assert_quick()

    def test_a_source_that_is_a_pipe_is_read_once(self):
        path = self.folder / "terrain.csv"
        text = path.read_bytes()
        path.unlink()
        os.mkfifo(path)
        threading.Thread(target=path.write_bytes, args=[text], daemon=True).start()
        self.assertEqual(run(self.folder, os.environ["MAPC"], "build", MAPC_NO_CACHE="").returncode,
                         0)
        self.assertFalse((self.folder / CACHE).exists())


class Series(Twins):
    def change_a_source(self, chance):
        x, y, radius = chance.randrange(120), chance.randrange(60), chance.choice([1, 2, 6])
        color = chance.choice([sample_map.POND, sample_map.RISEN, sample_map.NORTH_SEA])
        name, paint = chance.choice([
            ("areas.png", lambda *at: color if sample_map.within(*at, x, y, radius)
             else sample_map.ground(*at)),
            (chance.choice(["density.png", "rain.png", "heights.png", "peaks.png"]),
             lambda *at: 0xc0c0c0 if sample_map.within(*at, x, y, 2 * radius) else 0x202020)])
        sample_map.write_png(self.scratch / "new.png", paint)
        self.put(name, (self.scratch / "new.png").read_bytes())

    def change_a_text(self, chance):
        name, *words = chance.choice([
            ("legend.csv", b"Nordsee", b"Nordzee"), ("towns.csv", b"30.75", b"50.75"),
            ("people.csv", b"5", b"6"), ("words.txt", b"Ba", b"Be"),
            ("terrain.csv", b"forest", b"jungle"), ("rivers.geojson", b"45.25", b"25.25"),
            ("cape.geojson", b"110.1", b"120.1")])
        text = self.read(name)
        self.put(name, text.replace(*(words if words[0] in text else words[::-1])))

    def change_a_setting(self, chance):
        field = chance.choice(list(SETTINGS))
        self.change_map(**{field: chance.choice(SETTINGS[field])})

    def edit(self, chance):
        one, other = (f"location/{key}" for key in chance.sample(self.keys(), 2))
        point = f"{chance.randrange(20, 80)},{chance.randrange(15, 45)}"
        words = chance.choice([
            ["split", one], ["join", one, other], ["rename", one, "Ur"],
            ["kind", one, "impassable"], ["give", one, "--line", point, "--width", "9"],
            ["link", one, other, "strait"], ["rekey", one, f"key{len(self.told)}"],
            ["move", one, "area/lodz"], ["set", "people", "9", one]])
        self.mapc("edit", *words, *chance.choice([[], [], [], ["--draft"]]))

    def go_back(self, chance):
        files = chance.choice(self.past)
        for name in chance.choice([["keys.jsonl"], OUTPUTS, list(files)]):
            self.put(name, files[name])

    def spoil_an_output(self, chance):
        name = chance.choice(OUTPUTS)
        self.put(name, chance.choice([None, self.read(name)[::-1]]))

    def spoil_the_cache(self, chance):
        old = bytearray(self.read(CACHE) or b"x")
        at = chance.randrange(len(old))
        old[at] ^= 1 << chance.randrange(7)
        (self.folder / CACHE).write_bytes(chance.choice([old, old[:at], *self.caches[-3:]]))

    def test_any_mix_of_changes_and_flags(self):
        chance = random.Random(os.environ.get("MAPC_SERIES", "0"))
        steps = 3 * [self.change_a_source, self.change_a_text, self.change_a_setting, self.edit,
                     self.edit, self.go_back, self.spoil_an_output, self.spoil_the_cache]
        chance.shuffle(steps)
        self.past, self.caches, foretold = [], [], 0
        self.assert_whole()
        for step in steps:
            self.past.append({"edits.txt": None} | {
                name: data for name, data in snapshot(self.twin).items()
                if data is not None and "draft" not in name})
            self.caches.append(self.read(CACHE))
            step(chance)
            self.mapc("build", *chance.choice(QUICK_FLAGS))
            self.mapc("build", "--retire-names")
            if self.last.returncode:
                for name, data in self.past[-1].items():
                    self.put(name, data)
            elif "is up to date" in self.last.stdout:
                self.assert_quick(*chance.choice(QUICK_FLAGS))
            else:
                foretold += self.mapc("build")
        self.assertGreater(foretold, 0)
