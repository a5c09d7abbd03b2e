"""--renumber, for one export and for good, and what a new id still lacks."""
import json
import random

from modding import ModdingCase, members, tiles

TABLE, SETTINGS = "map/definition.csv", "map/default.map"
NAMES = ["Ash", "Bro", "Cwm", "Dee", "Sound", "Firth", "Bay", "Åby"]
EVENT = "events/war.txt"
FILES = {
    TABLE: "province;red;green;blue;x;x\r\n" + "".join(
        f"{n};{n};{n};{n};{name};x\r\n" for n, name in enumerate(NAMES, 1)),
    SETTINGS: "width = 48\nheight = 24\nmax_provinces = 9\nsea_starts = { 5 6 7 }\n"
              "tree = { 2 8 }\n",
    "map/area.txt": "west = { 1 2 3 }\neast = { 4 8 }\nwater = { 5 6 7 }\n",
    EVENT: "e = { owns = 8 add_manpower = 8 8 = { x = 2 } } # Åby\r\n",
    "history/provinces/1 - Ash.txt": "base_tax = 8\n",
    "history/provinces/8 - Åby.txt": "base_tax = 2\n",
}
MAP = tiles([1, 1, 2, 4, 5, 6], [3, 3, 2, 4, 5, 6], [3, 3, 8, 8, 7, 7])


class Renumbering(ModdingCase):
    game = "eu4"

    def begin(self, files=FILES, pixels=MAP, picture="map/provinces.bmp"):
        self.paint(f"mod/{picture}", pixels)
        for name, text in files.items():
            self.write(f"mod/{name}", text.encode("cp1252"))
        self.adopt(f"mod/{picture}")

    def export(self, *flags, to="mod", status=0):
        return self.mapc("export", self.game, "p/map.json", "--to", to, *flags, status=status)

    def apply(self, status=0):
        return self.export("--renumber", "--apply", status=status)

    def check(self, *flags, status=0):
        return self.mapc("check", "mod", "--ledger", "p/keys.jsonl", "--game", self.game, *flags,
                         status=status)

    def edit(self, line):
        self.mapc("edit", *line.split(), "--map", "p/map.json")

    def read(self, name):
        return self.files("mod")[name].decode("cp1252")

    def ids(self, table=TABLE):
        return [int(row.split(";")[0]) for row in self.read(table).splitlines()[1:]]

    def assert_settled(self):
        before = self.files("mod")
        self.assertNotIn("changed-in", self.export().stderr)
        self.check()
        self.assertEqual(self.changed(before, "mod"), [])


class ForGood(Renumbering):
    def test_the_highest_id_fills_the_gap_in_all_files(self):
        self.begin()
        self.edit("join location/bro location/ash")
        self.assertIn("in all of the mod's files:\n  8 -> 2  aby\n", self.apply().stdout)
        self.assertEqual(self.read(TABLE), FILES[TABLE].replace("8;8;8;8;Åby;x\r\n", "")
                         .replace("2;2;2;2;Bro", "2;8;8;8;Åby"))
        self.assertEqual(self.read(SETTINGS), FILES[SETTINGS].replace("= 9", "= 8"))
        self.assertEqual(self.read("map/area.txt"),
                         "west = { 1 3 }\neast = { 4 2 }\nwater = { 5 6 7 }\n")
        self.assertEqual(self.read(EVENT),
                         "e = { owns = 2 add_manpower = 8 2 = { x = 2 } } # Åby\r\n")
        self.assertEqual(self.files("mod/history/provinces"),
                         {"1 - Ash.txt": b"base_tax = 8\n", "2 - Åby.txt": b"base_tax = 2\n"})
        self.assert_settled()
        self.assertIn("up to date", self.apply().stdout)

    def test_later_edits_and_checks_go_by_the_ids_of_the_mod(self):
        self.begin()
        self.edit("join location/bro location/ash")
        self.apply()
        self.edit("split location/cwm")
        self.edit("join location/aby location/dee")
        self.export()
        self.assertEqual(self.ids(), list(range(1, 9)))
        self.assertEqual(members(self.script("mod/map/area.txt"), "west"), {"1", "3", "8"})
        self.assertIn("rewrote 2 to 4 (dee)", self.check("--fix").stdout)
        self.assertIn("8 -> 2", self.apply().stdout)
        self.assertEqual(self.text("mod/mapc-ids.csv").splitlines()[3:],
                         ["1;1;1", "2;9;1", "3;3;5", "8;10;"])
        self.assert_settled()

    def test_a_stale_id_stops_it(self):
        self.begin(FILES | {"decisions/d.txt": "\nowns = 2\n"})
        self.edit("join location/bro location/ash")
        before = self.files("mod")
        self.assertRegex(self.apply(status=1).stderr, r"d\.txt:2:8: .*2 has no pixels")
        self.assertEqual(self.changed(before, "mod"), [])
        self.assertIn("still has 1 use of", self.export().stderr)
        self.check("--fix")
        self.apply()
        self.assertEqual(self.read("decisions/d.txt"), "\nowns = 1\n")

    def test_the_rules_and_waivers_of_the_mod_hold(self):
        self.begin(FILES | {"mapc-check.txt": "pattern my_home = ID\nexclude old\nwaive 8\n",
                            "a.txt": "my_home = 8\nowns = 8 # mapc:ignore\n",
                            "old/b.txt": "owns = 2\nowns = 8\n"})
        self.edit("join location/bro location/ash")
        self.assertIn("a.txt:2:8: warning: 8 is waived here", self.apply().stderr)
        self.assertEqual(self.read("a.txt"), "my_home = 2\nowns = 8 # mapc:ignore\n")
        self.assertEqual(self.read("old/b.txt"), "owns = 2\nowns = 8\n")

    def test_a_row_without_pixels_stays_if_it_is_used_and_may_be_painted_if_not(self):
        self.begin(FILES | {TABLE: FILES[TABLE] + "9;9;9;9;Spare;x\r\n10;10;10;10;Used;x\r\n",
                            "a.txt": "owns = 10\n"})
        self.assertIn("1 id without pixels stays", self.apply().stdout)
        self.assertEqual(self.read(TABLE), FILES[TABLE] + "9;10;10;10;Used;x\r\n")
        self.assertEqual(self.read("a.txt"), "owns = 9\n")
        painted = MAP.copy()
        painted[16:, :8] = 0x090909
        self.paint("p/painted.png", painted)
        self.mapc("build", "p/map.json")
        self.export()
        self.assertEqual(self.read(TABLE),
                         FILES[TABLE] + "9;10;10;10;Used;x\r\n10;9;9;9;Spare;x\r\n")
        self.assert_settled()

    def test_files_that_cannot_be_rewritten_stop_it(self):
        self.begin()
        self.edit("join location/bro location/ash")
        self.write("mod/events/big.txt", "version https://git-lfs.github.com/spec/v1\n"
                   f"oid sha256:{'0' * 64}\nsize 5\n")
        self.assertIn("git lfs pull", self.apply(status=1).stderr)
        self.assertIn("goes with --renumber", self.export("--apply", status=2).stderr)

    def test_the_ids_of_another_map_are_refused(self):
        self.begin()
        for folder, row in (("mod", "9;20;"), ("empty", "9;9;")):
            self.write(f"{folder}/mapc-ids.csv", f"1;1;8\n{row}\n")
            self.assertIn("mapc-ids.csv: this tells of", self.export(to=folder, status=2).stderr)

    def test_seeded_edits_keep_every_reference_on_its_place(self):
        chance = random.Random(15)
        grid = [[1 + 4 * y + x for x in range(4)] for y in range(4)]
        self.begin({TABLE: "province;red;green;blue;x;x\n" + "".join(
            f"{n};{n};{n};{n};P{n};x\n" for n in range(1, 17)),
            SETTINGS: "width = 32\nheight = 32\nmax_provinces = 17\nsea_starts = { }\n",
            EVENT: "".join(f"owns = {n}\n" for n in range(1, 17))}, tiles(*grid))
        meant = [f"p{n}" for n in range(1, 17)]
        for _ in range(6):
            places = self.places()["location"]
            gone = chance.choice(sorted(places))
            heir = chance.choice(places[gone]["neighbors"])
            heir = heir if isinstance(heir, str) else heir["key"]
            self.edit(f"join location/{gone} location/{heir}")
            self.edit(f"split location/{heir}" if chance.random() < .5 else
                      f"rename location/{heir} N{len(places)}")
            meant = [heir if key == gone else key for key in meant]
            self.export()
            self.check("--fix")
            if chance.random() < .5:
                self.export("--renumber")
            self.apply()
            places = self.places()["location"]
            colors = {cells[0]: "#%02x%02x%02x" % tuple(map(int, cells[1:4])) for cells in
                      (row.split(";") for row in self.read(TABLE).splitlines()[1:])}
            self.assertEqual(self.ids(), list(range(1, len(places) + 1)))
            self.assertEqual([colors[word] for word in self.read(EVENT).split()[2::3]],
                             [places[key]["color"] for key in meant])
            self.assert_settled()

    def test_reserved_ids_neither_move_nor_are_filled(self):
        self.begin(FILES | {SETTINGS: FILES[SETTINGS].replace("= 9", "= 20") +
                            "only_used_for_random = { 9 10 }\n"})
        self.edit("split location/cwm")
        self.edit("split location/dee")
        self.edit("join location/bro location/ash")
        self.assertIn("files:\n  12 -> 2", self.apply().stdout)
        self.assertEqual(self.ids(), [*range(1, 9), 11])
        self.assertIn("= 20\n", self.read(SETTINGS))
        self.assertIn("only_used_for_random = { 9 10 }", self.read(SETTINGS))
        self.assert_settled()


class ForOneExport(Renumbering):
    def setUp(self):
        super().setUp()
        self.begin()
        self.edit("join location/bro location/ash")

    def test_the_next_export_undoes_it(self):
        for folder in ("mod", "x"):
            self.export(to=folder)
            plain = self.files(folder)
            self.assertIn("in this export only:\n  8 -> 2  aby",
                          self.export("--renumber", to=folder).stdout)
            self.assertIn(b"2;8;8;8;", self.files(folder)[TABLE])
            self.assertEqual(self.read(EVENT), FILES[EVENT])
            self.assertIn("up to date", self.export("--renumber", to=folder).stdout)
            self.assertNotIn("changed-in", self.export(to=folder).stderr)
            self.assertEqual(self.changed(plain, folder), [])

    def test_check_does_not_misread_its_files(self):
        self.export("--renumber")
        before = self.files("mod")
        self.assertIn("renumbered for one export", self.check("--fix").stderr)
        self.assertEqual(self.changed(before, "mod"), [])

    def test_a_stale_id_is_put_out_of_the_way_and_comes_back(self):
        self.export()
        self.write("mod/mapc-check.txt", "pattern home = ID\n")
        self.write(f"mod/{SETTINGS}", self.read(SETTINGS) + "home = 2\n")
        self.assertIn("2 has no pixels, and becomes 8", self.export("--renumber").stderr)
        self.assertIn("home = 8", self.read(SETTINGS))
        self.export()
        self.assertIn("home = 2", self.read(SETTINGS))

    def test_a_damaged_record_is_refused(self):
        for line in ("file;../p/map.json", "swap;3", "swap;3;3", "<<<<<<< ours"):
            self.write("mod/mapc-renumbered.txt", f"# note\n{line}\n")
            self.assertRegex(self.export(status=2).stderr, r"renumbered\.txt:2: .*did not write")


class Ranges(Renumbering):
    game = "ck3"

    def test_a_range_is_cut_where_an_id_leaves_it(self):
        table, settings = "map_data/definition.csv", "map_data/default.map"
        rows = "".join(f"\n{n};{n};{n};{n};P{n};x" for n in range(1, 9))
        self.begin({table: "0;0;0;0;x;x" + rows,
                    settings: "lakes = RANGE { 1 1 }\nsea_zones = RANGE { 3 8 } # all\n"},
                   tiles([1, 2, 3, 4, 5, 6, 7, 8]), "map_data/provinces.png")
        self.edit("join location/p5 location/p4")
        self.apply()
        self.assertEqual(self.ids(table), list(range(1, 8)))
        self.assertEqual(self.read(settings), "lakes = RANGE { 1 1 }\nsea_zones = RANGE { 3 4 }\n"
                         "sea_zones = RANGE { 6 7 }\nsea_zones = LIST { 5 } # all\n")
        self.assert_settled()

    def test_rows_without_pixels_come_back_after_one_export(self):
        table, settings = "map_data/definition.csv", "map_data/default.map"
        rows = "0;0;0;0;x;x\n" + "".join(f"{n};{n};{n};{n};Å{n};x;, # {n}\n" for n in range(1, 7))
        self.begin({table: rows, settings: "lakes = RANGE { 2 2 }\nsea_zones = RANGE { 3 5 }\n"},
                   tiles([1, 3, 4, 6]), "map_data/provinces.png")
        self.export("--renumber")
        self.assertEqual(self.ids(table), [1, 2, 3, 4])
        self.assertEqual(self.read(settings), "lakes = LIST { }\nsea_zones = RANGE { 3 4 }\n")
        self.assertNotIn("changed-in", self.export().stderr)
        self.assertEqual(self.read(table), rows)
        self.assertEqual(self.read(settings), "lakes = LIST { 2 }\nsea_zones = LIST { 5 }\n"
                                              "sea_zones = RANGE { 3 4 }\n")


class Generated(Renumbering):
    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles([1, 2, 3, 4], [1, 2, 3, 4]))
        self.adopt("a.png")
        self.edit("join location/location_2 location/location_1")

    def test_each_export_starts_from_the_ids_of_the_ledger(self):
        for self.game in ("eu4", "ck3", "hoi4", "imperator", "eu5"):
            with self.subTest(self.game):
                folder = self.game
                self.export(to=folder)
                plain = self.files(folder)
                self.assertIn("4 -> 2  location_4", self.export("--renumber", to=folder).stdout)
                once = self.files(folder)
                self.assertNotEqual(once, plain)
                self.export("--renumber", to=folder)
                self.assertEqual(self.changed(once, folder), [])
                self.export(to=folder)
                self.assertEqual(self.changed(plain, folder), [])

    def test_the_ids_stay_after_apply_from_the_folder_of_the_map(self):
        self.export()
        self.write(f"mod/{EVENT}", "owns = 4")
        self.export("--renumber", "--apply", to="mod/map")
        self.assertEqual(self.read(EVENT), "owns = 2")
        self.export()
        self.assertEqual(self.ids(), [1, 2, 3])
        self.assertIn("2;4;4;4;", self.read(TABLE))


class Missing(Renumbering):
    def setUp(self):
        super().setUp()
        self.begin(FILES | {
            "mapc-check.txt": "pattern ID = --in lore --inside / --defines lore --covers\n"
                              "pattern ID --column 1 --in tax.csv --once file --covers\n",
            "lore/a.txt": "1 = a 2 = b 3 = c\n", "lore/b.txt": "4 = d 8 = e\n",
            "tax.csv": "3;1\n4;1\n"})

    def test_a_split_off_id_lacks_what_its_origin_has(self):
        self.assertNotIn("missing from", self.check().stderr)
        self.edit("split location/cwm")
        self.assertIn("mod/map/area.txt", self.check().stderr)
        told = "9, split from 3, is missing from these files: mod/lore/a.txt, mod/tax.csv"
        self.assertIn(told, self.export().stderr)
        self.assertIn(told, self.check().stderr)
        self.assertNotIn("missing from", self.check("--waive", "9").stderr)
        self.write("mod/lore/b.txt", "4 = d 8 = e 9 = f\n")
        place, = json.loads(self.check("--json").stdout)["missing"]
        self.assertEqual([place[field] for field in ("id", "origin", "origin_id", "files")],
                         [9, "cwm", 3, ["mod/tax.csv"]])
        self.write("mod/tax.csv", "3;1\n9;1\n")
        self.assertNotIn("missing from", self.check().stderr)

    def test_islands_lack_what_all_land_has_and_only_a_few_are_named(self):
        painted = MAP.copy()
        for n in range(12):
            painted[n // 3 * 6:4 + n // 3 * 6, 33 + n % 3 * 5:37 + n % 3 * 5] = 0xa00000 + n
        self.paint("p/painted.png", painted)
        commas = self.text("p/painted.csv").splitlines()[0].count(",")
        self.write("p/painted.csv", self.text("p/painted.csv") + "".join(
            f"#a0000{n:x},land{',' * (commas - 1)}\n" for n in range(12)))
        self.mapc("build", "p/map.json")
        warnings = self.export().stderr
        self.assertRegex(warnings, r"9, which is new, is missing from these files: mod/lore ")
        self.assertIn("2 more missing-entry", warnings)
        self.assertEqual(self.check("--verbose").stderr.count("which is new"), 12)
