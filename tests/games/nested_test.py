"""EU5's definitions.txt, edited in place."""
from modding import ModdingCase, tiles

MAP = tiles([1, 1, 2, 2, 6, 6, 7], [3, 3, 4, 4, 6, 6, 7], [5, 5, 8, 9, 6, 6, 7])
FOLDER = "mod/in_game/map_data"
SETUP = f"{FOLDER}/definitions.txt"
NAMES = "ash birch elm fir yew deep shoal mere tarn".split()
TEXT = """\ufeff# The world
west = {
\tisles = {
\t\twood_region = {
\t\t\tgrove = {
\t\t\t\t# The oldest
\t\t\t\tash_province = { birch ash oldtown } # two
\t\t\t\tElm_province = { elm }
\t\t\t\tspare_province = { }
\t\t\t}
\t\t\theath = {
\t\t\t\tfir_province = { fir yew mere }
\t\t\t}
\t\t}
\t\twet_region = {
\t\t\tsound = {
\t\t\t\tdeep_province = { deep shoal }
\t\t\t}
\t\t\tpools = {
\t\t\t\ttarn_province = { tarn }
\t\t\t}
\t\t}
\t}
}"""


class Setup(ModdingCase):
    def make(self, text=TEXT, seas="deep shoal"):
        self.paint(f"{FOLDER}/locations.png", MAP)
        self.write(f"{FOLDER}/named_locations/a.txt", "oldtown = ff00ff\n" + "".join(
            f"{name} = {n * 0x010101:06x}\n" for n, name in enumerate(NAMES, 1)))
        self.write(f"{FOLDER}/default.map",
                   f"wrap_x = no\nsea_zones = {{ {seas} }}\nlakes = {{ mere tarn }}\n")
        if text:
            self.write(SETUP, text)
        self.mapc("import", f"{FOLDER}/locations.png", "--out", "p")
        self.mapc("build", "p/map.json")
        self.before = self.files("mod")

    def follow(self, *lines):
        """Edits and exports. A second export must change nothing."""
        for line in lines:
            self.mapc("edit", *line.split(), "--map", "p/map.json")
        self.warnings = self.mapc("export", "eu5", "p/map.json", "--to", "mod").stderr
        after = self.files("mod")
        self.assertNotIn("changed-in",
                         self.mapc("export", "eu5", "p/map.json", "--to", "mod").stderr)
        self.assertEqual(self.changed(after, "mod"), [])
        return self.text(SETUP) if (self.folder / SETUP).exists() else None

    def add_island(self, row):
        pixels = self.pixels("p/painted.png")
        pixels[2:6, 35:39] = 0xaa0000
        self.paint("p/painted.png", pixels)
        self.write("p/painted.csv", self.text("p/painted.csv") + f"#aa0000,{row}\n")
        self.mapc("build", "p/map.json")

    def test_with_no_edit_no_byte_changes(self):
        self.make()
        project = self.files("p")
        self.follow()
        self.assertEqual(self.changed(self.before, "mod") + self.changed(project, "p"), [])
        self.mapc("export", "eu5", "p/map.json", "--to", "x")
        self.assertEqual(self.text(SETUP.replace("mod", "x")), TEXT)

    def test_new_locations_join_their_origins_and_merged_ones_go(self):
        self.make()
        self.add_island("land,,holm")
        self.assertEqual(
            self.follow("split location/mere --key pond", "join location/elm location/ash"),
            TEXT.replace("oldtown", "oldtown holm").replace("mere", "mere pond").replace(
                "{ elm }", "{ }"))
        self.assertIn("the province Elm_province is left with nothing", self.warnings)

    def test_a_province_moves_whole_into_a_new_area_which_gets_its_name(self):
        self.make()
        block = "\t\t\t\t# The oldest\n\t\t\t\tash_province = { birch ash oldtown } # two\n"
        self.assertEqual(
            self.follow("group area Vale ash_province", "rekey location/birch beech",
                        "rekey area/sound firth"),
            TEXT.replace(block, "").replace("\t\t}\n\t\twet", (
                f"\t\t\tvale = {{\n{block}\t\t\t}}\n\t\t}}\n\t\twet")).replace(
                    "birch", "beech").replace("sound", "firth"))
        self.assertIn(' vale:0 "Vale"\n',
                      self.text("mod/main_menu/localization/english/mapc_areas_l_english.yml"))

    def test_wasteland_stays_in_its_province(self):
        self.make()
        self.assertEqual(self.follow("kind location/ash impassable"), TEXT)

    def areas(self):
        """Each location's area, with its region."""
        [(_, [(_, regions)])] = self.script(SETUP)
        return {name: (area, region) for region, areas in regions for area, provinces in areas
                for _, names in provinces for name, _ in names}

    def test_a_location_that_moves_far_gets_a_province_there(self):
        self.make(TEXT.replace("Elm_province = { elm }", "").replace("fir yew", "fir").replace(
            "pools = {", "far = { far_province = { yew elm } }\n\t\t\tpools = {"))
        self.follow("move location/birch area/far")
        self.assertEqual(self.areas()["birch"], ("far", "wet_region"))

    def test_an_area_never_gets_sea_beside_other_kinds(self):
        self.make()
        self.follow("kind location/mere sea", "kind location/shoal lake")
        areas = self.areas()
        self.assertEqual([areas[name] for name in ("deep", "shoal", "fir")], [
            ("sound", "wet_region"), ("sound_lake", "wet_region"), ("heath", "wood_region")])
        self.assertEqual([name for name in areas if areas[name] == areas["mere"]], ["mere"])

    def test_the_first_sea_gets_an_area_in_the_nearest_region(self):
        self.make(seas="")
        self.add_island("sea,,gulf")
        self.follow()
        areas = self.areas()
        self.assertEqual([name for name in areas if areas[name] == areas["gulf"]], ["gulf"])
        self.assertEqual(areas["gulf"][1], "wet_region")

    def test_a_location_that_moves_to_an_island_takes_it_as_its_province(self):
        self.make()
        self.add_island("land,,holm")
        self.follow()
        province = self.places()["location"]["holm"]["parent"]
        self.follow(f"move location/birch province/{province}")
        self.assertIn(f"{province} = {{\n\t\t\t\t\tbirch\n", self.text(SETUP))
        self.assertEqual(self.areas()["birch"], ("grove", "wood_region"))

    def test_a_group_that_the_modder_deleted_is_not_put_back_unasked(self):
        self.make()
        own = TEXT.replace("Elm_province = { elm }", "")
        self.write(SETUP, own)
        self.mapc("edit", "move", "location/ash", "elm_province", "--map", "p/map.json")
        self.assertIn("which was taken out of its area in the mod",
                      self.mapc("export", "eu5", "p/map.json", "--to", "mod", status=2).stderr)
        self.assertEqual(self.text(SETUP), own)
        self.mapc("export", "eu5", "p/map.json", "--to", "mod", "--force")
        self.assertEqual(self.areas()["ash"], ("grove", "wood_region"))

    def test_a_mod_without_the_file_gets_none_but_another_folder_does(self):
        self.make(None)
        self.assertIsNone(self.follow("split location/ash --key alder"))
        self.assertIn("alder is put in no province", self.warnings)
        self.mapc("export", "eu5", "p/map.json", "--to", "x")
        self.assertIn("alder", self.text(SETUP.replace("mod", "x")))
