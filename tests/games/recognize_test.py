"""An import tells which game a map is of, and says what it does not understand."""
import shutil

from modding import ModdingCase, tiles

ROWS = "1;1;1;1;Ash;x\n2;2;2;2;Birch;x\n4;4;4;4;Deep;x\n"
HEADER = "province;red;green;blue;x;x\n"
KINDS = {1: "land", 2: "land", 4: "sea"}


class Recognize(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("g/provinces.png", tiles([1, 2, 4]))

    def run_import(self, definitions, default_map, *flags, status=0):
        shutil.rmtree(self.folder / "p", ignore_errors=True)
        for name, text in (("definition.csv", definitions), ("default.map", default_map)):
            if text is not None:
                self.write(f"g/{name}", text)
        return self.mapc("import", "g/provinces.png", "--out", "p", *flags, status=status)

    def kinds(self):
        self.mapc("build", "p/map.json")
        return self.by_id("kind")

    def test_any_header_and_a_spreadsheets_first_line_will_do(self):
        for first in (";red;green;blue;x;x\n", "ID;R;G;B;Name\n", "id;r;g;b;name;x\n", "sep=;\n",
                      "sep=;\n" + HEADER):
            for title, lists in (("EU4", "sea_starts = { 4 }"), ("CK3", "sea_zones = LIST { 4 }")):
                result = self.run_import(first + ROWS, lists)
                self.assertIn(f"Imported from {title}", result.stdout, first)
                self.assertEqual((result.stderr, self.kinds()), ("", KINDS), first)

    def test_a_plain_table_may_start_with_a_title(self):
        for first in ("sep=,\n", "My provinces\n"):
            self.run_import(first + "color,id,kind\n#010101,1,land\n#020202,2,land\n"
                            "#040404,4,sea\n", None)
            self.assertEqual(self.kinds(), KINDS)

    def test_victoria_2_is_named_and_its_ids_and_seas_are_read(self):
        self.write("g/region.txt", "wood = { 1 2 }")
        self.write("g/continent.txt", "north = { provinces = { 1 2 } }")
        told = self.run_import(HEADER + ROWS, "sea_starts = { 4 }\nborder_cutoff = 900.0").stderr
        self.assertRegex(told, r"default.map:2: warning: .*Victoria 2.*region.txt.*other-game")
        self.assertEqual(self.kinds(), KINDS)

    def test_ck2_is_refused_unless_a_format_is_named(self):
        files = HEADER + ROWS, "sea_zones = { 2 4 }\nocean_region = { sea_zones = { 1 } }"
        self.assertIn("default.map:2: this is a map for Crusader Kings II",
                      self.run_import(*files, status=2).stderr)
        self.assertFalse((self.folder / "p").exists())
        told = self.run_import(*files, "--format", "ck3").stderr
        self.assertIn("warning: this is a map for Crusader Kings II", told)
        self.assertIn("default.map:1: warning: this is neither a LIST nor a RANGE", told)

    def test_victoria_3_is_refused_but_its_picture_will_do(self):
        files = None, "sea_starts = { x040404 }"
        self.assertIn("Victoria 3", self.run_import(*files, status=2).stderr)
        self.write("g/state_regions/00.txt", 'STATE_ASH = { id = 1 provinces = { "x010101" } }')
        self.assertIn("Victoria 3", self.run_import(None, "wrap_x = no", status=2).stderr)
        self.assertEqual(self.run_import(*files, "--format", "picture").stderr, "")

    def test_a_list_that_the_game_is_not_known_to_have_is_told_once(self):
        told = self.run_import(ROWS, "sea_zones = LIST { 4 }\ntree = { 1 2 }\n"
                               "swamps = LIST { 1 }\nswamps = LIST { 2 }").stderr
        self.assertIn("default.map:3: warning: mapc knows no list swamps in CK3", told)
        self.assertEqual(told.count("warning"), 1)

    def test_a_default_map_that_is_not_read_is_told(self):
        self.assertIn("default.map: warning: this is not read, since the map was taken for the "
                      "picture alone", self.run_import(None, "oceans = { 4 }").stderr)

    def test_ids_under_the_title_of_a_parent_are_told(self):
        self.assertIn("are read as parents, not as ids",
                      self.run_import((HEADER + ROWS).replace(";", ","), None).stderr)
