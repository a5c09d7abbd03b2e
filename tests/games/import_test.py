"""Imports files as the games and studios keep them, and exports them again."""
import json

from modding import ModdingCase, members, tiles

MAP = tiles([1, 1, 2, 5, 3, 3], [4, 6, 2, 5, 7, 8])
HEADER = "From;To;Type;Through;start_x;start_y;stop_x;stop_y;"


def rows(form, numbers=range(1, 9)):
    return "".join(form.format(n=n) for n in numbers)


class Ck3(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("g/provinces.png", MAP)
        self.write("g/definition.csv", "# Définitions\r\n0;0;0;0;x;x\r\n1;1;1;1;Örebro;x;;;,,\r\n"
                   "\r\n2;2;2;2;Örebro;x\r\n3;3;3;3;;x\r\n4;4;4;4;=1+1;x # odd\r\n"
                   "5;5;5;5;sea;x\r\n6;6;6;6;\"Hell;x\r\n7;7;7;7;x;x\r\n9;9;9;9;Spare;x\r\n"
                   "8;8;8;8".encode("cp1252"))
        self.write("g/default.map", 'definitions = "definition.csv"\nmine = "a.png"\n'
                   "sea_zones = LIST { 5 } # the channel\nriver_provinces = RANGE { 7 7 }\n"
                   "lakes = LIST { 6 }\nimpassable_mountains = RANGE { 8 9 }\n")
        self.write("g/adjacencies.csv", HEADER + "Comment\n2;3;sea;5;1;2;3;4;Sound\n"
                   "3;8;river_large;7;-1;-1;-1;-1;Ford\n-1;-1;;-1;-1;-1;-1;-1;\n")

    def test_pixels_names_kinds_ids_and_straits_are_kept(self):
        self.assertIn("definition.csv:11: warning: no pixel", self.adopt("g/provinces.png"))
        self.assertTrue((self.pixels("p/build/locations.png") == MAP).all())
        self.assertEqual(self.by_id("kind"), {1: "land", 2: "land", 3: "land", 4: "land", 5: "sea",
                                              6: "lake", 7: "sea", 8: "impassable"})
        self.assertEqual([self.by_id("name")[n] for n in (1, 2, 4, 6)],
                         ["Örebro", "Örebro", "=1+1", '"Hell'])
        self.assertEqual(json.loads(self.text("p/map.json"))["straits"]["add"],
                         [{"from": "orebro_2", "to": "location_3", "through": "sea"}])

    def test_what_is_not_modelled_is_written_back(self):
        self.adopt("g/provinces.png")
        self.mapc("export", "ck3", "p/map.json", "--to", "x")
        for name in ("adjacencies.csv", "default.map", "definition.csv"):
            self.assertEqual(self.files("x/map_data")[name], self.files("g")[name])

    def definitions(self):
        return [line for line in self.files("x")["map_data/definition.csv"].decode("cp1252")
                .splitlines() if line[:1].isdigit()]

    def test_painting_goes_on_and_ids_never_shift(self):
        self.adopt("g/provinces.png")
        edited = MAP.copy()
        edited[edited == 0x040404] = 0x010101
        edited[edited == 0x020202] = 0xaa0000
        edited[8:, 38:40] = 0xbb0000
        self.paint("p/painted.png", edited)
        self.assertIn("run mapc build",
                      self.mapc("export", "ck3", "p/map.json", "--to", "x", status=1).stderr)
        self.assertFalse((self.folder / "x").exists())
        self.mapc("build", "p/map.json")
        self.mapc("export", "ck3", "p/map.json", "--to", "x")
        lines = self.definitions()
        self.assertCountEqual([line.split(";")[0] for line in lines], map(str, range(11)))
        self.assertEqual(lines[2], "2;170;0;0;Örebro;x")
        self.assertRegex("\n".join(lines), "\n9;.*\n10;187;0;0;")
        self.assertEqual(members(self.script("x/map_data/default.map"), "river_provinces"),
                         {"7", "10"})

        report = self.mapc("export", "ck3", "p/map.json", "--to", "x", "--renumber").stdout
        self.assertRegex(report, r"Renumbered 1 location.*\n  10 -> 4 ")
        self.assertEqual(len(self.definitions()), 9)
        self.assertEqual(members(self.script("x/map_data/default.map"), "river_provinces"),
                         {"7", "4"})

    def test_unlisted_and_repeated_colors_are_told_and_do_not_block(self):
        self.write("g/definition.csv", rows("{n};{n};{n};{n};a{n};x\n", range(1, 8))
                   + "20;1;1;1;twin;x\n3;3;3;3;a3;x\n")
        warnings = self.adopt("g/provinces.png")
        self.assertIn("#080808 has no row: 64 pixels, the first at 40,8", warnings)
        self.assertIn("definition.csv:8: warning: the color #010101 is also on line 1", warnings)
        self.assertIn("definition.csv:9: warning: this row repeats line 3", warnings)
        self.assertEqual(sorted(self.by_id("key")), [1, 2, 3, 4, 5, 6, 7, 21])
        self.assertTrue((self.pixels("p/build/locations.png") == MAP).all())

    def test_bad_input_is_told_by_line_and_leaves_nothing(self):
        for name, text, fault in [
                ("definition.csv", "1;1;1;1;a;x\n2;2;300;2;b;x\n", 'definition.csv:2: "300"'),
                ("definition.csv", "1;1;1;1;a;x\n1;2;2;2;b;x\n", "the id 1 is already on line 1"),
                ("default.map", "\nlakes = LIST { 1", "default.map:2: this { is never closed")]:
            self.write(f"g/{name}", text)
            self.assertIn(fault, self.mapc("import", "g/provinces.png", "--out", "p",
                                           status=2).stderr)
            self.assertFalse((self.folder / "p").exists())

    def test_nothing_is_replaced(self):
        for name in ("map.json", "painted.csv", "painted.png", "keys.jsonl", "kept/ck3/mine"):
            out = name.replace("/", "_") + ".d"
            self.write(f"{out}/{name}", "mine")
            self.mapc("import", "g/provinces.png", "--out", out, status=2)
            self.assertEqual([path.read_text() for path in (self.folder / out).rglob("*")
                              if path.is_file()], ["mine"])

    def test_default_map_cannot_lead_out_of_its_folder(self):
        self.write("other.csv", "1;2;sea;5;private\n")
        self.write("g/default.map", 'adjacencies = "../other.csv"\nsea_zones = LIST { 5 }')
        self.assertNotIn("other.csv", self.mapc("import", "g/provinces.png", "--out", "p").stdout)


class Hoi4(ModdingCase):
    def test_columns_continents_and_rules_are_written_back(self):
        definitions = (
            "0;0;0;0;land;false;unknown;0\r\n1;1;1;1;land;false;forest;3\r\n"
            "2;2;2;2;land;true;urban;1\r\n3;3;3;3;land;true;hills;3\r\n"
            "4;4;4;4;land;true;plains;0\r\n5;5;5;5;sea;true;ocean;0\r\n"
            "6;6;6;6;lake;false;lakes;1\r\n7;7;7;7;land;true;marsh;1\r\n"
            "8;8;8;8;land;false;desert;3\r\n")
        self.paint("g/provinces.bmp", MAP)
        self.write("g/definition.csv", definitions)
        self.write("g/continent.txt", "continents = { europe unused Asia }")
        self.write("g/adjacency_rules.txt",
                   'adjacency_rule = { name = "SOUND" required_provinces = { 2 3 } icon = 5 }')
        self.write("g/adjacencies.csv", HEADER + "adjacency_rule_name;Comment\n"
                   "2;3;sea;5;-1;-1;-1;-1;SOUND;Sound\n1;2;impassable;-1;-1;-1;-1;-1;;Alps\n"
                   "-1;-1;;-1;-1;-1;-1;-1;-1\n")
        self.adopt("g/provinces.bmp")
        self.assertEqual([self.lineages()[n][5] for n in (1, 2)], ["asia", "europe"])
        self.mapc("export", "hoi4", "p/map.json", "--to", "x")
        for name in ("definition.csv", "adjacencies.csv"):
            self.assertEqual(self.text(f"x/map/{name}"), self.text(f"g/{name}"))
        for name in ("continent.txt", "adjacency_rules.txt"):
            self.assertEqual(self.script(f"x/map/{name}"), self.script(f"g/{name}"))


class Eu4(ModdingCase):
    def test_a_hierarchy_that_is_no_tree_is_written_back(self):
        files = {
            "area.txt": "west_area = { color = { 1 2 3 } 1 2 4 6 } East_area = { 3 7 } "
                        "sound_area = { 5 } old_area = { }",
            "region.txt": "north = { areas = { East_area west_area } monsoon = { 00.06.01 } }",
            "superregion.txt": "all = { restrict_charter north }",
            "continent.txt": "europe = { 1 2 4 8 } asia = { 3 7 } island_check_provinces = { 1 3 }"
                             " new_world = { }",
            "climate.txt": "arctic = { 1 2 } impassable = { 8 } equator_y_on_province_image = 6"}
        self.paint("g/provinces.bmp", MAP)
        self.write("g/definition.csv",
                   "province;red;green;blue;x;x\n" + rows("{n};{n};{n};{n};P{n};x\n", range(1, 10)))
        self.write("g/default.map", "width = 48 height = 16 max_provinces = 10 sea_starts = { 5 }"
                   " only_used_for_random = { 9 } lakes = { 6 } canal_definition = { x = 1 }")
        for name, text in files.items():
            self.write(f"g/{name}", text)
        self.assertIn("west_area_lake", self.adopt("g/provinces.bmp"))
        self.assertEqual(self.lineages()[3][2:], ["east_area", "north", "all", "europe"])
        self.assertEqual([self.by_id("kind")[n] for n in (5, 6, 8)], ["sea", "lake", "impassable"])
        self.mapc("export", "eu4", "p/map.json", "--to", "x")
        for name in files:
            self.assertEqual(dict(self.script(f"x/map/{name}")), dict(self.script(f"g/{name}")))
        self.assertEqual(self.text("x/map/definition.csv"), self.text("g/definition.csv"))
        for entry in self.script("g/default.map"):
            self.assertIn(entry, self.script("x/map/default.map"))


class Eu5(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("g/locations.png", MAP)
        self.write("g/named_locations/00.txt", "\ufeff# names\na = 10101\nSt_B = 020202 # b\n"
                   "c = 30303\nd = 40404\n")
        self.write("g/named_locations/01.txt", "sound=50505\npond = 60606\ng = 70707\npeak = 80808")
        self.write("g/default.map", "wrap_x = yes equator_y = 5 sea_zones = { sound } "
                   "lakes = { pond } impassable_mountains = { peak } non_ownable = { g } "
                   "volcanoes = { St_B } sound_toll = { sound = c }")
        self.write("g/definitions.txt", "eu = { sub = { reg = { land_area = { east = { c g peak } "
                   "west = { St_B a d pond } } sea_area = { strait = { sound } } } } }")

    def test_mixed_provinces_are_parted_and_written_back_whole(self):
        self.write("g/ports.csv", "LandProvince;SeaZone;x;y;\nSt_B;sound;25;3;x")
        self.write("g/location_templates.txt", "a = { topography = hills culture = swedish }")
        self.adopt("g/locations.png")
        self.assertEqual(self.lineages()[2], ["st_b", "west", "land_area", "reg", "sub", "eu"])
        self.assertEqual(self.lineages()[6][:3], ["pond", "west_lake", "land_area_lake"])
        self.assertEqual(self.lineages()[8][:3], ["peak", "east_impassable", "land_area"])
        self.mapc("export", "eu5", "p/map.json", "--to", "x")
        for name in ("definitions.txt", "default.map", "location_templates.txt", "ports.csv"):
            self.assertEqual(self.files("x/in_game/map_data")[name], self.files("g")[name])

    def test_a_missing_level_is_told(self):
        self.write("g/definitions.txt", "eu = {\nreg = { area = { west = { a } } } }")
        self.assertIn("definitions.txt:2: a stands where a province should",
                      self.mapc("import", "g/locations.png", "--out", "p", status=2).stderr)


class Table(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles([1, 2, 3, 4, 5]))
        self.write("a.csv", "Colour,key,kind,province,area,region,owner\n"
                   "#010101,one,land,p__1,Córdoba,Spain,\"=SUM(1,2)\"\n"
                   "#020202,two,ocean,bay,deep,waters,\n#030303,three,land,,Córdoba,Argentina,\n"
                   "#040404,four,sea,gulf,deep,waters,\n#050505,,lake,,,,\n")

    def test_keys_are_kept_on_every_level_and_other_columns_too(self):
        self.adopt("a.png", "--definitions", "a.csv")
        lineages = self.lineages()
        self.assertEqual(lineages[1][:4], ["one", "p__1", "cordoba", "spain"])
        self.assertEqual(lineages[3][2:4], ["cordoba_2", "argentina"])
        self.assertEqual([lineages[n][1:4] for n in (2, 4)],
                         [["bay", "deep", "waters"], ["gulf", "deep", "waters"]])
        self.assertIn('," =SUM(1,2)"\n', self.text("p/painted.csv"))

    def test_a_data_frame_with_its_unnamed_index_will_do(self):
        self.write("a.csv", ",r,g,b,id\n" + rows("7,{n},{n},{n},1{n}.0\n", range(1, 6)))
        self.adopt("a.png", "--definitions", "a.csv")
        self.assertEqual(sorted(self.by_id("key")), [11, 12, 13, 14, 15])

    def test_retired_keys_and_ids_are_never_issued_again(self):
        self.write("old.csv", "level,key,id,heir\nlocation,older,3,old\nlocation,old,7,one\n"
                   "location,lost,,\narea,cordoba,,\nprovince,bight,,bay\ncontinent,mu,,\n")
        self.mapc("import", "a.png", "--definitions", "a.csv", "--retired", "old.csv", "--out", "p")
        self.mapc("build", "p/map.json", "--locked")
        self.assertEqual(sorted(self.by_id("key")), [8, 9, 10, 11, 12])
        self.assertEqual(self.lineages()[8][2], "cordoba_2")
        self.write("game.txt", "capital = older")
        found = self.mapc("check", "--ledger", "p/keys.jsonl", "game.txt", status=1)
        self.assertRegex(found.stdout + found.stderr, r"game.txt:1:11: .*older.*\bone\b")
        self.write("p/painted.csv", self.text("p/painted.csv").replace(",10,three,", ",,lost,"))
        self.assertIn("was retired", self.mapc("build", "p/map.json", status=2).stderr)

    def test_a_bare_list_of_retired_keys_will_do(self):
        self.write("old.txt", "# ours\r\nlost\r\narea/atlantis\r\n")
        self.adopt("a.png", "--definitions", "a.csv", "--retired", "old.txt")
        levels = json.loads(self.mapc("report", "p/keys.jsonl", "--json").stdout)["levels"]
        self.assertEqual([levels[level]["retired"] for level in ("location", "area")], [1, 1])

    def test_faults_in_the_retired_keys_are_told(self):
        for text, fault in [("one", "a.csv:2: the location one is on the map"),
                            ("area,deep", "a.csv:3: the area deep is on the map"),
                            ("a,,nobody", "old.csv:1: the heir nobody"),
                            ("a,,b\nb,,a", "lead back"), ("a\na", "old.csv:2"),
                            ("Paris", "is not a key"), ("shire/a", "is not a level")]:
            self.write("old.csv", text)
            self.assertIn(fault, self.mapc("import", "a.png", "--definitions", "a.csv", "--retired",
                                           "old.csv", "--out", "p", status=2).stderr)

    def test_the_picture_alone_keeps_its_pixels(self):
        self.assertEqual(self.adopt("a.png"), "")
        self.assertTrue((self.pixels("p/build/locations.png") == self.pixels("a.png")).all())
        self.assertEqual(self.by_id("key"), {n: f"location_{n}" for n in range(1, 6)})
