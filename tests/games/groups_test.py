"""EU4's areas, regions, superregions and continents follow the map, and nothing else changes."""
import random

from modding import ModdingCase, members, tiles

MAP = tiles([1, 1, 2, 2, 3, 3, 7, 7, 7, 7], [4, 4, 5, 5, 6, 6, 7, 7, 7, 7], [8] * 10)
NAMES = ["ash", "birch", "cedar", "dell", "elm", "fir", "bay", "deep"]
FILES = {
    "definition.csv": "province;red;green;blue;x;x\r\n" + "".join(
        f"{n};{n};{n};{n};{name};x\r\n" for n, name in enumerate(NAMES, 1)),
    "default.map": "width = 80\nheight = 24\nmax_provinces = 9 # last + 1\nsea_starts = { 7 8 }\n",
    "area.txt": "# Områden\r\nwest_area = { # two\r\n  color = { 1 2 3 }\r\n  1 4\r\n}\r\n"
                "Mid_Area = { 2 5 }\r\neast_area = { 3 6 }\r\nspare_area = { }\r\n",
    "region.txt": "random_new_world_region = { }\nwood_region = {\n\tareas = { west_area Mid_Area }"
                  "\n\tmonsoon = { 00.06.01 00.09.30 }\n}\n"
                  "coast_region = { areas = { east_area } }",
    "superregion.txt": "realm = { restrict_charter wood_region coast_region }\n",
    "continent.txt": "main = { 1 2 3 4 5 }\nfar = { 6 }\nisland_check_provinces = { 1 }\n",
    "climate.txt": "arid = { 1 6 }\nimpassable = { }\nequator_y_on_province_image = 6\n",
}


class Eu4Case(ModdingCase):
    def begin(self, **others):
        """Imports the mod, with other texts for some files. None leaves one out."""
        self.start = {name: others.get(name.split(".")[0], text) for name, text in FILES.items()}
        self.paint("mod/map/provinces.bmp", MAP)
        for name, text in self.start.items():
            if text is not None:
                self.write(f"mod/map/{name}", text.encode("cp1252"))
        return self.adopt("mod/map/provinces.bmp")

    def read(self, name, folder="mod"):
        return (self.folder / folder / "map" / name).read_bytes().decode("cp1252")

    def alter(self, name, old, new):
        text = (self.folder / name).read_bytes()
        self.assertIn(old.encode(), text)
        self.write(name, text.replace(old.encode(), new.encode()))

    def edit(self, *lines):
        for line in lines:
            self.mapc("edit", *line.split(), "--map", "p/map.json")

    def add_island(self, cells=",isle,Isle"):
        pixels = MAP.copy()
        pixels[10:14, 52:56] = 0xaa0000
        self.paint("p/painted.png", pixels)
        self.write("p/painted.csv", self.text("p/painted.csv") + f"#aa0000,land,{cells}\n")
        self.mapc("build", "p/map.json")

    def export(self, *flags, to="mod", status=0):
        """Returns the warnings. A second export must change nothing."""
        run = ("export", "eu4", "p/map.json", "--to", to, *flags)
        warnings = self.mapc(*run, status=status).stderr
        before = self.files(to)
        self.mapc(*run, status=status)
        self.assertEqual(self.changed(before, to), [])
        return warnings

    def assert_changes(self, folder="mod", **changes):
        """Each of the hierarchy's files is as at the start, but for its pairs of old and new."""
        for name in ("area", "region", "superregion", "continent", "climate"):
            text = self.start[f"{name}.txt"]
            for old, new in changes.get(name, {}).items():
                self.assertIn(old, text)
                text = text.replace(old, new) if old else text + new
            self.assertEqual(self.read(f"{name}.txt", folder), text)


class Edits(Eu4Case):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.begin(), "")

    def test_with_no_edit_no_byte_changes(self):
        before = self.files("mod")
        self.assertNotIn("changed-in", self.export())
        self.assertEqual(self.changed(before, "mod"), [])
        self.export(to="x")
        self.assert_changes("x")

    def test_a_split_off_province_joins_the_groups_and_lists_of_its_origin(self):
        self.edit("split location/ash", "split location/fir")
        for folder in ("x", "mod"):
            self.export(to=folder)
            self.assert_changes(
                folder, area={"1 4\r\n": "1 4\r\n  9\r\n", "3 6": "3 6 10"},
                continent={"4 5": "4 5 9", "{ 6": "{ 6 10", "{ 1 }": "{ 1 9 }"},
                climate={"1 6": "1 6 9 10"})
        self.assertIn("max_provinces = 11 # last", self.read("default.map"))

    def test_an_island_joins_the_nearest_and_its_own_parts_follow_it(self):
        self.add_island()
        self.export()
        self.assert_changes(area={"3 6": "3 6 9"}, continent={"{ 6": "{ 6 9"},
                            climate={"1 6": "1 6 9"})
        self.alter("mod/map/area.txt", "3 6 9 }\r\nspare_area = {", "3 6 }\r\nspare_area = { 9")
        self.edit("split location/isle")
        self.assertNotIn("changed-in", self.export())
        self.assertIn("3 6 }\r\nspare_area = { 9 10 }", self.read("area.txt"))

    def test_an_island_with_an_area_of_its_own_joins_the_nearest_region(self):
        self.add_island(",isle,Isle,Atlantis")
        self.export()
        self.assert_changes(area={"": "Atlantis = {\r\n\t9\r\n}\r\n"},
                            region={"east_area": "east_area Atlantis"},
                            continent={"{ 6": "{ 6 9"}, climate={"1 6": "1 6 9"})

    def test_moves_are_followed_there_and_back(self):
        self.edit("move location/birch area/east_area", "move area/west_area region/coast_region")
        self.export()
        self.assert_changes(area={"2 5": "5", "3 6": "3 6 2"},
                            region={"west_area ": "", "east_area": "east_area west_area"})
        self.edit("move location/birch area/mid_area")
        self.export()
        self.assertIn("{ 5 2 }\r\neast_area = { 3 6 }", self.read("area.txt"))

    def test_a_move_in_the_table_is_followed(self):
        self.alter("p/painted.csv", "dell,west_area,west_area", "dell,Mid_Area,mid_area")
        self.mapc("build", "p/map.json")
        self.export()
        self.assert_changes(area={"1 4": "1", "2 5": "2 5 4"})

    def test_new_groups_are_added_at_the_end(self):
        self.edit(f"group area Glen {self.lineages()[7][1]}", "group region Vale area/mid_area")
        self.export()
        self.assertTrue(self.read("area.txt").startswith(self.start["area.txt"] + "glen = {"))
        self.assertEqual(self.read("region.txt"), self.start["region.txt"].replace(
            " Mid_Area", "") + "\nvale = {\n\tareas = {\n\t\tMid_Area\n\t}\n}")
        self.assertIn("coast_region vale }", self.read("superregion.txt"))

    def test_a_new_key_renames_a_group_where_it_stands(self):
        self.edit("rename area/west_area Occident", "rekey area/mid_area heart")
        self.export()
        self.edit("rekey area/heart core", "rekey continent/main home")
        self.alter("p/painted.csv", "wood_region", "forest")
        self.mapc("build", "p/map.json", "--retire-names")
        self.assertNotRegex(self.export(), "changed-in|empty-group")
        self.assert_changes(area={"Mid_Area": "core"}, continent={"main": "home"},
                            region={"Mid_Area": "core", "wood_region": "forest"},
                            superregion={"wood_region": "forest"})

    def test_a_key_that_the_mod_has_already_takes_the_members(self):
        self.edit("rekey area/east_area spare_area")
        self.assertIn("area east_area is left with nothing", self.export())
        self.assertIn("east_area = { }\r\nspare_area = { 3 6 }", self.read("area.txt"))
        self.assertIn("spare_area", self.read("region.txt"))

    def test_merged_provinces_leave_and_an_empty_group_stays_and_is_told(self):
        self.edit("join location/cedar location/birch", "join location/fir location/elm")
        warnings = self.export()
        for where in ("area.txt:7", "region.txt:6", "continent.txt:2"):
            self.assertRegex(warnings, where + r".* left with nothing on the map \[empty-group\]")
        self.assertNotIn("spare_area", warnings)
        self.assert_changes(area={"3 6 ": ""}, continent={"3 ": "", "6 ": ""}, climate={"1 6": "1"})
        self.assertIn("left with nothing", self.export("--strict", status=1))

    def test_a_renumbered_province_keeps_its_groups(self):
        self.edit("split location/ash", "join location/birch location/elm")
        self.export("--renumber")
        self.assertIn("1 4\r\n  2\r\n}\r\nMid_Area = { 5 }", self.read("area.txt"))
        self.assertIn("main = { 1 3 4 5 2 }", self.read("continent.txt"))

    def test_a_province_whose_area_is_cleared_leaves_it_with_a_warning(self):
        self.alter("p/painted.csv", "dell,west_area,west_area", "dell,,")
        self.mapc("build", "p/map.json")
        self.assertIn("4 leaves the area west_area", self.export())
        self.assert_changes(area={"1 4": "1"})

    def test_the_modders_move_stays_and_a_split_goes_with_it(self):
        self.alter("mod/map/area.txt", "2 5 }\r\neast_area = {", "5 }\r\neast_area = { 2")
        self.edit("split location/birch")
        self.assertEqual(self.export().count("[changed-in-mod]"), 1)
        self.assertIn("{ 5 }\r\neast_area = { 2 3 6 9 }", self.read("area.txt"))

    def test_a_later_move_of_the_origin_takes_nothing_along(self):
        self.edit("split location/birch")
        self.export()
        self.alter("mod/map/area.txt", "2 5 9 }\r\neast_area = {", "5 9 }\r\neast_area = { 2")
        self.export()
        self.assertIn("{ 5 9 }\r\neast_area = { 2 3 6 }", self.read("area.txt"))

    def test_two_moves_of_one_province_stop_the_export(self):
        self.alter("mod/map/area.txt", "2 5 }\r\neast_area = {", "5 }\r\neast_area = { 2")
        self.edit("move location/birch area/west_area")
        before = self.files("mod")
        self.assertRegex(self.export(status=1),
                         r"area.txt:7.* of 2 .* east_area in the mod, and to west")
        self.assertEqual(self.changed(before, "mod"), [])
        self.export("--force")
        self.assert_changes(area={"2 5": "5", "1 4\r\n": "1 4\r\n  2\r\n"})

    def test_a_group_that_the_modder_renamed_or_made_keeps_its_name(self):
        for name in ("area", "region"):
            self.alter(f"mod/map/{name}.txt", "east_area", "orient")
        self.alter("mod/map/area.txt", "spare_area = { }", "sea_area = { 7 }")
        self.edit("move location/birch area/east_area", "split location/bay")
        self.assertEqual(self.export("--verbose").count("[changed-in-mod]"), 1)
        self.assertIn("orient = { 3 6 2 }\r\nsea_area = { 7 9 }", self.read("area.txt"))

    def test_seeded_edits_leave_the_mod_with_the_maps_hierarchy(self):
        for seed in range(3):
            pick = random.Random(seed).choice
            for step in range(4):
                land = [keys for keys in self.lineages().values() if keys[4] == "realm"]
                one, other = pick(land), pick(land)
                self.edit(pick([f"split location/{one[0]}", f"rekey area/{one[2]} a{seed}{step}",
                                f"group region r{seed}{step} area/{one[2]}",
                                f"move location/{one[0]} area/{other[2]}" if one[2] != other[2]
                                else f"group area a{seed}{step} province/{one[1]}"]))
            self.assertNotIn("changed-in", self.export())
            self.adopt("mod/map/provinces.bmp", out=f"q{seed}")
            ours, theirs = ({n: keys[2:5] for n, keys in self.lineages(build).items()
                             if keys[4] == "realm"} for build in ("p/build", f"q{seed}/build"))
            self.assertEqual(ours, theirs)


class OddMods(Eu4Case):
    def test_a_member_of_two_groups_leaves_both_and_every_list_of_a_group_counts(self):
        warnings = self.begin(
            area="a = { 1 2 }\nb = { 2 3 }\nc = { 4 5 6 }\n",
            region="r = { areas = { a } areas = { b c } }\n", superregion="s = { r }")
        self.assertIn("2 is in a and in b", warnings)
        self.assertEqual(self.lineages()[3][3], "r")
        self.edit("move location/birch area/c", "rekey region/r q")
        self.export()
        self.assert_changes(area={"1 2": "1", "2 3": "3", "5 6": "5 6 2"},
                            region={"r =": "q ="}, superregion={" r ": " q "})

    def test_what_was_listed_before_it_was_on_the_map_goes_where_the_map_has_it(self):
        warnings = self.begin(continent="main = { 1 2 3 4 5 6 }\nold = { 9 }\n",
                              region="r = { areas = { east_area } }\nold = { areas = { glen } }\n",
                              superregion="", climate="arid = { 6 }\ntropical = { 9 }\n",
                              default="sea_starts = { 7 8 9 }\n")
        self.assertRegex(warnings, r"region.txt:2.*old lists glen.*\[unknown-member\]")
        self.add_island(",isle,Isle,glen")
        self.assertNotIn("changed-in", self.export())
        self.assertEqual(self.read("climate.txt"), "arid = { 6 9 }\ntropical = { }\n")
        self.assertEqual(self.read("default.map"), "sea_starts = { 7 8 }\n")
        self.assertEqual(self.read("continent.txt"), "main = { 1 2 3 4 5 6 9 }\nold = { }\n")
        self.assertEqual(self.read("region.txt"),
                         "r = { areas = { east_area glen } }\nold = { areas = { } }\n")

    def test_an_island_passes_over_land_that_is_in_no_area(self):
        self.begin(area="a = { 1 4 }\nb = { 2 5 }\n", region="", superregion="")
        self.add_island()
        self.edit("split location/fir")
        self.export()
        self.assertEqual(self.read("area.txt"), "a = { 1 4 }\nb = { 2 5 9 }\n")

    def test_a_region_of_provinces_is_not_understood(self):
        self.assertRegex(self.begin(region="old_region = { 1 2 }\n", superregion=""),
                         r"region.txt:1.*old_region.*\[not-understood\]")

    def test_a_file_that_the_mod_lacks_is_made_once_the_map_groups_everything(self):
        self.begin(region=None, superregion=None)
        self.edit("group region Vale area/west_area")
        self.assertIn("west_area is not put in its region", self.export())
        self.assertNotIn("map/region.txt", self.files("mod"))
        self.edit("move area/mid_area region/vale", "move area/east_area region/vale")
        self.export()
        self.assertEqual(members(self.script("mod/map/region.txt")[0][1], "areas"),
                         {"west_area", "Mid_Area", "east_area"})


class Settings(Eu4Case):
    def test_max_provinces_is_never_lowered_and_the_size_follows(self):
        self.begin(default=FILES["default.map"].replace("= 9", "= 50"))
        self.paint("p/painted.png", MAP.repeat(2, axis=0).repeat(2, axis=1))
        self.alter("p/map.json", '"wrap"', '"canvas": {"scale": 2}, "wrap"')
        self.edit("split location/ash")
        self.export()
        self.assertEqual(self.read("default.map"),
                         self.start["default.map"].replace("80", "160").replace("24", "48"))

    def test_a_new_province_passes_over_the_ids_of_a_random_new_world(self):
        self.begin(default="max_provinces = 14\nsea_starts = { 7 8 }\n"
                           "only_used_for_random = { 10 11 13 }\n")
        self.edit("split location/ash")
        self.export()
        self.assertEqual(self.read("default.map"), self.start["default.map"])
        self.edit("split location/birch", "split location/cedar")
        self.export()
        self.assertEqual(sorted(self.by_id("key"))[8:], [9, 12, 14])
        self.assertEqual(self.read("default.map"), self.start["default.map"].replace("14", "15"))
        self.assertEqual([row.split(";")[0] for row in self.read("definition.csv").split()[9:]],
                         ["9", "12", "14"])

    def test_reserved_ids_must_rise(self):
        self.begin(default="only_used_for_random = { 21 20 3 x 20 30 }\n")
        self.alter("p/map.json", "[[20, 21], [30, 30]]", "[[20, 21], [21, 30], [40], [50, 49]]")
        faults = self.mapc("build", "p/map.json", status=2).stderr
        self.assertEqual(faults.count("whole numbers from 22 to"), 2)
        self.assertIn("[first, last]", faults)

    def test_such_an_id_that_the_designer_gives_leaves_the_list(self):
        self.begin(default="sea_starts = { 7 8 }\nonly_used_for_random = { 9 10 }\n")
        self.add_island("9")
        self.assertIn("9 is now a province", self.export())
        self.assertIn("only_used_for_random = { 10 }", self.read("default.map"))
