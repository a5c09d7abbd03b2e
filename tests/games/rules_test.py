"""What each game would reject: small mods that break no rule, and one fault at a time."""
import random
import re

import numpy as np

from modding import Image, ModdingCase, four_way_corners, tiles

GREY = 0x010101


def bricks():
    """256 x 256 pixels in ids 1 to 128, laid so that no four meet."""
    y, x = np.mgrid[:256, :256]
    return (y // 16 * 8 + (x + y // 16 % 2 * 16) % 256 // 32 + 1) * GREY


def words(numbers):
    return " ".join(map(str, numbers))


def hoi4_row(n):
    rest = "sea;%s;ocean;0" % str(n > 8).lower() if n <= 16 else \
        "land;%s;plains;1" % str(n <= 24).lower()
    return f"{n};{n};{n};{n};{rest}\r\n"


class RulesCase(ModdingCase):
    game, picture, mod = "", "", {}

    def make(self, pixels, **changed):
        self.paint(f"mod/{self.picture}", pixels)
        for name, text in (self.mod | changed).items():
            self.write(f"mod/{name}", text)
        self.adopt(f"mod/{self.picture}")

    def export(self, *flags, to="mod", status=0):
        result = self.mapc("export", self.game, "p/map.json", "--to", to, *flags, status=status)
        return result.stdout + result.stderr

    def repaint(self, pixels):
        self.paint("p/painted.png", pixels)
        self.mapc("build", "p/map.json")

    def breaches(self, *flags):
        """The lines that name a rule, without their ends and the mod's folder."""
        found = re.findall(r"(?m)^mod/(.*) \[(?:rule|wrong|empty|corner|province|size|too)-.*\]$",
                           self.export("--verbose", *flags))
        return [line.replace(" warning:", "") for line in found]

    def check_faults(self, *faults):
        """Each is a file, a text in it, what a modder makes of that, and all that is then told."""
        self.assertNotIn("warning", self.export("--strict"))
        for name, old, new, *told in faults:
            with self.subTest(new or old):
                sound = self.mod[name]
                self.assertIn(old, sound)
                self.write(f"mod/{name}", sound.replace(old, new, 1))
                found = self.breaches()
                self.export("--strict", status=1)
                self.write(f"mod/{name}", sound)
                self.assertEqual(len(found), len(told), found)
                for line, part in zip(found, told):
                    self.assertIn(part, line)
                    self.assertNotIn("at the import", line)


TABLE, STATE, REGION = "map/definition.csv", "history/states/1.txt", "map/strategicregions/1.txt"
RULES, SUPPLY = "map/adjacency_rules.txt", "map/supplyareas/1.txt"


class Hoi4(RulesCase):
    game, picture = "hoi4", "map/provinces.bmp"
    mod = {
        TABLE: "0;0;0;0;land;false;unknown;0\r\n" + "".join(map(hoi4_row, range(1, 129))),
        "map/continent.txt": "continents = { north }\n",
        RULES: "adjacency_rule = { name = A required_provinces = { 20 } icon = 21 }\n",
        STATE: "state = { id = 1 provinces = { %s }\n history = { victory_points = { 17 5 }\n"
               "1936.1.1 = { buildings = { 18 = { bunker = 1 } } } } }\n" % words(range(17, 65)),
        "history/states/2.txt": "state = { id = 2 provinces = { %s } }" % words(range(65, 129)),
        REGION: "strategic_region = { id = 1 provinces = { %s } }\n" % words(range(1, 65)),
        "map/strategicregions/2.txt":
            "strategic_region = { id = 2 provinces = { %s } }\n" % words(range(65, 129)),
        SUPPLY: "supply_area = { id = 1 states = { 1 2 } }\n",
        "common/terrain/more.txt": "categories = { reef = { is_water = yes } heath = { } }\n",
    }

    def test_faults_of_the_definitions(self):
        self.make(bricks())
        land, last = "40;40;land;false;plains;1", hoi4_row(128)
        self.check_faults(
            (TABLE, land, "40;40;land;true;heath;1", "csv:41: province 40 is marked as coastal"),
            (TABLE, "20;land;true", "20;land;false", "csv:21: province 20 has a coast"),
            (TABLE, land, "40;40;land;false;reef;1", '"reef" is for water'),
            (TABLE, land, "40;40;land;false;moor;1", '"moor" is not defined'),
            (TABLE, land, "40;40;land;false;unknown;1", '"unknown" stands for none'),
            (TABLE, land, "40;40;land;false;plains;0", "40 is land, and has the continent 0"),
            (TABLE, land, "40;40;land;false;plains;2", "the continent 2, of 1"),
            (TABLE, land, "40;40;lund;false;plains;1", '"lund" in cell 5'),
            (TABLE, land, "40;40;land;no;plains;1", '"no" in cell 6'),
            (TABLE, land, land + ";x", "has 9 cells, and HOI4 wants 8"),
            (TABLE, "ocean;0", "lakes;1", 'is not "ocean"', "1 is sea, and has the continent 1"),
            (TABLE, "0;0;0;0;land;false;unknown;0\r\n", "", "csv:1: HOI4 wants the row of id 0"),
            (TABLE, last, last + last, "csv:130: province 128 is defined at line 129 too"),
            (TABLE, last, last + hoi4_row(130), "130 has no pixels", "and 130 follows 128"),
            (TABLE, last, last + "129;5;5;5;land;false;plains;1", "129 has the color of 5"),
            (TABLE, last, last + "129;5;5;500\r\n;9;8;7", '"500" is not', "this row has no id"),
            ("map/continent.txt", "}", "} south = { }", 'only continents here, not "south"'),
            (RULES, "20", "200", "rule A names the province 200"),
            (RULES, "name = A", "", "rule has no name"))

    def test_faults_of_states_and_regions(self):
        self.make(bricks())
        self.check_faults(
            (STATE, " 40 ", " ", "csv:41: province 40 at 224,64 is in no state"),
            (STATE, " 40 ", " 40 3 ", "1.txt:1: province 3 is sea, and is in the state 1"),
            (STATE, " 40 ", " 40 300 ", "the state 1 names the province 300"),
            (STATE, " 64 ", " 64 70 ", "province 70 is in the state 2, and in 1 too",
             "state 1 has province 17 in the strategic region 1, and 70 in 2"),
            (STATE, "17 5", "170 5 6", "1.txt:2: the state 1 names the province 170", "than two"),
            (STATE, "18 = ", "180 = ", "1.txt:3: the state 1 names the province 180"),
            (STATE, "state = {", "state = { id = 3 } state = {", "the state 3 is empty"),
            (STATE, "state = {", "state = { id = 2 } state = {", "state 2 is defined at"),
            (REGION, " 3 ", " ", "province 3 at 64,0 is in no strategic region"),
            (REGION, "id = 1", "id = 1a", "this strategic region has no number"),
            (SUPPLY, "2", "9", "the supply area 1 names the state 9"),
            (SUPPLY, "id = 1", "", "this supply area has no id"))

    def faulty_picture(self):
        pixels = bricks()
        pixels[112:128, 16:32] = 57 * GREY  # corners above and below 31,112
        pixels[200, 100] = 97 * GREY
        return pixels

    def test_what_came_with_the_import_is_told_and_stays(self):
        self.make(self.faulty_picture())
        before = self.files("mod")
        told = "\n".join(self.breaches())
        for place in ("corner at 31,111", "corner at 31,127", "pixel at 100,200"):
            self.assertRegex(told, place + r".* \(as at the import\)")
        self.assertIn("0 new", self.export())
        self.export("--strict", status=1)
        self.assertEqual(self.changed(before, "mod"), [])
        self.export(to="x")
        self.assertTrue((self.pixels(f"x/{self.picture}") == self.faulty_picture()).all())

    def test_an_import_that_kept_no_picture_spares_the_corners_of_the_mod(self):
        self.make(self.faulty_picture())
        for kept in self.folder.glob("p/kept/hoi4/*baseline*"):
            kept.unlink()
        before = self.files("mod")
        self.assertIn("map/provinces.bmp: four provinces meet at the corner at 31,111",
                      self.breaches())
        self.assertEqual(self.changed(before, "mod"), [])

    def test_what_was_mended_on_request_stays_mended(self):
        self.make(self.faulty_picture())
        self.assertIn("2 four-way corners and 1 lone pixel by changing 3", self.export("--mend"))
        mended = self.files("mod")
        self.assertNotRegex(self.export(), "corner at|pixel at")
        self.assertEqual(self.changed(mended, "mod"), [])

    def test_only_the_corners_of_edits_are_mended_and_always_alike(self):
        pixels = self.faulty_picture()
        self.make(pixels)
        chance = random.Random(15)
        for step, band in enumerate(chance.sample([4, 10, 14], 3)):
            left = chance.randrange(2, 7) * 32
            pixels[band * 16:band * 16 + 16, left + 16:left + 32] = 0xc00000 + step
            exported = self.pixels(f"mod/{self.picture}")
            self.repaint(pixels)
            self.assertIn("0 new", self.export())
            now = self.pixels(f"mod/{self.picture}")
            self.assertEqual(four_way_corners(now), 2)
            self.assertEqual(int((now != pixels).sum()), 2 * step + 2)
            rows, columns = np.nonzero(now != exported)
            self.assertEqual((set(rows // 16), set(columns // 32)), ({band}, {left // 32}))

    def test_limits_of_size(self):
        pixels = bricks()[:250]
        self.make(pixels)
        pixels[100:102, 100:104] = 0xc00000
        pixels[40, 64:70] = 18 * GREY
        self.repaint(pixels)
        told = "\n".join(self.breaches())
        self.assertRegex(told, r"province 129 \(\w+\) at 100,100 has 8 pixels, .* over 8\n")
        self.assertRegex(told, r"province 18 .* spans 38 x 16, .* 32 x 31\n")
        self.assertIn("256 x 250, and HOI4 wants multiples of 256 (as at the import)", told)

    def test_a_province_split_from_one_in_no_state_is_no_new_breach(self):
        pixels = bricks()
        self.make(pixels, **{STATE: self.mod[STATE].replace(" 40 ", " ")})
        pixels[64:80, 248:] = 0xc00000
        self.repaint(pixels)
        self.assertIn("129 at 248,64 is in no state (like its origin at", self.breaches()[-1])

    def test_a_mod_may_inherit_most_states_and_all_else(self):
        self.mod = {TABLE: self.mod[TABLE], STATE: "state = { id = 1 provinces = { 17 } }"}
        self.make(bricks())
        self.assertEqual(self.breaches("--strict"), [])

    def test_the_format_of_the_bitmap(self):
        self.make(bricks())
        data = self.files("mod")[self.picture]
        rows = np.frombuffer(data[54:], "uint8").reshape(256, -1)[::-1].tobytes()
        self.write(f"mod/{self.picture}",
                   data[:22] + (-256).to_bytes(4, "little", signed=True) + data[26:54] + rows)
        self.assertRegex("".join(self.breaches()), r"^map/provinces.bmp: .* this is top-down$")


SMALL = tiles([1, 2, 5], [3, 4, 6])
ROWS = "".join(f"{n};{n};{n};{n};p{n};x\n" for n in range(1, 7))
CSV, SETTINGS = "map_data/definition.csv", "map_data/default.map"
TITLES, TERRAIN = "common/landed_titles/a.txt", "common/province_terrain/00_province_terrain.txt"


class Ck3(RulesCase):
    game, picture = "ck3", "map_data/provinces.png"
    mod = {
        CSV: "0;0;0;0;x;x\n" + ROWS,
        SETTINGS: "sea_zones = RANGE { 5 6 }\nimpassable_mountains = LIST { 4 }\n",
        TITLES: "k_a = { d_a = { capital = c_a\n c_a = { b_a = { province = 1 }\n"
                " b_b = { province = 2 } } }\n d_b = { c_b = { b_c = { province = @c } } } }\n"
                "c_far = { landless = yes }\n@c = 3\n",
        TERRAIN: "default_land = plains default_sea = sea default_coastal_sea = sea\n1 = hills\n",
        "localization/english/a_l_english.yml": '\ufeffl_english:\n deep:0 "Deep"\n',
    }

    def test_faults(self):
        self.make(SMALL)
        self.check_faults(
            (CSV, "3;p3;x", "3", "csv:4: province 3 has 4 cells"),
            (CSV, "p5", "shoal", 'province 5 is named "shoal", which has no text'),
            (SETTINGS, "5 6", "5 60", "map:1: sea_zones = RANGE { 5 60 } does not run"),
            (SETTINGS, "{ 4 }", "{ 4 40 }", "map:2: impassable_mountains names the province 40"),
            (SETTINGS, "\n", "\nLAKES = LIST { 6 }\n", "6 is in sea_zones, and among the lakes"),
            (TITLES, "= 2", "= 5", "a.txt:3: province 5 is sea, and is in the barony b_b",
             "csv:3: province 2 at 8,0 is in no barony"),
            (TITLES, "b_b", "b_x = { province = 1 } b_b", "1 is in the barony b_x, and in b_a"),
            (TITLES, "b_b", "b_x = { } b_b", "the barony b_x has no province"),
            (TITLES, "b_b", "d_x = { } b_b", "d_x stands in c_a, whose tier is no higher"),
            (TITLES, "landless = yes", "", "the county c_far is empty"),
            (TITLES, "c_far = { landless = yes", "c_b = {",
             "the title c_b is defined at line 4 too"),
            (TITLES, "= c_a", "= c_b", "c_b, the capital of d_a, lies outside it"),
            (TITLES, "= c_a", "= b_a", "is no county"),
            (TITLES, "= c_a", "= c_z", "is not defined"),
            (TERRAIN, "hills", "hills\n1 = plains", "txt:3: province 1 has a terrain at line 2"),
            (TERRAIN, "1 =", "9 =", "names the province 9"),
            (TERRAIN, "default_sea = sea", "", "wants a default_sea"))

    def test_a_stray_color_and_a_picture_with_alpha(self):
        pixels = SMALL.copy()
        pixels[2:4, 3:6] = 0x010203
        self.make(pixels)
        Image.open(self.folder / "mod" / self.picture).convert("RGBA").save(
            self.folder / "mod" / self.picture)
        self.assertEqual(self.breaches(), [
            "map_data/provinces.png: CK3 wants an RGB PNG of 8 bits, and this has alpha, a palette"
            " or only grey",
            "map_data/provinces.png: the color 1;2;3 is no province's, and has 6 pixels, the first"
            " at 3,2 (as at the import)"])

    def test_many_of_the_import_are_summed_up_unless_they_stop_the_export(self):
        spare = "".join(f"{n};{n};{n};{n};x;x\n" for n in range(7, 17))
        self.make(SMALL, **{CSV: self.mod[CSV] + spare})
        told = self.export()
        self.assertEqual(told.count("has no pixels"), 2)
        self.assertIn("and 8 more rows without pixels, as at the import", told)
        self.assertEqual(len(self.breaches()), 10)
        self.assertEqual(self.export("--strict", status=1).count("has no pixels"), 10)


class Eu4(RulesCase):
    game, picture = "eu4", "map/provinces.bmp"
    mod = {
        TABLE: "province;red;green;blue;x;x\n" + ROWS,
        "map/default.map": "width = 24\nheight = 16\nmax_provinces = 7\nsea_starts = { 5 6 }\n",
        "map/climate.txt": "impassable = { 4 }\narid = { 1 }\n",
        "map/area.txt": "a = { color = { 9 9 9 } 1 2 }\nb = { 3 }\nunused = { }\n",
        "map/region.txt": "random_new_world_region = { }\nr = { areas = { a b } }\n",
        "map/superregion.txt": "s = { restrict_charter r }\n",
        "map/continent.txt": "c = { 1 2 3 4 }\nisland_check_provinces = { 1 }\n",
    }

    def test_faults(self):
        self.make(SMALL)
        self.check_faults(
            ("map/default.map", "= 7", "= 6", "max_provinces is 6, and the map needs at least 7"),
            ("map/default.map", "= 24", "= 25", "map:1: width is 25, and the map needs 24"),
            ("map/climate.txt", "{ 1 }", "{ 10 }", "arid names the province 10"),
            ("map/area.txt", " 2 ", " ", "province 2 at 8,0 is in no area"),
            ("map/area.txt", "{ 3 }", "{ 3 1 }", "province 1 is in the area b, and in a too"),
            ("map/region.txt", "a b", "a z", "names the area z", "the area b is in no region"),
            ("map/region.txt", "random", "q = { } random", "before all other regions"),
            ("map/superregion.txt", "\n", "t = { r }", "the region r is in the superregion t"),
            ("map/continent.txt", " 3 ", " ", "province 3 at 0,8 is in no continent"))

    def test_black(self):
        self.make(SMALL * (SMALL != GREY), **{TABLE: self.mod[TABLE].replace(";1;1;1;", ";0;0;0;")})
        self.assertEqual(self.breaches(), [
            "map/definition.csv:2: province 1 is pure black, which crashes EU4 (as at the import)"])


class Imperator(RulesCase):
    game, picture = "imperator", "map_data/provinces.png"
    mod = {
        CSV: "0;0;0;0;x;x\n" + ROWS,
        SETTINGS: 'areas = "areas.txt"\nsea_zones = LIST { 5 6 }\nwasteland = LIST { 4 6 }\n'
                  "uninhabitable = LIST { 3 }\n",
        "map_data/areas.txt": "a = { provinces = { 1 2 } }\nb = { provinces = { 3 } }\n",
        "map_data/regions.txt": "r = { color = rgb { 1 2 3 } areas = { a b } }\n",
    }

    def test_faults(self):
        self.make(SMALL)
        self.check_faults(
            (SETTINGS, "\n", "\nwrap = yes\n", 'map:2: Imperator has no setting "wrap"'),
            (SETTINGS, "{ 3 }", "{ 30 }", "uninhabitable names the province 30"),
            ("map_data/areas.txt", " 2 ", " ", "province 2 at 8,0 is in no area"),
            ("map_data/regions.txt", "{ a b }", "{ b }", "areas.txt:1: the area a is in no region"))


NAMES, SETUP, TEMPLATES = (f"in_game/map_data/{name}.txt" for name in
                           ("named_locations/a", "definitions", "location_templates"))


class Eu5(RulesCase):
    game, picture = "eu5", "in_game/map_data/locations.png"
    mod = {
        NAMES: "".join(f"p{n} = {n * GREY:x}\n" for n in range(1, 8)),
        "in_game/map_data/default.map": "sea_zones = { p5 p6 }\nnon_ownable = { p4 }\n",
        SETUP: "c = { s = { r = {\n a = { v = { p1 p2 p3 p4 } }\n b = { w = { p5 p6 } }\n} } }\n",
        TEMPLATES: "".join(f"p{n} = {{ raw_material = wool }}\n" for n in range(1, 4)),
    }

    def test_faults(self):
        self.make(SMALL)
        self.check_faults(
            (NAMES, "p7", "p1", "a.txt:7: location p1 is defined at line 1 too"),
            (NAMES, "70707", "20202", "location p7 has the color of p2"),
            (SETUP, " p2 ", " ", "a.txt:2: location p2 at 8,0 is in no province"),
            (SETUP, "p4 } }\n b = {", "} }\n b = { x = { p4 }", "b holds both sea and land"),
            (SETUP, "a = {", "a = { p7", "txt:2: p7 is no province, and stands in the area a"),
            (SETUP, "p6", "p6 p9", "the province w names the location p9"),
            (TEMPLATES, "raw_material = wool", "", "txt:1: location p1 is passable land"),
            (TEMPLATES, "p3", "p9", "a template names the location p9", "has no template"))
