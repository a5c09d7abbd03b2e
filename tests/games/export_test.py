"""Exports generated maps to each game's form, and imports them again."""
import json
import shutil
import struct

from modding import PICTURES, ModdingCase, members, tiles

NASTY = '../../up; = } "x" # {'


class Generated(ModdingCase):
    """An odd width, all four kinds, names that could do harm, and ids that were retired."""

    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles(*[[5, 1, 1, 1, 1, 5, 2, 2, 2, 5]] * 3,
                                  *[[5, 1, 6, 3, 1, 5, 4, 4, 4, 5]] * 2, [5] * 10)[:, :79])
        self.build(40)
        self.build(30)

    def build(self, land, continents=("Mu", "Ys")):
        nasty = NASTY.replace('"', '""')
        self.write("a.csv", "color,kind,area,region,continent\n"
                   f'#010101,land,"{nasty}","=cmd()",{continents[0]}\n'
                   f"#020202,land,Île,East,{continents[1]}\n#030303,impassable,Alps,,\n"
                   f"#040404,land,South,East,{continents[1]}\n#050505,sea,,,\n#060606,lake,,,\n")
        self.write("map.json", json.dumps({
            "layers": [{"image": "a.png", "legend": "a.csv"}], "straits": {"reach": 12},
            "locations": {"land": land, "sea": 9}}))
        self.mapc("build")

    def round_trips(self):
        for game in PICTURES:
            with self.subTest(game):
                for name in ("x", "p"):
                    shutil.rmtree(self.folder / name, ignore_errors=True)
                self.check_round_trip(game, "build")
                straits = [len(json.loads(self.text(f"{build}/hierarchy.json"))["straits"])
                           for build in ("build", "p/build")]
                self.assertEqual(straits[0], straits[1])
                self.assertGreater(straits[0], 0)

    def test_round_trips_with_continents_and_gaps(self):
        ids = self.by_id("key", "build")
        self.assertGreater(max(ids), len(ids))
        self.round_trips()

    def test_round_trips_without_continents(self):
        (self.folder / "keys.jsonl").unlink()
        shutil.rmtree(self.folder / "build")
        self.build(30, ("", ""))
        self.round_trips()

    def test_each_form_is_exact(self):
        for game in PICTURES:
            self.mapc("export", game, "--to", game)
        row = r"\d+;\d+;\d+;\d+;"
        header = "From;To;Type;Through;start_x;start_y;stop_x;stop_y;"
        for name, form in {
            "hoi4/map/definition.csv": r"0;0;0;0;land;false;unknown;0\r\n(" + row + r"(land;"
                r"(true|false);\w+;[1-9]|sea;(true|false);ocean;0|lake;false;lakes;0)\r\n)+",
            "eu4/map/definition.csv": r"province;red;green;blue;x;x\n(" + row + r"\w+;x\n)+",
            "ck3/map_data/definition.csv": r"0;0;0;0;x;x\n(" + row + r"\w+;x\n)+",
            "eu5/in_game/map_data/named_locations/00_default.txt":
                r"\ufeff(\w+ = [0-9a-f]{6}\n|# next id: \d+\n)+",
            "hoi4/map/adjacencies.csv": header + r"adjacency_rule_name;Comment\n"
                r"(\d+;\d+;sea;\d+;(-1;){4};[\w-]+\n)+-1;-1;;-1;-1;-1;-1;-1;-1\n",
            "eu4/map/adjacencies.csv": header + r"Comment\n"
                r"(\d+;\d+;sea;\d+;(-1;){4}[\w-]+\n)+-1;-1;;-1;-1;-1;-1;-1;\n",
            "ck3/map_data/adjacencies.csv": header + r"Comment\n"
                r"(\d+;\d+;sea;(\d+;){5}[\w-]+\n)+-1;-1;;-1;-1;-1;-1;-1;\n",
            "eu5/in_game/map_data/adjacencies.csv": header + r"Comment\n"
                r"(\w+;\w+;sea;\w+;(\d+;){4}[\w-]+\n)+",
            "eu5/in_game/map_data/ports.csv": r"LandProvince;SeaZone;x;y;(\n\w+;\w+;\d+;\d+;x)+",
            "eu5/in_game/map_data/definitions.txt": r"\ufeff[a-z0-9_={}\s]+",
            "eu4/map/area.txt": r"[a-z0-9_={}\s]+",
        }.items():
            self.assertRegex(self.text(name), rf"\A{form}\Z", name)
        bmp = (self.folder / "eu4/map/provinces.bmp").read_bytes()
        self.assertEqual(struct.unpack_from("<2sI4xIIiiHHI", bmp),
                         (b"BM", len(bmp), 54, 40, 79, 48, 1, 24, 0))
        png = (self.folder / "ck3/map_data/provinces.png").read_bytes()
        self.assertEqual(png[24:26], b"\x08\x02")

        lines = [line.split(";") for line in self.text("eu4/map/definition.csv").splitlines()[1:]]
        self.assertEqual([int(cells[0]) for cells in lines], list(range(1, len(lines) + 1)))
        self.assertEqual(len({tuple(cells[1:4]) for cells in lines}), len(lines))
        default = self.script("eu4/map/default.map")
        self.assertEqual(default[:3], [("width", "79"), ("height", "48"),
                                       ("max_provinces", str(len(lines) + 1))])
        self.assertEqual(members(default, "sea_starts"), {
            str(number) for number, kind in self.by_id("kind", "build").items() if kind == "sea"})

    def test_renumbering_changes_only_the_ids_that_must(self):
        before = self.by_id("key", "build")
        ledger = self.text("keys.jsonl")
        report = self.mapc("export", "ck3", "--to", "x", "--renumber").stdout
        self.adopt("x/map_data/provinces.png")
        after = {key: number for number, key in self.by_id("key").items()}
        self.assertEqual(sorted(after.values()), list(range(1, len(before) + 1)))
        changes = [f"  {number} -> {after[key]}  {key}" for number, key in sorted(before.items())
                   if after[key] != number]
        self.assertEqual(len(changes), sum(number > len(before) for number in before))
        self.assertEqual([line for line in report.splitlines() if "->" in line], changes)
        self.assertEqual(self.text("keys.jsonl"), ledger)

    def test_a_failure_writes_no_file(self):
        self.write("x/map/default.map/in_the_way", "")
        self.write("x/map/definition.csv", "old")
        self.assertIn("default.map", self.mapc("export", "eu4", "--to", "x", status=3).stderr)
        self.assertEqual(sorted(path.name for path in (self.folder / "x/map").iterdir()),
                         ["default.map", "definition.csv"])
        self.assertEqual(self.text("x/map/definition.csv"), "old")


class Limits(ModdingCase):
    def test_a_broken_limit_is_told_with_its_number(self):
        pixels = tiles([1] * 5, [2] * 5)
        pixels[3, 3:10] = 0x030303
        self.paint("a.png", pixels)
        self.adopt("a.png")
        warnings = self.mapc("export", "hoi4", "p/map.json", "--to", "x").stderr
        for part in ("is 40 x 16, and HOI4 wants multiples of 256",
                     "province 2 (location_2) at 3,3 has 7 pixels",
                     "spans 40 x 8, and HOI4 wants at most 1/8 of the map, 5 x 2"):
            self.assertIn(part, warnings)
        self.mapc("export", "hoi4", "p/map.json", "--to", "y", "--strict", status=1)
        self.assertFalse((self.folder / "y").exists())

    def test_a_map_within_the_limits_passes(self):
        bricks = [[1 + y // 3 * 11 + (x + y // 3 % 2) % 32 // 3 for x in range(32)]
                  for y in range(32)]
        self.paint("a.png", tiles(*bricks))
        self.adopt("a.png")
        self.assertEqual(self.mapc("export", "hoi4", "p/map.json", "--to", "x", "--strict").stderr,
                         "")

    def test_a_huge_gap_is_refused_with_the_way_out(self):
        self.paint("a.png", tiles([1, 2]))
        self.write("a.csv", "color,id\n#010101,1\n#020202,2000000000\n")
        self.adopt("a.png", "--definitions", "a.csv")
        self.assertIn("--renumber",
                      self.mapc("export", "ck3", "p/map.json", "--to", "x", status=2).stderr)
        self.assertIn("2000000000 -> 2",
                      self.mapc("export", "ck3", "p/map.json", "--to", "x", "--renumber").stdout)
