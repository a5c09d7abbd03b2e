"""Imperator, whose files look like CK3's; and the hierarchy of a generated map, in EU4 too."""
from modding import ModdingCase, members, tiles

MAP = tiles([1, 1, 2, 2, 0, 0, 6, 6], [4, 4, 5, 5, 7, 7, 6, 6], [8] * 8)
NAMES = ["ash", "birch", "waste", "dune", "mere", "bay", "reef", "deep"]
ROWS = "0;0;0;0;x;x\n" + "".join(f"{n};{f'{n * (n != 3)};' * 3}{name};x\n"
                                 for n, name in enumerate(NAMES, 1))
LISTS = ('\ufeffareas = "areas.txt"\nsea_zones = RANGE { 6 8 }\nLAKES = LIST { 5 }\n'
         "wasteland = LIST { 3 7 } # 7 is sea\nUninhabitable = LIST { 4 }\n")
AREAS = "\ufeffwood = { color = { 1 2 3 } provinces = { 1 2 5 } }\ndry = { provinces = { 4 } }\n"
REGIONS = "realm = {\n\tcolor = hsv { 0.1 0.2 0.3 }\n\tareas = { wood dry }\n}\n"
CLIMATE = "mild_winter = LIST { 1 2 }\narid = RANGE { 3 4 }\n"
FOLDER = "mod/map_data"


class Imported(ModdingCase):
    def begin(self, rows=ROWS, **files):
        self.paint(f"{FOLDER}/provinces.png", MAP)
        self.write(f"{FOLDER}/definition.csv", rows)
        self.write(f"{FOLDER}/default.map", LISTS)
        for name, text in files.items():
            self.write(f"{FOLDER}/{name}.txt", text)
        self.assertIn("from Imperator",
                      self.mapc("import", f"{FOLDER}/provinces.png", "--out", "p").stdout)
        self.mapc("build", "p/map.json")
        self.before = self.files(FOLDER)

    def export(self, *edits, to="mod"):
        for line in edits:
            self.mapc("edit", *line.split(), "--map", "p/map.json")
        return self.mapc("export", "imperator", "p/map.json", "--to", to).stderr

    def test_kinds_and_groups_come_in_and_no_byte_changes(self):
        self.begin(areas=AREAS, regions=REGIONS, climate=CLIMATE)
        self.assertEqual([kind for _, kind in sorted(self.by_id("kind").items())],
                         ["land", "land", "impassable", "land", "lake", "sea", "sea", "sea"])
        self.assertEqual([self.lineages()[n][2:4] for n in (1, 4)],
                         [["wood", "realm"], ["dry", "realm"]])
        self.export()
        self.assertEqual(self.changed(self.before, FOLDER), [])

    def test_split_off_provinces_join_every_list_of_their_origins(self):
        self.begin(areas=AREAS, regions=REGIONS, climate=CLIMATE)
        self.export(*(f"split location/{key}" for key in ("reef", "dune", "mere", "waste")))
        self.assertEqual(self.text(f"{FOLDER}/default.map"), LISTS.replace(
            "8 }\n", "8 }\nsea_zones = LIST { 9 }\n").replace("{ 5", "{ 5 11").replace(
            "3 7", "3 7 9 12").replace("{ 4", "{ 4 10"))
        self.assertEqual(self.text(f"{FOLDER}/areas.txt"),
                         AREAS.replace("2 5", "2 5 11").replace("{ 4", "{ 4 10"))
        self.assertEqual(self.text(f"{FOLDER}/regions.txt"), REGIONS)
        self.assertEqual(self.text(f"{FOLDER}/climate.txt"), CLIMATE + "arid = LIST { 10 12 }\n")
        self.assertTrue(self.text(f"{FOLDER}/definition.csv").startswith(ROWS))
        self.assertEqual((self.pixels(f"{FOLDER}/provinces.png") == 0).sum(),
                         self.by_id("pixels")[3])

    def test_a_new_port_comes_before_the_row_that_ends_the_table(self):
        ports = "LandProvince,SeaZone,x,y,\r\n4,8,1,7,\r\nend,end,-1,-1,"
        self.write(f"{FOLDER}/ports.csv", ports)
        self.begin()
        self.export("split location/dune --line 8,7 8,17")
        self.assertRegex(self.text(f"{FOLDER}/ports.csv"),
                         r"y,\r\n4,8,\d+,7,\r\n9,8,\d+,7,\r\nend,end,-1,-1,\Z")

    def test_the_row_that_holds_back_the_id_of_a_stray_color_is_no_breach(self):
        self.begin(rows=ROWS.replace("8;8;8;8;deep;x\n", ""))
        self.assertNotIn("has no pixels", self.export("split location/ash"))
        self.assertRegex(self.text(f"{FOLDER}/definition.csv"), r"\n8;[\d;]+x;x\n9;")

    def test_a_lake_stays_in_its_area_of_land_when_that_is_renamed(self):
        self.begin(areas=AREAS, regions=REGIONS)
        texts = 'l_english:\n wood:0 "The Wood"\n'
        self.write("mod/localization/a_l_english.yml", texts)
        self.export("rekey area/wood forest")
        self.assertEqual(self.text("mod/localization/a_l_english.yml"),
                         texts + ' forest:0 "The Wood"\n')
        self.assertEqual(self.text(f"{FOLDER}/areas.txt"), AREAS.replace("wood", "forest"))
        self.write("p/painted.csv", self.text("p/painted.csv").replace("wood,wood,", "elms,elms,"))
        self.mapc("build", "p/map.json", "--retire-names")
        self.export("move location/birch area/dry")
        self.assertEqual(self.text(f"{FOLDER}/areas.txt"), AREAS.replace("wood", "elms").replace(
            "1 2 5", "1 5").replace("{ 4", "{ 4 2"))
        self.assertEqual(self.text(f"{FOLDER}/regions.txt"), REGIONS.replace("wood", "elms"))

    def test_the_games_areas_are_not_hidden_and_get_a_new_province_once_they_are_copied(self):
        self.begin(regions=REGIONS)
        self.assertNotIn("is not put in", self.export())
        self.export("split location/ash", to="x")
        self.assertIn("9 is not put in its area", self.export())
        for folder in (FOLDER, "x/map_data"):
            self.assertFalse({"areas.txt", "climate.txt"} & set(self.files(folder)))
        self.write(f"{FOLDER}/areas.txt", AREAS)
        self.assertNotRegex(self.export(), "is not put in|changed-in")
        self.assertEqual(self.text(f"{FOLDER}/areas.txt"), AREAS.replace("2 5", "2 5 9"))
        self.assertEqual(self.text(f"{FOLDER}/regions.txt"), REGIONS)


class Generated(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("g/map.png", tiles(*[[1, 1, 1, 2, 2, 2, 3, 3]] * 4))
        self.write("g/legend.csv", "color,kind,area,region\n#010101,land,West,Realm\n"
                                   "#020202,land,East,Realm\n#030303,sea,,\n")
        self.write("g/map.json", '{"layers": [{"image": "map.png", "legend": "legend.csv"}],'
                                 '"locations": {"land": 8, "sea": 2}}')
        self.mapc("build", "g/map.json")

    def round_trip(self, game, picture):
        self.mapc("export", game, "g/map.json", "--to", "x")
        before = self.files("x")
        self.adopt(picture)
        self.assertEqual(*({n: keys[2:4] for n, keys in self.lineages(build).items()}
                           for build in ("g/build", "p/build")))
        for project in "gp":
            self.mapc("export", game, f"{project}/map.json", "--to", "x")
            self.assertEqual(self.changed(before, "x"), [])

    def test_imperator_gets_areas_regions_and_a_climate(self):
        self.round_trip("imperator", "x/map_data/provinces.png")
        regions = dict(self.script("x/map_data/regions.txt"))
        self.assertEqual(members(regions["realm"], "areas"), {"west", "east"})
        self.assertEqual(dict(self.script("x/map_data/climate.txt"))["arid"], [])
        for name in ("areas", "regions", "climate"):
            self.assertTrue(self.text(f"x/map_data/{name}.txt").startswith("\ufeff"))
            self.assertIn(f'{name} = "{name}.txt"', self.text("x/map_data/default.map"))

    def test_eu4_gets_the_region_of_a_random_new_world_first_and_a_continent(self):
        self.round_trip("eu4", "x/map/provinces.bmp")
        self.assertEqual(self.script("x/map/region.txt")[0], ("random_new_world_region", []))
        self.assertEqual(members(self.script("x/map/continent.txt"), "mapc_world"),
                         {str(n) for n, kind in self.by_id("kind").items() if kind == "land"})
