"""Follows docs/europe.md on the real world's files, and judges that map and others like it."""
import json
import os
import re
import statistics
from collections import Counter, defaultdict

from needs import need_shared
from product import MAPC, ROOT, Case, run
from walkthrough import STEP

PAGE = ROOT / "docs" / "europe.md"
LEVELS = ("locations", "provinces", "areas", "regions", "subcontinents")
HASH = re.compile(r"_[0-9b-df-hj-np-tv-z]{4,}$")


class Map:
    def __init__(self, folder):
        hierarchy = json.loads((folder / "hierarchy.json").read_text("utf-8"))
        self.levels = {level: {place["key"]: place for place in hierarchy[level]}
                       for level in LEVELS}
        self.locations = self.levels["locations"]
        self.straits = defaultdict(list)
        for strait in hierarchy["straits"]:
            self.straits[strait["from"]].append(strait["to"])
            self.straits[strait["to"]].append(strait["from"])

    def of_kind(self, *kinds):
        return [key for key, place in self.locations.items() if place["kind"] in kinds]

    def above(self, key, level):
        for below in LEVELS[:LEVELS.index(level)]:
            key = self.levels[below][key]["parent"]
        return key

    def parts(self, keys, by_straits=False):
        left, parts = set(keys), []
        while left:
            parts.append([left.pop()])
            for key in parts[-1]:
                ways = self.locations[key]["neighbors"] + self.straits[key] * by_straits
                parts[-1] += left.intersection(ways)
                left.difference_update(ways)
        return parts


def percent(part, whole):
    return round(100 * part / whole, 2)


class Europe(Case):
    def follow_page(self, **fields):
        """With other fields in the map file, or without those that are None."""
        for source in need_shared("maps/world").iterdir():
            (self.folder / source.name).symlink_to(source)
        env = {"PATH": f"{MAPC.parent}{os.pathsep}{os.environ['PATH']}"}
        map_file, command = [step for step in STEP.finditer(PAGE.read_text("utf-8"))
                             if step["language"]][:2]
        settings = {name: value for name, value in (json.loads(map_file["body"]) | fields).items()
                    if value is not None}
        (self.folder / map_file["name"]).write_text(json.dumps(settings))
        said = run("bash", "-ec", command["body"], cwd=self.folder, env=env).stderr
        run(MAPC, "build", "--locked", cwd=self.folder)
        return Map(self.folder / "build"), said.count("warning: ")

    def expect_it_plays(self, built, warnings):
        land = built.of_kind("land")
        ground = built.parts(built.of_kind("land", "impassable"))
        landmass = {key: len(part) for part in ground for key in part}
        mainland = [key for key in land if landmass[key] > 1]
        median = statistics.median(built.locations[key]["pixels"] for key in land)
        tiny = [key for key in mainland if 8 * built.locations[key]["pixels"] < median]
        provinces = defaultdict(list)
        for key in land:
            provinces[built.above(key, "provinces")].append(key)
        places = [place for level in LEVELS for place in built.levels[level].values()]
        land_keys = [place["key"] for place in places if place["kind"] == "land"]
        names = Counter((level, place["name"])
                        for level in LEVELS for place in built.levels[level].values())
        figures_and_limits = {
            "tiny mainland locations, %": (percent(len(tiny), len(mainland)), 1),
            "provinces of one location, %": (percent(sum(
                len(keys) == 1 for keys in provinces.values()), len(provinces)), 10),
            "provinces in parts, not all on islands": (sum(
                len(built.parts(keys, by_straits=True)) > 1
                and max(landmass[key] for key in keys) > len(land) / 100
                for keys in provinces.values()), 0),
            "subcontinents of lakes": (sum(
                place["kind"] == "lake" for place in built.levels["subcontinents"].values()), 1),
            "land keys with a hash, %": (percent(sum(
                bool(HASH.search(key)) for key in land_keys), len(land_keys)), 2),
            "names that repeat, %": (percent(sum(
                count for count in names.values() if count > 1), len(places)), 2),
            "warnings": (warnings, 8)}
        for name, (figure, limit) in figures_and_limits.items():
            print(f"{name}: {figure}", flush=True)
            with self.subTest(name):
                self.assertLessEqual(figure, limit)

    def test_the_page_makes_a_map_that_plays(self):
        built, warnings = self.follow_page()
        self.expect_it_plays(built, warnings)
        self.assertAlmostEqual(len(built.of_kind("land")), 5000, delta=50)
        seas = [Counter(built.above(key, "areas") for key in sea)
                for sea in built.parts(built.of_kind("sea"))]
        self.assertLessEqual(len(seas), 3)
        open_sea = next(sea for sea in seas if "baltic_sea" in sea)
        self.assertIn("sea_of_azov", open_sea)
        self.assertEqual(open_sea["aegean_sea"], 20)
        countries = Counter(built.above(key, "regions") for key in built.of_kind("land"))
        self.assertGreater(countries["france"], 10 * countries["slovenia"])
        self.assertEqual(built.locations["yerevan"]["kind"], "land")

    def test_so_does_east_asia(self):
        self.expect_it_plays(*self.follow_page(bounds=[95, 5, 150, 50], size=[3072, 2800],
                                               targets=None))

    def test_so_does_middle_america(self):
        self.expect_it_plays(*self.follow_page(
            bounds=[-110, 5, -58, 33], size=[3600, 2000], projection="mercator", targets=None,
            locations={"land": 2500, "sea": 400}))
