"""The history, terrain and names that an export gives to new places."""
import json
import random
import re

from modding import PICTURES, ModdingCase, parse, tiles

BOM = "\ufeff"
MAP = tiles([1, 1, 2, 2, 5, 5, 5], [3, 3, 4, 4, 5, 5, 5], [3, 3, 4, 4, 6, 6, 6])
NAMES = ["Ash", "Birch", "Cedar", "Dale", "NORTH_SEA", "SOUTH_SEA"]
ROWS = "".join(f"{n};{n};{n};{n};{name};x\n" for n, name in enumerate(NAMES, 1))


class EntriesCase(ModdingCase):
    game = ""
    picture = ""
    mod: dict[str, str | bytes] = {}

    def setUp(self):
        super().setUp()
        picture = f"mod/{self.picture or PICTURES[self.game]}"
        self.paint(picture, MAP)
        for name, contents in self.mod.items():
            self.write(f"mod/{name}", contents)
        self.adopt(picture)

    def export(self, to="mod"):
        return self.mapc("export", self.game, "p/map.json", "--to", to)

    def edit(self, *words):
        self.mapc("edit", *words, "--map", "p/map.json")

    def split(self, place, key, *flags):
        self.edit("split", f"location/{place}", "--key", key, *flags)

    def add_island(self):
        pixels = self.pixels("p/painted.png").copy()
        pixels[2:6, 36:40] = 0xaa0000
        self.paint("p/painted.png", pixels)
        self.write("p/painted.csv", self.text("p/painted.csv") + "#aa0000,land\n")
        self.mapc("build", "p/map.json")

    def assert_gained(self, name, after, added):
        """The file is as it was, but for one insertion."""
        self.assertIn(after, self.mod[name])
        self.assertEqual(self.text(f"mod/{name}"), self.mod[name].replace(after, after + added, 1))

    def assert_stays(self, *names):
        for name in names:
            self.assertEqual(self.text(f"mod/{name}"), self.mod[name])

    def assert_settled(self):
        before = self.files("mod")
        self.export()
        self.assertEqual(self.changed(before, "mod"), [])


class Ck3(EntriesCase):
    game = "ck3"
    HISTORY = "history/provinces/a.txt"
    TERRAIN, WINTER = "common/province_terrain/a.txt", "common/province_terrain/b.txt"
    ENGLISH, FRENCH = "localization/english/a_l_english.yml", "localization/french/a_l_french.yml"
    MAPPING, REGIONS = "history/province_mapping/a.txt", "map_data/geographical_regions/a.txt"
    mod = {
        "map_data/definition.csv": "0;0;0;0;x;x\n" + ROWS,
        "map_data/default.map": "sea_zones = LIST { 5 6 }\n",
        "common/landed_titles/a.txt": "k_a = { d_a = {\n"
        "c_a = { b_ash = { province = 1 } b_birch = { province = 2 } }\n"
        "c_b = { b_cedar = { province = 3 } b_dale = { province = 4 } }\n} }\n",
        HISTORY: BOM + "1 = { # Ash\r\n\tculture = a # old\r\n\tHolding = tribal_holding\r\n"
        "\tspecial_building_slot = henge\r\n"
        "\t900.1.1 = { holding = castle_holding buildings = { wall } }\r\n} # end\r\n"
        "2 = { holding = none }\r\n3 = { culture = c holding = city_holding }",
        TERRAIN: "default_land=plains\n1=hills\n2=forest\n",
        WINTER: "1 = { winter_severity_bias = 0.4 }\n",
        MAPPING: "4 = 3\n",
        REGIONS: "north = { provinces = { 1 5 5 } }\n",
        ENGLISH: BOM + 'l_english:\n NORTH_SEA:1 "The "North" Sea" # a "note"\n other: "x"\n',
        FRENCH: BOM + 'l_french:\r\n\tNORTH_SEA: "Mer du Nord"',
    }

    def test_a_split_barony_has_all_but_what_is_one_of_a_kind(self):
        self.split("b_ash", "elm")
        self.export()
        self.assert_gained(self.HISTORY, "# end\r\n",
                           "7 = {\r\n\tculture = a # old\r\n\tHolding = none\r\n"
                           "\t900.1.1 = { holding = castle_holding }\r\n}\r\n")
        self.assert_gained(self.TERRAIN, "1=hills\n", "7=hills\n")
        self.assert_gained(self.WINTER, "}\n", "7 = { winter_severity_bias = 0.4 }\n")
        self.assert_gained(self.REGIONS, "5 5 ", "7 ")
        self.assert_stays(self.MAPPING, self.FRENCH)
        self.assert_settled()

    def test_a_range_gains_a_list_and_is_cut(self):
        self.write("mod/map_data/climate.txt", "mild_winter = RANGE { 1 4 } # all\n")
        self.split("b_ash", "elm")
        self.edit("join", "location/b_birch", "location/b_dale")
        self.export()
        self.assertEqual(self.text("mod/map_data/climate.txt"),
                         "mild_winter = LIST { 1 3 4 } # all\nmild_winter = LIST { 7 }\n")

    def test_a_split_sea_has_its_name_in_each_language(self):
        self.split("north_sea", "bight")
        self.export()
        self.assert_gained(self.ENGLISH, '"note"\n', ' bight:1 "The "North" Sea"\n')
        self.assert_gained(self.FRENCH, 'Nord"', '\r\n\tbight: "Mer du Nord"')
        self.assert_gained(self.REGIONS, "5 5 ", "7 ")
        self.assert_stays(self.HISTORY, self.TERRAIN)

    def test_a_new_capital_takes_after_the_capital_of_its_origin(self):
        self.split("b_dale", "elm")
        self.edit("group", "province", "Elmshire", "location/elm")
        self.export()
        self.assert_gained(self.HISTORY, "city_holding }",
                           "\r\n7 = { culture = c holding = city_holding }")

    def test_what_the_modder_wrote_or_deleted_stays_so(self):
        self.write("mod/history/provinces/own.txt", "7 = { holding = city_holding }\n")
        self.split("b_ash", "elm")
        self.export()
        self.assert_stays(self.HISTORY)
        self.write(f"mod/{self.TERRAIN}", self.mod[self.TERRAIN])
        self.assert_settled()

    def test_a_part_of_a_new_place_takes_after_that(self):
        self.split("b_cedar", "elm")
        self.export()
        self.write(f"mod/{self.TERRAIN}", "3=hills\n7=desert\n")
        self.split("elm", "fir")
        self.export()
        self.assertEqual(self.text(f"mod/{self.TERRAIN}"), "3=hills\n7=desert\n8=desert\n")

    def test_after_any_splits_each_part_has_the_terrain_of_its_origin_once(self):
        dice = random.Random(15)
        terrains = {"b_ash": "hills", "b_birch": "forest", "b_cedar": None}
        for step in range(5):
            origin = dice.choice(sorted(terrains))
            self.split(origin, f"part{step}")
            terrains[f"part{step}"] = terrains[origin]
            if dice.random() < 0.5:
                self.export()
        self.export()
        wanted = [(str(number), terrains[key]) for number, key in self.by_id("key").items()
                  if terrains.get(key)]
        self.assertCountEqual(self.script(f"mod/{self.TERRAIN}")[1:], wanted)
        self.assert_settled()


class Eu4(EntriesCase):
    game = "eu4"
    TEXTS, NODES = "localisation/a_l_english.yml", "common/tradenodes/a.txt"
    TERRAIN, OTHER_NAMES = "map/terrain.txt", "common/province_names/a.txt"
    HISTORY = ('# Åsk\r\nowner = AAA\r\ncapital = "Ash"\r\nfort_15th = yes\r\nbase_tax = 3\r\n'
               "1500.1.1 = { center_of_trade = 2 owner = BBB }")
    mod = {
        "map/definition.csv": "province;red;green;blue;x;x\n" + ROWS,
        "map/default.map": "width = 56\nheight = 24\nmax_provinces = 7\nsea_starts = { 5 6 }\n",
        "map/area.txt": "west = { 1 2 3 4 }\nwaters = { 5 6 }\n",
        "history/provinces/old/1-Ash.txt": HISTORY.encode("cp1252"),
        "history/provinces/2 - Birch.txt": "owner = CCC\n",
        TERRAIN: "categories = {\n\thills = { color = { 1 2 3 } terrain_override = { 1 3 } }\n}\n",
        NODES: "a = { location = 1 members = { 1 2 } outgoing = { path = { 1 } } }\n",
        OTHER_NAMES: '1 = "Esche"\n',
        TEXTS: 'l_english:\n PROV1:0 "Ash"\n PROV_ADJ1:0 "Ashen"\n PROV2:0 "Birch"\n',
    }

    def test_a_split_province_has_the_entries_of_its_origin(self):
        self.split("ash", "elm")
        self.export()
        self.assertEqual(self.files("mod")["history/provinces/old/7 - elm.txt"].decode("cp1252"),
                         '# Åsk\r\nowner = AAA\r\ncapital = "Ash"\r\nbase_tax = 3\r\n'
                         "1500.1.1 = { owner = BBB }")
        self.assert_gained(self.TERRAIN, "{ 1 3 ", "7 ")
        self.assert_gained(self.NODES, "{ 1 2 ", "7 ")
        self.assert_gained(self.OTHER_NAMES, "\n", '7 = "Esche"\n')
        self.assertEqual(self.text(f"mod/{self.TEXTS}"),
                         'l_english:\n PROV1:0 "Ash"\n PROV7:0 "Ash"\n PROV_ADJ1:0 "Ashen"\n'
                         ' PROV_ADJ7:0 "Ashen"\n PROV2:0 "Birch"\n')
        self.assert_settled()

    def test_what_the_mod_had_for_a_new_id_stays_and_is_told(self):
        self.write("mod/history/provinces/7-Tunja.txt", "owner = MCA\n")
        self.write("mod/localisation/b_l_english.yml", 'l_english:\n PROV7:0 "Tunja"\n')
        self.split("ash", "elm")
        self.assertEqual(re.findall(r"([^/\n]*): warning: 7 is new, and keeps",
                                    self.export().stderr), ["7-Tunja.txt", "b_l_english.yml:2"])
        self.assertNotIn("PROV7", self.text(f"mod/{self.TEXTS}"))
        self.assertNotIn("keeps this", self.export().stderr)

    def test_a_name_of_its_own_stays_text(self):
        self.split("ash", "elm", "--name", 'Ölm" [Root] $x$ §Y\\')
        self.export()
        self.assertIn(' PROV7:0 "Ölm\\" (Root) x Y/"\n', self.text(f"mod/{self.TEXTS}"))
        history = self.files("mod")["history/provinces/old/7 - elm.txt"].decode("cp1252")
        self.assertEqual(dict(parse(history))["capital"], '"Ölm\' (Root) x Y/"')
        self.assert_stays(self.OTHER_NAMES)

    def test_a_later_name_replaces_ours_but_not_the_modders(self):
        self.split("ash", "elm")
        self.export()
        own = self.text(f"mod/{self.TEXTS}").replace('ADJ7:0 "Ashen', 'ADJ7:0 "Elmish')
        self.write(f"mod/{self.TEXTS}", own)
        self.edit("rename", "location/elm", "Elm")
        self.export()
        self.assertEqual(self.text(f"mod/{self.TEXTS}"), own.replace('7:0 "Ash"', '7:0 "Elm"'))
        self.assert_settled()

    def test_an_older_province_that_is_renamed_has_its_text_again_when_that_is_undone(self):
        own = self.mod[self.TEXTS]
        for name, texts in (("Oak", own.replace('"Ash"', '"Oak"')), ("Ash", own)):
            self.edit("rename", "location/ash", name)
            self.export()
            self.assertEqual(self.text(f"mod/{self.TEXTS}"), texts)
            self.assert_settled()

    def test_a_new_name_follows_its_province_to_another_id(self):
        self.edit("join", "location/dale", "location/birch")
        self.mapc("export", "eu4", "p/map.json", "--to", "mod", "--renumber", "--apply")
        self.edit("rename", "location/south_sea", "Bight")
        self.export()
        self.assertEqual(self.text("mod/localisation/replace/mapc_map_l_english.yml"),
                         BOM + 'l_english:\n PROV4:0 "Bight"\n')
        self.edit("rename", "location/south_sea", "Gulf")
        self.export()
        self.assertEqual(self.text("mod/localisation/replace/mapc_map_l_english.yml"),
                         BOM + 'l_english:\n PROV4:0 "Gulf"\n')

    def test_a_province_that_both_renamed_stops_the_export(self):
        self.write(f"mod/{self.TEXTS}", self.mod[self.TEXTS].replace("Birch", "Mine"))
        self.assertNotIn("Mine", self.export().stderr)
        self.edit("rename", "location/birch", "Beech")
        self.assertIn("a_l_english.yml:4: the text of PROV2 was changed to Mine in the mod",
                      self.mapc("export", "eu4", "p/map.json", "--to", "mod", status=1).stderr)

    def test_a_renamed_province_that_had_no_text_gets_one(self):
        self.edit("rename", "location/dale", "Glen")
        self.export()
        self.assertEqual(self.text("mod/localisation/replace/mapc_map_l_english.yml"),
                         BOM + 'l_english:\n PROV4:0 "Glen"\n')

    def test_an_island_has_the_history_of_the_nearest_land_but_not_its_name(self):
        self.add_island()
        self.export()
        self.assertEqual([contents for name, contents in self.files("mod").items()
                          if name.startswith("history/provinces/7 - ")], [b"owner = CCC\n"])
        self.assertRegex(self.text(f"mod/{self.TEXTS}"), r'"Birch"\n PROV7:0 "(?!Birch)[^"]+"\n\Z')

    def test_an_origin_that_the_mod_has_nothing_for_is_told(self):
        self.split("dale", "elm")
        self.assertIn("7 gets no entry here, since the mod has none for 4", self.export().stderr)
        self.assertEqual(self.text("mod/localisation/replace/mapc_map_l_english.yml"),
                         BOM + 'l_english:\n PROV7:0 "Dale"\n PROV_ADJ7:0 "Dale"\n')

    def test_a_retired_id_leaves_only_the_files_of_the_map(self):
        self.edit("join", "location/ash", "location/birch")
        for folder in ("mod", "x"):
            self.export(folder)
            self.assertEqual(self.text(f"{folder}/{self.TERRAIN}"),
                             self.mod[self.TERRAIN].replace("{ 1 3", "{ 3"))
        self.assert_stays(self.NODES, self.TEXTS)

    def test_a_new_province_may_take_the_id_of_a_retired_one(self):
        self.edit("join", "location/dale", "location/birch")
        self.split("ash", "elm")
        self.mapc("export", "eu4", "p/map.json", "--to", "mod", "--renumber", "--apply")
        self.split("elm", "fir")
        self.export()
        for key in ("4 - elm", "7 - fir"):
            self.assertIn(b"owner = AAA", self.files("mod")[f"history/provinces/old/{key}.txt"])
        self.assertEqual(re.findall(r'PROV([47]):0 "(.*)"', self.text(f"mod/{self.TEXTS}")),
                         [("4", "Ash"), ("7", "Ash")])

    def test_a_new_area_is_named(self):
        self.edit("group", "province", "Dales", "location/dale")
        self.edit("group", "area", "The Vale", "province/dales", "--key", "vale")
        self.export()
        self.assertEqual(self.text("mod/localisation/replace/mapc_map_l_english.yml"),
                         BOM + 'l_english:\n vale:0 "The Vale"\n')

    def test_with_no_edit_the_history_is_not_even_read(self):
        self.write(f"mod/{self.NODES}", "} = {")
        self.assertNotIn("tradenodes", self.export().stderr)


class Imperator(EntriesCase):
    game = "imperator"
    picture = PICTURES["ck3"]
    SETUP, OWNERS = "setup/provinces/a.txt", "setup/main/a.txt"
    mod = {
        "map_data/definition.csv": "0;0;0;0;x;x\n" + ROWS,
        "map_data/default.map": 'areas = "areas.txt"\nsea_zones = LIST { 5 6 }\n',
        SETUP: '1={\n\tterrain="hills"\n\tprovince_rank="city"\n\tholy_site=omen\n'
               "\tport_building=1\n\tcitizen={ amount=12 }\n}\n",
        OWNERS: "country = { countries = { AAA = { capital = 1 own_control_core = { 1 } } } }\n",
    }

    def test_a_city_is_not_doubled(self):
        self.split("ash", "elm")
        self.export()
        self.assert_gained(self.SETUP, "}\n}\n", '7={\n\tterrain="hills"\n'
                           '\tprovince_rank="settlement"\n\tcitizen={ amount=1 }\n}\n')
        self.assert_gained(self.OWNERS, "{ 1 ", "7 ")


class Hoi4(EntriesCase):
    game = "hoi4"
    TEXTS = "localisation/english/a_l_english.yml"
    mod = {
        "map/definition.csv": "0;0;0;0;land;false;unknown;0\n" + "".join(
            f"{n};{n};{n};{n};" + ("land;true;plains;1\n" if n < 5 else "sea;true;ocean;0\n")
            for n in range(1, 7)),
        "map/continent.txt": "continents = { west }\n",
        TEXTS: BOM + 'l_english:\n VICTORY_POINTS_1:0 "Ash"\n',
    }

    def test_only_a_province_with_a_name_is_localised(self):
        keys = self.by_id("key")
        self.split(keys[1], "elm")
        self.split(keys[3], "fir")
        self.export()
        self.assert_gained(self.TEXTS, '"Ash"\n', ' VICTORY_POINTS_7:0 "Ash"\n')
        self.assertEqual([name for name, text in self.files("mod").items()
                          if b"VICTORY_POINTS" in text], [self.TEXTS])


class Eu5(EntriesCase):
    game = "eu5"
    COLORS = "in_game/map_data/named_locations/a.txt"
    TEMPLATES = "in_game/map_data/location_templates.txt"
    POPS, TOWNS, OWNERS = (f"main_menu/setup/start/{name}.txt" for name in "abc")
    TEXTS = "main_menu/localization/english/a_l_english.yml"
    mod = {
        COLORS: BOM + "unpainted = 999999 # the game's\r\n" + "".join(
            f"{name.lower()} = {n * 0x010101:x}\r\n" for n, name in enumerate(NAMES, 1)),
        "in_game/map_data/default.map": "sea_zones = { north_sea south_sea }\n",
        "in_game/map_data/definitions.txt":
            "w = { s = { r = { a = { p = { ash birch cedar dale } }\n"
            "b = { q = { north_sea south_sea } } } } }\n",
        TEMPLATES: "ash = { topography = hills modifier = mine raw_material = iron "
                   "natural_harbor_suitability = 0.5 }\nbirch = { topography = flatland }\n",
        POPS: "locations = {\n\tash = {\n\t\tdefine_pop = { type = a size = 9.5 }\n\t}\n}\n",
        TOWNS: "locations = { ash = { rank = city } }\n",
        OWNERS: "countries = { countries = { A = { own_core = { ash } capital = ash } } }\n",
        TEXTS: BOM + 'l_english:\n ash: "Ashton"\n',
    }

    def test_a_split_location_has_no_second_town_and_few_people(self):
        self.split("ash", "elm")
        self.export()
        self.assert_gained(self.TEMPLATES, "0.5 }\n",
                           "elm = { topography = hills raw_material = iron }\n")
        self.assert_gained(self.POPS, "\t}\n",
                           "\telm = {\n\t\tdefine_pop = { type = a size = 0.001 }\n\t}\n")
        self.assert_gained(self.OWNERS, "{ ash ", "elm ")
        self.assert_gained(self.TEXTS, '"Ashton"\n', ' elm: "Ashton"\n')
        self.assert_gained(self.COLORS, "60606\r\n",
                           f"elm = {self.by_id('color')[8].lstrip('#')}\r\n")
        self.assert_stays(self.TOWNS)
        self.assert_settled()

    def test_new_land_always_has_a_raw_material(self):
        self.add_island()
        self.split("cedar", "elm")
        self.export()
        self.assert_gained(self.TEMPLATES, "flatland }\n",
                           f"{self.by_id('key')[8]} = {{ topography = flatland raw_material = wheat"
                           " }\nelm = { topography = flatland vegetation = grasslands "
                           "climate = continental raw_material = wheat }\n")

    def test_the_files_of_the_map_follow_each_new_key(self):
        for old, new in (("ash", "oak"), ("oak", "yew")):
            self.edit("rekey", f"location/{old}", new)
            self.export()
            for name in (self.COLORS, self.TEMPLATES):
                self.assertEqual(self.text(f"mod/{name}"), self.mod[name].replace("ash", new))
        self.split("yew", "elm")
        self.export()
        self.assert_gained(self.TEXTS, '"Ashton"\n', ' elm: "Ashton"\n')

    def test_a_retired_location_loses_its_template_and_keeps_its_name(self):
        self.edit("join", "location/birch", "location/ash")
        self.export()
        self.assertNotIn("birch", self.text(f"mod/{self.TEMPLATES}"))
        self.assert_stays(self.COLORS)

    def test_a_name_that_we_added_goes_when_it_retires(self):
        self.split("ash", "elm")
        self.split("cedar", "fir")
        self.export()
        self.edit("join", "location/elm", "location/ash")
        self.export()
        self.assertRegex(self.text(f"mod/{self.COLORS}"),
                         r"60606\r\n# next id: 9\r\nfir = \w+\r\n\Z")
        self.assert_settled()

    def test_a_mod_that_inherits_the_templates_is_given_no_file(self):
        (self.folder / "mod" / self.TEMPLATES).unlink()
        self.split("ash", "elm")
        self.export()
        self.assertNotIn(self.TEMPLATES, self.files("mod"))

    def test_another_folder_gets_the_unpainted_names_too(self):
        self.export("x")
        for name in (self.COLORS, self.TEMPLATES):
            self.assertEqual(self.text(f"x/{name}"), self.mod[name])


class Generated(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("painted.png", MAP)
        self.write("painted.csv", "color,kind,id,name,area\n#010101,land,1,Ash,West\n"
                   "#020202,land,2,Birch,West\n#030303,land,3,Cedar,West\n"
                   "#040404,impassable,4,Peak,West\n#050505,sea,5,North Sea,Waters\n"
                   "#060606,lake,6,Mere,Pools\n")
        self.paint("terrain.png", MAP)
        self.write("map.json", json.dumps({
            "layers": [{"locations": "painted.png", "definitions": "painted.csv"}],
            "terrain": {"image": "terrain.png", "legend": "terrain.csv"}}))
        self.build("Swamp")

    def build(self, first):
        self.write("terrain.csv", f"color,name\n#010101,{first}\n#020202,Moon Dust\n#030303,Ocean\n"
                   "#040404,Hills\n#050505,Ocean\n#060606,Ocean\n")
        self.mapc("build", "map.json")

    def export(self, game):
        self.mapc("export", game, "map.json", "--to", "x")
        before = self.files("x")
        self.mapc("export", game, "map.json", "--to", "x")
        self.assertEqual(self.changed(before, "x"), [])

    def texts(self, name):
        self.assertTrue(self.text(name).startswith(BOM + "l_english:\n"))
        return dict(re.findall(r'^ (\S+):0 "(.*)"$', self.text(name), re.M))

    def test_ck3_has_terrain_that_follows_the_map_and_history_that_stays(self):
        self.export("ck3")
        terrain, history = ("x/common/province_terrain/00_province_terrain.txt",
                            "x/history/provinces/mapc_provinces.txt")
        self.assertEqual(self.script(terrain)[3:], [("1", "wetlands"), ("2", "moon_dust"),
                                                    ("3", "plains"), ("4", "mountains")])
        self.assertEqual([number for number, _ in self.script(history)], ["1", "2", "3"])
        self.assertIn("castle_holding", self.text(history))
        self.assertEqual(self.texts("x/localization/english/mapc_seas_l_english.yml"),
                         {"north_sea": "North Sea", "mere": "Mere"})
        own = self.text(history).replace("catholic", "own")
        self.write(history, own)
        self.build("Hill")
        self.export("ck3")
        self.assertEqual((self.text(history), self.script(terrain)[3]), (own, ("1", "hills")))
        by_hand = "1=desert\n2=desert\n3=desert\n4=desert\n"
        self.write(terrain, by_hand)
        self.export("ck3")
        self.assertEqual(self.text(terrain), by_hand)

    def overrides(self):
        return {name: [word for word, _ in dict(fields).get("terrain_override", [])]
                for name, fields in dict(self.script("x/map/terrain.txt"))["categories"]}

    def test_eu4(self):
        self.export("eu4")
        self.assertEqual(self.overrides(), {
            "pti": [], "marsh": ["1"], "moon_dust": ["2"], "grasslands": ["3"],
            "impassable_mountains": ["4"], "ocean": ["5"], "inland_ocean": ["6"]})
        self.assertEqual(sorted(self.files("x/history/provinces")),
                         ["1 - Ash.txt", "2 - Birch.txt", "3 - Cedar.txt"])
        texts = self.texts("x/localisation/replace/mapc_map_l_english.yml")
        self.assertEqual([texts[key] for key in ("PROV5", "PROV_ADJ1", "west")],
                         ["North Sea", "Ash", "West"])

    def test_eu4_keeps_the_modders_categories(self):
        self.write("x/map/terrain.txt", "categories = {\n\tmarsh = { defence = 1 }\n"
                   "\tocean = { terrain_override = { 1 3 99 } }\n}\n")
        self.export("eu4")
        self.assertEqual([self.overrides()[name] for name in ("marsh", "ocean")],
                         [["1"], ["3", "5"]])
        self.assertIn("defence = 1", self.text("x/map/terrain.txt"))

    def test_eu4_leaves_to_a_terrain_picture_what_the_map_does_not_state(self):
        self.write("map.json", '{"layers": [{"locations": "painted.png", '
                   '"definitions": "painted.csv"}]}')
        self.mapc("build", "map.json")
        self.write("x/map/terrain.bmp", "")
        self.export("eu4")
        self.assertEqual([word for words in self.overrides().values() for word in words], [])

    def test_imperator(self):
        self.export("imperator")
        self.assertEqual([dict(fields)["terrain"].strip('"') for _, fields
                          in self.script("x/setup/provinces/mapc_provinces.txt")],
                         ["marsh", "moon_dust", "plains", "impassable_terrain", "ocean", "ocean"])
        texts = self.texts("x/localization/english/replace/mapc_map_l_english.yml")
        self.assertEqual((texts["PROV1"], texts["west"]), ("Ash", "West"))

    def test_eu5(self):
        self.export("eu5")
        lines = self.text("x/in_game/map_data/location_templates.txt").splitlines()
        self.assertEqual((len(lines), lines[0], lines[4]), (
            6, BOM + "ash = { topography = wetlands vegetation = grasslands climate = continental "
            "raw_material = wheat }", "north_sea = { topography = ocean climate = continental }"))
        texts = self.texts("x/main_menu/localization/english/mapc_locations_l_english.yml")
        self.assertEqual(list(texts.values()),
                         ["Ash", "Birch", "Cedar", "Peak", "North Sea", "Mere"])
