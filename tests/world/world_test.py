"""Compiles the real world in ../shared, and has the outside checker judge the results.

usage: world_test.py MAPC [CLASS or CLASS.TEST ...]
"""
import csv
import functools
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
WORLD = SHARED / "maps" / "world"
SKIPPED = 77
FILES = ["keys.jsonl", "hierarchy.json", "locations.png", "preview.png", "map.pack"]
LEVELS = ["location", "province", "area", "region", "subcontinent"]


def build(map_file, *flags, after=None):
    """Builds in a new folder, from the ledger in the folder `after` if given, and returns it."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    if after:
        shutil.copy(after / "keys.jsonl", folder)
    command = [mapc, "build", map_file, "--ledger", folder / "keys.jsonl", "--out", folder, *flags]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise AssertionError(f"{map_file}: status {result.returncode}\n{result.stderr[-4000:]}")
    return folder


@functools.cache
def built(name):
    """The first build of a map. The smoothed one is an edit of the painted one."""
    return build(WORLD / f"{name}.json", after=built("painted") if name == "smoothed" else None)


def records(folder):
    hierarchy = json.loads((folder / "hierarchy.json").read_text(encoding="utf-8"))
    return {level: {r["key"]: r for r in hierarchy[level + "s"]} for level in LEVELS}


def land_locations_by_group(folder):
    """How many land locations each "level/key" holds."""
    by_key = records(folder)
    counts = Counter()
    for record in by_key["location"].values():
        if record["kind"] == "land":
            for level in LEVELS[1:]:
                record = by_key[level][record["parent"]]
                counts[f"{level}/{record['key']}"] += 1
    return counts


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
        usual = land_locations_by_group(built("painted"))
        targets = {
            "area/ankara": 3 * usual["area/ankara"],
            "region/france": 2 * usual["region/france"],
            "region/china": usual["region/china"] // 2,
            "subcontinent/southern_africa": usual["subcontinent/southern_africa"] + 100,
        }
        sources = Path(tempfile.mkdtemp(dir=scratch))
        for source in WORLD.iterdir():
            (sources / source.name).symlink_to(source)
        config = json.loads((WORLD / "painted.json").read_text()) | {"targets": targets}
        (sources / "map.json").write_text(json.dumps(config))
        folder = build(sources / "map.json")
        counts = land_locations_by_group(folder)
        show("targets", {group: [targets[group], counts[group]] for group in targets})
        self.assertEqual({group: counts[group] for group in targets}, targets)
        self.assert_same_files(folder, build(sources / "map.json", after=folder))


class Checker(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        sys.path.insert(0, str(SHARED))
        import mapcheck

        cls.mapcheck = mapcheck
        cls.source = mapcheck.Source(WORLD / "painted.json")

    def assert_sound(self, name, source, **options):
        outputs = self.mapcheck.Build(built(name))
        figures = self.mapcheck.check_build(source, outputs, **options)
        show(name, figures)
        self.assertEqual(figures["faults"], {})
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
        self.assertLessEqual(cost["needless"] + cost["drifted"], 100)
        self.assertLessEqual(cost["needless_provinces"], 10)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if not WORLD.is_dir():
        print(f"Skipped: there is no {WORLD}")
        sys.exit(SKIPPED)
    mapc = sys.argv.pop(1)
    with tempfile.TemporaryDirectory(prefix="mapc-world-") as scratch:
        unittest.main()
