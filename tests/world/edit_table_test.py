"""Makes every kind of edit to the example map, and judges what it cost.

Where the outside checker is at hand, it also judges whether each build is sound.
"""
import functools
import importlib
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from needs import SHARED, need_shared
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
BENCH = ROOT / "tests" / "bench"
ANATOLIA = ROOT / "testdata" / "anatolia" / "map.json"
MAPC = os.environ["MAPC"]

sys.path[:0] = [str(BENCH), str(SHARED)]

from edit_cost import FIGURES, Locations, edit_cost  # noqa: E402
from painted_map import LAND, SEA, PaintedMap, stretch  # noqa: E402

mapcheck = importlib.import_module("mapcheck") if (SHARED / "mapcheck.py").exists() else None

SCRATCH = tempfile.mkdtemp(prefix="mapc-edits-")
unittest.addModuleCleanup(shutil.rmtree, SCRATCH)

LEVELS = ["location", "province", "area", "region", "subcontinent", "continent"]
WIDTH, HEIGHT = 1600, 720
WEST, SOUTH, EAST, NORTH = BOUNDS = [19, 34, 45, 43.1]


class Revision:
    """A map, saved and built in a folder of its own from the ledger of the revision `after`."""

    def __init__(self, painted, *flags, after=None, status=0):
        self.painted = painted.copy()
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        if after:
            shutil.copytree(after.folder, self.folder, dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("build"))
        self.map_file = painted.save(self.folder, over=after and after.painted)
        result = self.build(self.map_file, "--json", *flags, status=status)
        self.messages = result.stderr
        if status == 0:
            self.report = json.loads(result.stdout)
            self.outputs = Locations.load(self.folder / "build")
            hierarchy = json.loads(self.read("build/hierarchy.json"))
            self.by_key = {level: {r["key"]: r for r in hierarchy.get(level + "s", [])}
                           for level in LEVELS}

    @functools.cached_property
    def for_checker(self):
        return mapcheck.Source(self.map_file), mapcheck.Build(self.folder / "build")

    def build(self, *arguments, status=0):
        result = subprocess.run([MAPC, "build", *arguments], capture_output=True, encoding="utf-8")
        if result.returncode != status:
            raise AssertionError(f"status {result.returncode}, not {status}\n{result.stderr}")
        return result

    def read(self, name):
        return (self.folder / name).read_bytes()

    def records(self, level):
        return self.by_key[level]

    def retired(self, level=None):
        return {r["key"]: r for r in self.report["retired"] if level in (None, r["level"])}

    def new(self, level=None):
        return {r["key"]: r for r in self.report["new"] if level in (None, r["level"])}

    def ancestor(self, key, level):
        for below in LEVELS[:LEVELS.index(level)]:
            key = self.records(below)[key]["parent"]
        return key

    def at(self, x, y, level="location"):
        return self.ancestor(self.outputs.keys[self.outputs.owner[y, x]], level)

    def locations(self, within=None, kind=None):
        """The keys of the locations, perhaps only those within a "level/key" or of a kind."""
        level, _, group = (within or "").partition("/")
        return {key for key, r in self.records("location").items() if kind in (None, r["kind"])
                and (not within or self.ancestor(key, level) == group)}

    def centered_on(self, pixels):
        return {key for key, r in self.records("location").items()
                if pixels[r["center"][1], r["center"][0]]}


@functools.cache
def first():
    return Revision(PaintedMap.load(ANATOLIA))


def oval(x, y, half_width, half_height):
    ys, xs = np.ogrid[:HEIGHT, :WIDTH]
    return ((xs - x) / half_width)**2 + ((ys - y) / half_height)**2 <= 1


class EditTest(unittest.TestCase):
    """Each test changes `self.map`, and builds it on the ledger of `self.old`."""

    def setUp(self):
        self.start_from(first())

    def start_from(self, revision):
        self.old, self.map = revision, revision.painted.copy()

    def row(self, name):
        return [r.get("area") for r in self.map.legend].index(name)

    def cells(self, name):
        return self.map.legend[self.row(name)]

    def pixels(self, name):
        return self.map.row == self.row(name)

    def keep_rows(self, rows):
        position = np.zeros(len(self.map.legend), np.int32)
        position[rows] = np.arange(len(rows))
        self.map.row = position[self.map.row]
        self.map.legend = [self.map.legend[row] for row in rows]

    def merge(self, name, into):
        self.map.row[self.pixels(name)] = self.row(into)
        self.keep_rows([row for row in range(len(self.map.legend)) if row != self.row(name)])

    def build(self, *flags):
        """Builds the edit, and checks what holds for every edit."""
        new = Revision(self.map, *flags, after=self.old)
        if mapcheck:
            self.assertEqual(mapcheck.check_build(*new.for_checker)["faults"], {})
        self.assertTrue(new.read("keys.jsonl").startswith(self.old.read("keys.jsonl")))
        new.build(new.map_file, "--locked", "--out", new.folder / "again")
        self.assertTrue(new.read("again/hierarchy.json") == new.read("build/hierarchy.json"))
        for level in new.report["levels"]:
            before, after = self.old.records(level).keys(), new.records(level).keys()
            self.assertEqual(new.new(level).keys(), after - before)
            self.assertLessEqual(new.retired(level).keys(), before - after)
        return new

    def cost(self, new):
        cost = edit_cost(self.old.painted, self.old.outputs, new.painted, new.outputs)
        print(f"{self.id().partition('.')[2]}:", *(f"{n}={cost[n]}" for n in FIGURES), flush=True)
        before, after = self.old.records("location"), new.records("location")
        self.assertEqual([key for key in before.keys() & after.keys()
                          if before[key]["color"] != after[key]["color"]], [])
        return cost

    def checkers_cost(self, new):
        return mapcheck.check_edit(*self.old.for_checker, *new.for_checker)

    def build_nearby(self, *flags):
        """For an edit of the sources' pixels or names, which may cost keys only where it is."""
        new = self.build(*flags)
        cost = self.cost(new)
        self.assertGreater(cost["edited_pixels"], 0)
        self.assertEqual(cost["far"], 0)
        if mapcheck:
            self.assertEqual(self.checkers_cost(new)["pixels_moved_over_200_away"], 0)
        return new

    def refusal(self, status, *flags):
        refused = Revision(self.map, *flags, after=self.old, status=status)
        self.assertTrue(refused.read("keys.jsonl") == self.old.read("keys.jsonl"))
        self.assertFalse((refused.folder / "build").exists())
        return refused.messages

    def assert_unchanged(self, new):
        for name in ["keys.jsonl", "build/hierarchy.json", "build/locations.png"]:
            self.assertTrue(new.read(name) == self.old.read(name), name)

    def assert_same_locations(self, new):
        self.assertTrue(new.read("build/locations.png") == self.old.read("build/locations.png"))
        self.assertEqual(new.records("province").keys(), self.old.records("province").keys())

    def assert_heirs(self, new, reason):
        """Every retired location passes to the one now at its center, or else to one like it."""
        self.assertTrue(new.retired("location"))
        for key, retired in new.retired("location").items():
            was = self.old.records("location")[key]
            there = new.records("location")[new.at(*was["center"])]
            heir = new.records("location")[retired["heir"]]
            self.assertEqual(retired["reason"], reason)
            self.assertEqual(is_water(heir), is_water(was))
            if is_water(there) == is_water(was):
                self.assertEqual(heir, there)


def is_water(record):
    return record["kind"] in ("sea", "lake")


def features_of(painted):
    """The map's areas as GeoJSON features, with a rectangle for each run of pixels."""
    runs = [[] for _ in painted.legend]
    for y, line in enumerate(painted.row):
        edges = [0, *(np.flatnonzero(np.diff(line)) + 1).tolist(), WIDTH]
        for x0, x1 in zip(edges, edges[1:]):
            corners = [(x0, y), (x1, y), (x1, y + 1), (x0, y + 1), (x0, y)]
            runs[line[x0]].append([[degrees(*corner) for corner in corners]])
    return [{"type": "Feature", "properties": cells,
             "geometry": {"type": "MultiPolygon", "coordinates": polygons}}
            for cells, polygons in zip(painted.legend, runs)]


def degrees(x, y):
    return [WEST + (EAST - WEST) * x / WIDTH, NORTH - (NORTH - SOUTH) * y / HEIGHT]


class Nothing(EditTest):
    def test_the_first_build_is_sound(self):
        if not mapcheck:  # This one skip stands for every "if mapcheck" above.
            self.skipTest("there is no ../shared/mapcheck.py, so no test of this suite checks that "
                          "its build is sound, or that distant pixels stay")
        figures = mapcheck.check_build(*self.old.for_checker, first=True)
        self.assertEqual(figures["faults"], {})

    def test_reorder_and_recolor_the_legend(self):
        rows = range(len(self.map.legend))
        self.keep_rows(random.Random(1).sample(rows, len(rows)))
        colors = [cells["color"] for cells in self.map.legend]
        for cells, color in zip(self.map.legend, colors[1:] + colors[:1]):
            cells["color"] = color
        self.assert_unchanged(self.build())

    def test_reorder_features(self):
        new, features = self.build(), features_of(self.map)
        config = json.loads(new.read("map.json"))
        config["layers"][:1] = [{"geojson": f"{kind}.geojson", "kind": kind, "area": "area"}
                                for kind in ["land", "sea", "lake"]]
        config["layers"][0] |= {"region": "region", "subcontinent": "subcontinent"}
        new.map_file.write_text(json.dumps(config))
        for order in [features, features[::-1]]:
            for kind in ["land", "sea", "lake"]:
                chosen = [feature for feature in order if feature["properties"]["kind"] == kind]
                (new.folder / f"{kind}.geojson").write_text(
                    json.dumps({"type": "FeatureCollection", "features": chosen}))
            new.build(new.map_file)
            self.assert_unchanged(new)

    def test_a_new_seed_applies_to_new_ground_only(self):
        island = oval(800, 36, 100, 28)
        self.map.row[island] = self.row("Sinop")
        with_old_seed = self.build_nearby()
        self.start_from(first())
        self.map.settings["seed"] = 2
        self.assert_unchanged(self.build())
        self.map.row[island] = self.row("Sinop")
        with_new_seed = self.build_nearby()
        self.assertNotEqual(with_new_seed.centered_on(island), with_old_seed.centered_on(island))
        self.assertEqual(with_new_seed.centered_on(~island), with_old_seed.centered_on(~island))


class Borders(EditTest):
    def test_move_a_border(self):
        ceded = self.pixels("Konya") & oval(830, 300, 90, 70)
        self.map.row[ceded] = self.row("Ankara")
        new = self.build_nearby()
        self.assertEqual(new.retired("location"), {})
        self.assertTrue(self.old.centered_on(ceded))
        self.assertLessEqual(self.old.centered_on(ceded), new.locations("area/ankara"))

    def test_split_an_area(self):
        south = self.pixels("Konya") & (np.arange(HEIGHT) > 400)[:, None]
        self.map.row[south] = self.map.add_row(self.cells("Konya") | {"area": "Lycaonia"})
        new = self.build_nearby()
        self.assertEqual(new.retired(), {})
        self.assertEqual(new.new("area")["lycaonia"]["origin"], "konya")
        self.assertEqual(new.locations("area/lycaonia") - new.new("location").keys(),
                         self.old.centered_on(south))

    def test_merge_two_areas(self):
        self.merge("Karaman", into="Konya")
        new = self.build_nearby("--retire-names")
        self.assertEqual({key: r["heir"] for key, r in new.retired().items()}, {"karaman": "konya"})
        self.assertEqual(new.locations("area/konya"),
                         self.old.locations("area/konya") | self.old.locations("area/karaman"))

    def test_move_an_area_to_another_region(self):
        self.cells("Sivas")["region"] = "Eastern Anatolia"
        new = self.build()
        self.assertEqual(new.retired() | new.new(), {})
        self.assertEqual(new.records("area")["sivas"]["parent"], "eastern_anatolia")
        self.assert_same_locations(new)


class Ground(EditTest):
    def is_cut_off(self, record, pixels):
        """Whether it is alone on a piece that the edit cut off from every old center."""
        x, y = record["center"]
        kind = self.map.kind()
        parts, _ = ndimage.label((self.map.row == self.map.row[y, x]) & (kind == kind[y, x]))
        piece = parts == parts[y, x]
        return (ndimage.binary_dilation(piece)[pixels].any() and not self.old.centered_on(piece)
                and record["pixels"] >= piece.sum())

    def repaint(self, pixels, row, covers_one=True):
        """Keys come and go on these pixels only, except that every piece needs a location."""
        self.map.row[pixels] = row
        new = self.build_nearby()
        self.assertLessEqual(new.retired("location").keys(), self.old.centered_on(pixels))
        for key in new.new("location").keys() - new.centered_on(pixels):
            self.assertTrue(self.is_cut_off(new.records("location")[key], pixels), key)
        if covers_one or new.retired("location"):
            self.assert_heirs(new, "painted over")
        return new

    def test_raise_an_island(self):
        row = self.map.add_row(self.cells("Crete") | {"area": "Atlantis"})
        new = self.repaint(oval(660, 630, 90, 60), row, covers_one=False)
        self.assertGreater(len(new.locations("area/atlantis")), 1)
        self.assertEqual(new.locations("area/atlantis"), new.new("location").keys())

    def test_drain_a_sea(self):
        new = self.repaint(self.pixels("Sea of Marmara"), self.row("Bursa"))
        self.assertEqual(new.retired("area").keys(), {"sea_of_marmara"})
        self.assertTrue(new.new("location"))

    def test_flood_a_coast(self):
        flood = oval(1010, 510, 70, 60) & (self.map.kind() < SEA)
        self.repaint(flood, self.row("Levantine Sea"))

    def test_add_a_lake(self):
        new = self.repaint(oval(1130, 290, 55, 40),
                           self.map.add_row({"kind": "lake", "area": "Lake Sivas"}))
        self.assertEqual(new.locations("area/lake_sivas", "lake"), new.new("location").keys())


class Names(EditTest):
    def test_rename_an_area(self):
        self.cells("Ankara")["area"] = "Angora"
        self.assertIn("--retire-names", self.refusal(1))
        new = self.build_nearby("--retire-names")
        self.assertEqual({key: r["heir"] for key, r in new.retired().items()}, {"ankara": "angora"})
        self.assertEqual(new.new().keys(), {"angora"})
        self.assertEqual(new.locations("area/angora"), self.old.locations("area/ankara"))
        self.assert_same_locations(new)

    def test_rename_an_area_that_has_a_key(self):
        self.cells("Ankara").update(area="Angora", key="ankara")
        new = self.build_nearby()
        self.assertEqual(new.retired() | new.new(), {})
        self.assertEqual(new.records("area")["ankara"]["name"], "Angora")
        self.assert_same_locations(new)


class Water(EditTest):
    def test_a_moved_lake_keeps_its_key(self):
        lake = self.pixels("Lake Tuz")
        self.map.row[lake] = self.row("Konya")
        self.map.row[np.roll(lake, (50, -60), (0, 1))] = self.row("Lake Tuz")
        new = self.build_nearby()
        self.assertEqual(new.retired("area") | new.new("area"), {})
        x, y = self.old.records("area")["lake_tuz"]["center"]
        self.assertEqual(new.at(x - 60, y + 50, "area"), "lake_tuz")

    def test_a_reshaped_lake_keeps_its_keys(self):
        x, y = self.old.records("area")["lake_van"]["center"]
        self.map.row[oval(x, y + 12, 36, 16)] = self.row("Lake Van")
        self.map.row[oval(x, y, 4, 4)] = self.row("Van")
        new = self.build_nearby()
        self.assertLessEqual(self.old.locations("area/lake_van"), new.locations("area/lake_van"))

    def test_a_renamed_lake_passes_to_its_new_name(self):
        self.cells("Lake Van")["area"] = "Thospitis"
        new = self.build_nearby()
        self.assertEqual({key: r["heir"] for key, r in new.retired().items()},
                         {"lake_van": "thospitis"})
        self.assert_same_locations(new)

    def test_a_renamed_sea_keeps_its_key(self):
        self.cells("Black Sea")["area"] = "Euxine"
        new = self.build_nearby()
        self.assertEqual(new.retired() | new.new(), {})
        self.assertEqual(new.records("area")["black_sea"]["name"], "Euxine")
        self.assert_same_locations(new)

    def test_a_sea_keeps_its_key_when_its_border_moves(self):
        ceded = self.pixels("Levantine Sea") & (np.arange(WIDTH) < 660)
        self.map.row[ceded] = self.row("Libyan Sea")
        new = self.build_nearby()
        self.assertEqual(new.retired() | new.new("area"), {})
        self.assertTrue(self.old.centered_on(ceded))
        self.assertLessEqual(self.old.centered_on(ceded), new.locations("area/libyan_sea"))

    def test_a_sea_keeps_its_key_when_its_center_is_painted_over(self):
        x, y = self.old.records("area")["black_sea"]["center"]
        self.map.row[oval(x, y, 12, 12)] = self.row("Sinop")
        new = self.build_nearby()
        self.assertEqual(new.retired(), {})
        self.assertEqual(new.locations("area/black_sea"), self.old.locations("area/black_sea"))


class Counts(EditTest):
    def assert_only_added(self, new, count, within=None):
        self.assertEqual(new.retired(), {})
        self.assertEqual(len(new.new("location")), count)
        self.assertLessEqual(new.new("location").keys(), new.locations(within))
        self.assertLessEqual({r["origin"] for r in new.new("location").values()},
                             self.old.locations(within))
        self.cost(new)

    def assert_only_thinned(self, new, count, within=None):
        self.assertEqual(new.new(), {})
        self.assertEqual(len(new.retired("location")), count)
        self.assertLessEqual(new.retired("location").keys(), self.old.locations(within))
        self.assert_heirs(new, "thinned")
        self.cost(new)

    def test_raise_the_counts(self):
        self.map.settings["locations"] = {"land": 800, "impassable": 55, "sea": 115}
        self.assert_only_added(self.build(), 80 + 5 + 15)

    def test_lower_the_counts(self):
        self.map.settings["locations"] |= {"land": 650, "sea": 85}
        self.assert_only_thinned(self.build(), 70 + 15)

    def test_raise_a_target(self):
        self.map.settings["targets"]["area/istanbul"] += 6
        self.assert_only_added(self.build(), 6, "area/istanbul")

    def test_lower_a_target(self):
        self.map.settings["targets"]["area/istanbul"] -= 4
        self.assert_only_thinned(self.build(), 4, "area/istanbul")

    def scale_density(self, factor):
        """Returns the build, and how many land locations the stroke is worth."""
        stroke = oval(900, 300, 170, 90) & (self.map.kind() == LAND)
        self.map.density[stroke] = np.clip(self.map.density[stroke] * factor, 1, 255)
        old, new = (m.density[stroke].sum() for m in (self.old.painted, self.map))
        return self.build_nearby(), len(self.old.centered_on(stroke)) * abs(new / old - 1)

    def test_raise_the_density(self):
        new, worth = self.scale_density(2.0)
        self.assertEqual(new.retired(), {})
        self.assertAlmostEqual(len(new.new("location")), worth, delta=worth / 4)

    def test_lower_the_density(self):
        new, worth = self.scale_density(0.5)
        self.assertEqual(new.new(), {})
        self.assertAlmostEqual(len(new.retired("location")), worth, delta=worth / 4)
        self.assert_heirs(new, "thinned")


class Canvas(EditTest):
    def reframe(self, change):
        self.map.row, self.map.mountains, self.map.density = map(
            change, (self.map.row, self.map.mountains, self.map.density))

    def build_both_ways(self, bounds, canvas):
        """Bounds and a stated canvas give one map, and without either the build is refused."""
        del self.map.settings["bounds"]
        self.assertIn('"canvas"', self.refusal(2))
        self.map.settings["canvas"] = canvas
        stated = self.build()
        del self.map.settings["canvas"]
        self.map.settings["bounds"] = bounds
        new = self.build()
        self.assertTrue(new.read("build/hierarchy.json") == stated.read("build/hierarchy.json"))
        return new

    def assert_keys_follow(self, new, keys, scale=1, dx=0, dy=0):
        for key in keys:
            x, y = self.old.records("location")[key]["center"]
            there = new.at(int((x + 0.5) * scale) + dx, int((y + 0.5) * scale) + dy)
            if scale < 1 and there in new.new("location"):
                # A neck has vanished, and the key went with another part.
                self.assertEqual(new.new("location")[there]["origin"], key)
                self.assertIn(key, new.locations())
            else:
                self.assertEqual(there, key)

    def test_extend(self):
        self.reframe(lambda pixels: np.pad(pixels, ((40, 0), (160, 0)), "edge"))
        west, north = degrees(-160, -40)
        new = self.build_both_ways([west, SOUTH, EAST, north], {"offset": [160, 40]})
        self.assertEqual(new.retired(), {})
        self.assertTrue(new.new("location"))
        self.assert_keys_follow(new, self.old.locations(), dx=160, dy=40)

    def test_crop(self):
        left = np.zeros((HEIGHT, WIDTH), bool)
        left[30:, 120:] = True
        self.reframe(lambda pixels: pixels[30:, 120:])
        west, north = degrees(120, 30)
        new = self.build_both_ways([west, SOUTH, EAST, north], {"offset": [-120, -30]})
        self.assertEqual({r["reason"] for r in new.retired("location").values()}, {"cropped"})
        self.assertLessEqual(new.retired("location").keys(), self.old.centered_on(~left))
        self.assert_keys_follow(new, self.old.centered_on(left), dx=-120, dy=-30)

    def rescale(self, scale):
        shape = round(HEIGHT * scale), round(WIDTH * scale)
        self.reframe(lambda pixels: stretch(pixels, shape))

    def test_raise_the_resolution(self):
        self.rescale(1.5)
        new = self.build()
        self.assertEqual(new.retired(), {})
        self.assert_keys_follow(new, self.old.locations(), scale=1.5)

    def test_lower_the_resolution(self):
        self.rescale(0.5)
        new = self.build_both_ways(BOUNDS, {"scale": 0.5})
        large = {key for key, r in self.old.records("location").items() if r["pixels"] >= 100}
        self.assert_keys_follow(new, large, scale=0.5)


class Redraw(EditTest):
    def redraw(self, part):
        new = self.build("--redraw", part)
        self.assertEqual(new.retired("location").keys(), self.old.locations(part))
        self.assertEqual(new.retired("area"), {})
        self.assert_heirs(new, "redrawn")
        return new

    def test_an_area(self):
        new = self.redraw("area/ankara")
        self.assertEqual(new.new("location").keys(), new.locations("area/ankara"))
        self.assertEqual(len(new.new("location")), len(new.retired("location")))
        old_colors, new_colors = (
            np.array([r["color"] for r in each.records("location").values()])[each.outputs.owner]
            for each in (self.old, new))
        self.assertTrue(np.array_equal(old_colors != new_colors, self.pixels("Ankara")))

    def test_a_province(self):
        new = self.redraw("province/" + self.old.at(830, 400, "province"))
        self.assertEqual(len(new.new("location")), len(new.retired("location")))
        self.assertLessEqual(new.new("location").keys(), new.locations("area/konya"))


class Benchmark(EditTest):
    """The benchmark's quick figures are the checker's."""

    def setUp(self):
        need_shared("mapcheck.py")

    def assert_same_figures(self, new):
        quick, cost = self.cost(new), self.checkers_cost(new)
        self.assertEqual(quick, {name: cost[name] for name in FIGURES})
        self.assertTrue(all(quick.values()), quick)

    def test_on_a_costly_edit_by_the_seam(self):
        for wrap in [False, True]:
            self.map = first().painted.copy()
            self.map.settings["wrap"] = wrap
            self.start_from(Revision(self.map))
            self.map.row[oval(0, 100, 60, 300)] = self.row("Adriatic Sea")
            self.map.mountains[oval(900, 300, 90, 20)] = True
            self.map.density[oval(1200, 350, 60, 60)] = 1
            self.map.settings["locations"]["land"] = 400
            self.assert_same_figures(Revision(self.map, "--max-retired=999", after=self.old))

    def test_on_each_kind_of_random_edit(self):
        result = subprocess.run([sys.executable, "-B", BENCH / "edits.py", MAPC, "--map", ANATOLIA,
                                 "--edits=8", "--verify=8", "--rounds=1"],
                                capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(result.stderr.count("mapcheck.py agrees"), 8)
        self.assertIn("| all | 8 |", result.stdout)
