"""Compiles the world, real or generated, and judges the results."""
import csv
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

import numpy
from needs import need_shared, world_folder
from PIL import Image, ImageDraw
from skimage.measure import label

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))

from edit_cost import Locations, edit_cost  # noqa: E402
from painted_map import KINDS, PaintedMap  # noqa: E402

MAPC = os.environ["MAPC"]
WORLD = world_folder()
SCRATCH = tempfile.mkdtemp(prefix="mapc-world-")
unittest.addModuleCleanup(shutil.rmtree, SCRATCH)

FILES = ["keys.jsonl", "hierarchy.json", "locations.png", "preview.png", "map.pack"]
LEVELS = ["location", "province", "area", "region", "subcontinent"]
GEOGRAPHY = {"bounds": [-180, -90, 180, 90],
             "rivers": {"geojson": "rivers.geojson", "rank": "rank"},
             "elevation": {"image": "elevation.png", "step": 30},
             "names": {"geojson": "cities.geojson", "name": "name", "rank": "population"}}
OPENGS = {"format": 1, "density": {"image": "density.png", "invert": True},
          "layers": [{"image": "land.png", "legend": "legend.csv", "snap": True},
                     {"borders": "bound.png"}],
          "locations": {"land": 3000, "sea": 300}}


def build(map_file, *flags, after=None, **environment):
    """Builds in a new folder, from the ledger in the folder `after` if given, and returns it."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    if after:
        shutil.copy(after / "keys.jsonl", folder)
    command = [MAPC, "build", map_file, "--ledger", folder / "keys.jsonl", "--out", folder, *flags]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace",
                            env=os.environ | environment)
    if result.returncode:
        raise AssertionError(f"{map_file}: status {result.returncode}\n{result.stderr[-4000:]}")
    return folder


@functools.cache
def built(name):
    """The first build of a map. The smoothed one is an edit of the painted one."""
    return build(WORLD / f"{name}.json", after=built("painted") if name == "smoothed" else None)


def variant(fields, base="painted", folder=WORLD):
    """A map file with more fields, in a new folder of links to the sources."""
    sources = Path(tempfile.mkdtemp(dir=SCRATCH))
    for source in folder.iterdir():
        (sources / source.name).symlink_to(source)
    config = json.loads((folder / f"{base}.json").read_text()) if base else {}
    (sources / "map.json").write_text(json.dumps(config | fields))
    return sources / "map.json"


def records(folder):
    hierarchy = json.loads((folder / "hierarchy.json").read_text(encoding="utf-8"))
    return {level: {r["key"]: r for r in hierarchy[level + "s"]} for level in LEVELS}


def land_locations_by_group(folder):
    """How many land locations each "level/key" holds, and the subcontinent that it lies in."""
    by_key = records(folder)
    counts, subcontinents = Counter(), {}
    for record in by_key["location"].values():
        if record["kind"] == "land":
            groups = []
            for level in LEVELS[1:]:
                record = by_key[level][record["parent"]]
                groups.append(f"{level}/{record['key']}")
            counts.update(groups)
            subcontinents |= dict.fromkeys(groups, groups[-1])
    return counts, subcontinents


def pixel_of(longitude, latitude):
    return int((longitude + 180) / 360 * 8192), int((90 - latitude) / 180 * 4096)


def share_of_rivers_on_borders(owner):
    """Of the rivers' pixels, those with another location on one of their sides."""
    picture = Image.new("1", owner.shape[::-1])
    for feature in json.loads((WORLD / "rivers.geojson").read_text(encoding="utf-8"))["features"]:
        shape = feature["geometry"] or {"type": "", "coordinates": []}
        lines = shape["coordinates"]
        for line in [lines] if shape["type"] == "LineString" else lines:
            ImageDraw.Draw(picture).line([pixel_of(*point[:2]) for point in line], 1)
    y, x = numpy.nonzero(numpy.asarray(picture)[1:-1, 1:-1])
    sides = [owner[y + 1 + dy, x + 1 + dx] for dy, dx in [(0, 1), (0, -1), (1, 0), (-1, 0)]]
    return round(float((numpy.array(sides) != owner[y + 1, x + 1]).any(axis=0).mean()), 3)


def show(title, figures):
    print(f"{title}: {json.dumps(figures, ensure_ascii=False)}", flush=True)


class Rebuilds(unittest.TestCase):
    def assert_same_files(self, one, other):
        differing = [f for f in FILES if (one / f).read_bytes() != (other / f).read_bytes()]
        self.assertEqual(differing, [])

    def test_a_second_build_changes_nothing(self):
        for name in ["painted", "vector", "smoothed"]:
            with self.subTest(name):
                again = build(WORLD / f"{name}.json", after=built(name))
                self.assert_same_files(built(name), again)

    def test_the_thread_count_changes_nothing(self):
        for name, threads in [("painted", 1), ("painted", 7), ("vector", 1), ("smoothed", 5)]:
            with self.subTest(name, threads=threads):
                after = built("painted") if name == "smoothed" else None
                other = build(WORLD / f"{name}.json", "--threads", str(threads), after=after)
                self.assert_same_files(built(name), other)

    def test_the_portable_path_gives_the_same_bytes(self):
        self.assert_same_files(built("painted"), build(WORLD / "painted.json", MAPC_PORTABLE="1"))

    def test_a_watched_edit_gives_what_a_full_build_gives(self):
        map_file = variant({})
        folder = map_file.parent
        shutil.copy(built("painted") / "keys.jsonl", folder)
        with subprocess.Popen([MAPC, "build", map_file, "--watch"], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
            rounds = (line for line in watcher.stderr if line.startswith("Watching"))
            try:
                next(rounds)
                os.replace(folder / "impassable-smoothed.png", folder / "impassable.png")
                next(rounds)
            finally:
                watcher.kill()
        for name in ["hierarchy.json", "locations.png", "preview.png"]:
            self.assertTrue((folder / "build" / "draft" / name).read_bytes()
                            == (built("smoothed") / name).read_bytes(), name)

    def test_an_edit_only_appends_to_the_ledger(self):
        old, new = ((built(name) / "keys.jsonl").read_bytes() for name in ["painted", "smoothed"])
        show("ledger bytes", {"first build": len(old), "edit": len(new) - len(old)})
        self.assertTrue(new.startswith(old) and len(new) > len(old))

    def test_the_pack_is_under_16_megabytes(self):
        sizes = {name: (built(name) / "map.pack").stat().st_size
                 for name in ["painted", "vector", "smoothed"]}
        show("pack bytes", sizes)
        self.assertLess(max(sizes.values()), 16_000_000)

    def test_lakes_keep_their_keys_through_an_edit(self):
        before, after = (
            {key for key, area in records(built(name))["area"].items() if area["kind"] == "lake"}
            for name in ["painted", "smoothed"]
        )
        self.assertGreater(len(before), 100)
        self.assertEqual(before, after)

    def test_no_named_land_key_retires_in_an_edit(self):
        with open(WORLD / "legend.csv", encoding="utf-8", newline="") as legend:
            rows = [row for row in csv.DictReader(legend) if row["kind"] == "land"]
        before, after = records(built("painted")), records(built("smoothed"))
        for level in LEVELS[2:]:
            names = {row[level] for row in rows}
            keys = {key for key, record in before[level].items() if record["name"] in names}
            self.assertTrue(keys)
            self.assertEqual(keys - after[level].keys(), set())

    def test_targets_are_met(self):
        usual, subcontinents = land_locations_by_group(built("painted"))

        def by_size(level, within=None):
            return [group for group, _ in usual.most_common()
                    if group.startswith(level) and within in (None, subcontinents[group])]

        first, second, third, fourth = by_size("subcontinent")[:4]
        area, region = by_size("area", first)[10], by_size("region", second)[1]
        halved = by_size("region", third)[0]
        targets = {area: 3 * usual[area], region: 2 * usual[region], halved: usual[halved] // 2,
                   fourth: usual[fourth] + 100}
        map_file = variant({"targets": targets})
        folder = build(map_file)
        counts, _ = land_locations_by_group(folder)
        show("targets", {group: [targets[group], counts[group]] for group in targets})
        self.assertEqual({group: counts[group] for group in targets}, targets)
        self.assert_same_files(folder, build(map_file, after=folder))


class Outputs(unittest.TestCase):
    """What can be judged without the outside checker."""

    @classmethod
    def setUpClass(cls):
        cls.source = PaintedMap.load(WORLD / "painted.json")
        cls.locations = Locations.load(built("painted"))

    def settled_waters(self, painted, compiled):
        """The pixels that GeoJSON changes on purpose: thin lines of carved ground, and small
        sealed seas. Both arrays hold kinds."""
        sea, water = KINDS.index("sea"), [KINDS.index("sea"), KINDS.index("lake")]
        carved = numpy.isin(compiled, water) & ~numpy.isin(painted, water)
        squares = carved[:-1, :-1] & carved[:-1, 1:] & carved[1:, :-1] & carved[1:, 1:]
        self.assertLessEqual(carved.sum(), carved.size // 5000)
        self.assertLessEqual(squares.sum(), carved.sum() // 100)
        seas = label(painted == sea, connectivity=1)
        is_small = numpy.bincount(seas.ravel()) < 2000
        return carved | (is_small[seas] & (compiled != sea))

    def assert_follows(self, source, name):
        """Only slivers, which join a neighbor, may end up in a location of another kind."""
        listed, locations = records(built(name))["location"], Locations.load(built(name))
        self.assertEqual(locations.sizes.tolist(), [r["pixels"] for r in listed.values()])
        x, y = locations.centers.T
        self.assertEqual(locations.owner[y, x].tolist(), list(range(len(listed))))
        kinds = numpy.array([KINDS.index(r["kind"]) for r in listed.values()], numpy.int8)
        differing = kinds[locations.owner] != source.kind()
        show(name, {"locations": len(listed), "pixels of another kind": int(differing.sum())})
        paint = source.row.astype(numpy.int32) * len(KINDS) + source.kind()
        if name == "vector":
            settled = self.settled_waters(source.kind(), kinds[locations.owner])
            paint[settled] = -1
            differing &= ~settled
        pieces = label(paint, -1, connectivity=1)
        sizes = numpy.bincount(pieces.ravel())[pieces[differing]]
        # A polygon's edge may pass right through a pixel's center.
        self.assertLessEqual((sizes >= source.settings.get("min_pixels", 9)).sum(),
                             pieces.size // 10**6 if name == "vector" else 0)
        return locations

    def test_first_builds_follow_their_sources_and_counts(self):
        for name in ["painted", "vector"]:
            with self.subTest(name):
                self.assert_follows(self.source, name)
                counts = Counter(r["kind"] for r in records(built(name))["location"].values())
                for kind, count in self.source.settings["locations"].items():
                    self.assertAlmostEqual(counts[kind], count, delta=0.03 * count, msg=kind)

    def test_smoothing_the_mountains_costs_few_keys(self):
        source = PaintedMap.load(WORLD / "smoothed.json")
        after = self.assert_follows(source, "smoothed")
        cost = edit_cost(self.source, self.locations, source, after)
        show("edit", cost)
        self.assertGreater(cost["retired"], 0)
        self.assertEqual([cost["far"], cost["disturbed"]], [0, 0])
        self.assertLessEqual(cost["slipped"], cost["retired"] / 20)
        self.assertLessEqual(cost["spilled_pixels"], cost["edited_pixels"] / 5)

    def test_cities_name_locations_and_rivers_draw_borders(self):
        folder = build(variant(GEOGRAPHY))
        locations, listed = Locations.load(folder), records(folder)["location"]
        cities = json.loads((WORLD / "cities.geojson").read_text(encoding="utf-8"))["features"]
        for city in sorted(cities, key=lambda each: each["properties"]["population"])[-3:]:
            x, y = pixel_of(*city["geometry"]["coordinates"])
            holder = listed[locations.keys[locations.owner[y, x]]]
            self.assertEqual(holder["name"], city["properties"]["name"])
            if holder["name"].isascii():
                self.assertEqual(holder["key"], holder["name"].lower().replace(" ", "_"))
        shares = [share_of_rivers_on_borders(each.owner) for each in [self.locations, locations]]
        show("rivers on borders, without and with", shares)
        self.assertGreaterEqual(shares[1], 2 * shares[0])

    def test_adding_rivers_elevation_and_cities_retires_no_key(self):
        before = records(built("painted"))
        after = records(build(variant(GEOGRAPHY), after=built("painted")))
        self.assertEqual({level: before[level].keys() - after[level].keys() for level in LEVELS},
                         {level: set() for level in LEVELS})


class Checker(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        sys.path.insert(0, str(need_shared("mapcheck.py").parent))
        import mapcheck

        cls.mapcheck = mapcheck
        cls.source = mapcheck.Source(WORLD / "painted.json")

    def assert_sound(self, name, source, **options):
        outputs = self.mapcheck.Build(built(name))
        figures = self.mapcheck.check_build(source, outputs, **options)
        show(name, figures)
        self.assertEqual(figures["faults"], {})
        self.assertLessEqual(figures["size_spread"], 0.25)
        return outputs

    def test_the_painted_world_is_sound(self):
        self.assert_sound("painted", self.source, first=True)

    def test_the_vector_world_matches_the_painted_one(self):
        self.assert_sound("vector", self.source, first=True, tolerance=0.0002)

    def test_smoothing_the_mountains_costs_few_keys(self):
        source = self.mapcheck.Source(WORLD / "smoothed.json")
        after = self.assert_sound("smoothed", source)
        before = self.mapcheck.Build(built("painted"))
        cost = self.mapcheck.check_edit(self.source, before, source, after)
        show("edit", cost)
        self.assertEqual(cost["far"], 0)
        self.assertEqual(cost["pixels_moved_over_200_away"], 0)
        self.assertEqual(cost["recolored"], 0)
        self.assertEqual(cost["disturbed"], 0)
        self.assertLessEqual(cost["slipped"], 3)
        self.assertLessEqual(cost["needless"], 20)
        self.assertLessEqual(cost["spilled_pixels"], 5000)
        self.assertEqual(cost["needless_provinces"], 0)

    def test_the_world_with_cities_rivers_and_elevation(self):
        outputs = self.mapcheck.Build(build(variant(GEOGRAPHY)))
        figures = self.mapcheck.check_build(self.source, outputs, first=True)
        show("with geography", figures)
        self.assertEqual(figures["faults"], {})
        self.assertLessEqual(figures["size_spread"], 0.25)

    def test_the_opengs_example_keeps_to_its_counts_and_lines(self):
        from scipy import ndimage

        map_file = variant(OPENGS, None, need_shared("maps/opengs"))
        (map_file.parent / "legend.csv").write_text(
            "color,kind\n#051412,sea\n#00ff00,lake\n#7a7a7a,land\n")
        outputs = self.mapcheck.Build(build(map_file))
        kinds = Counter(location["kind"] for location in outputs.locations)
        self.assertEqual((kinds["land"], kinds["sea"]), (3000, 300))
        # Islets join the nearest location over any line, so each location's main part counts.
        parts = self.mapcheck.pieces(outputs.owner, False)
        main = numpy.zeros(parts.max() + 1, bool)
        for location in outputs.locations:
            main[parts[location["center"][1], location["center"][0]]] = location["kind"] == "land"
        zones = ndimage.label(numpy.asarray(
            Image.open(map_file.parent / "bound.png").convert("L")) >= 128)[0]
        counted = main[parts] & (zones > 0)
        owners, _, sizes = self.mapcheck.distinct_pairs(outputs.owner[counted], zones[counted])
        crossing = numpy.flatnonzero(numpy.bincount(owners[sizes >= 9]) > 1)
        self.assertEqual([outputs.keys[i] for i in crossing], [])
