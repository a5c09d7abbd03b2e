"""Locators, ports, buildings, unit stacks and EU4's positions follow the map."""
import re

import numpy as np

from modding import ModdingCase, tiles

# 1 and 3 lie inland, 2 and 4 on the seas 5 and 6. The picture is 56 x 32.
MAP = tiles(*[[1, 1, 1, 2, 2, 5, 5]] * 2, *[[3, 3, 3, 4, 4, 6, 6]] * 2)
NEW = 0xaa0000
PICTURES = {"eu5": "in_game/map_data/locations.png", "ck3": "map_data/provinces.png",
            "imperator": "map_data/provinces.png", "hoi4": "map/provinces.bmp",
            "eu4": "map/provinces.bmp"}
NAMED_ROWS = "".join(f"{n};{n};{n};{n};p{n};x\n" for n in range(1, 7))
OBJECTS = "gfx/map/map_object_data"
BUILDINGS, STACKS, WEATHER = (f"map/{name}.txt" for name in
                              ("buildings", "unitstacks", "weatherpositions"))
PORTS = "in_game/map_data/ports.csv"


def painted(*boxes, base=MAP):
    """Each box is a color, and its left, top, right and bottom."""
    pixels = base.copy()
    for color, x0, y0, x1, y1 in boxes:
        pixels[y0:y1, x0:x1] = color
    return pixels


def locator(name, *points):
    return (f'\ufeffgame_object_locator = {{\r\n  name = "{name}"\r\n  instances = {{\r\n'
            + "".join(instance(*point) for point in points) + "  }\r\n}")


def instance(word, x, y, comment=""):
    return (f"    {{{comment}\r\n      id = {word}\r\n      position = {{ {x} 0.5 {y} }}\r\n"
            "      scale = { 2 2 2 }\r\n    }\r\n")


class Positions(ModdingCase):
    game = ""
    picture = MAP
    mod: dict[str, str] = {}

    def setUp(self):
        super().setUp()
        if self.mod:
            self.paint(f"mod/{PICTURES[self.game]}", self.picture)
            for name, text in self.mod.items():
                self.write(f"mod/{name}", text)
            self.adopt(f"mod/{PICTURES[self.game]}")

    def export(self, *flags, to="mod", status=0):
        return self.mapc("export", self.game, "p/map.json", "--to", to, *flags, status=status)

    def follow(self, *flags):
        """Exports, sees that a second export changes nothing, and returns the first."""
        result = self.export(*flags)
        files = self.files("mod")
        self.export(*flags)
        self.assertEqual(self.changed(files, "mod"), [])
        return result

    def edit(self, *lines):
        for line in lines:
            self.mapc("edit", *line.split(), "--map", "p/map.json")

    def key(self, number):
        return "location/" + self.by_id("key")[number]

    def repaint(self, *boxes):
        self.paint("p/painted.png", painted(*boxes, base=self.picture))
        self.mapc("build", "p/map.json")

    def assert_file(self, name, *changes, more=""):
        """It is as at the import, but for these pairs of old and new text, and more at its end."""
        text = self.mod[name]
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.maxDiff = None
        self.assertEqual(self.text(f"mod/{name}"), text + more)

    def assert_untouched(self):
        before = self.files("mod")
        self.export()
        self.assertEqual(self.changed(before, "mod"), [])


class Locators(Positions):
    game = "ck3"
    TOWNS, FIGHTS, WONDERS = (f"{OBJECTS}/{name}.txt" for name in ("a", "b", "c"))
    mod = {
        "map_data/definition.csv": "0;0;0;0;x;x\n" + NAMED_ROWS,
        "map_data/default.map": "sea_zones = LIST { 5 6 }\n",
        # That of 3 lies in 1, and 7 is left from the game's own map.
        TOWNS: locator("Buildings", (1, "3.25", "28.75", " # Åby"), (2, "30.0", "20.0"),
                       (3, "9.0", "20.0"), (4, "30.0", "5.0")),
        FIGHTS: locator("combat", (0, 0, -3), (1, 20, 20), (5, 50, 20), (7, 999, 999)),
        WONDERS: locator("wonders", (1, 4, 20), (4, 30, 5)),
    }

    def test_with_no_edit_what_is_odd_stays_until_it_is_mended(self):
        self.assert_untouched()
        self.export(to="x")
        self.assertEqual(self.text(f"x/{self.TOWNS}"), self.mod[self.TOWNS])
        self.follow("--mend")
        self.assert_file(self.TOWNS, ("9.0 0.5 20.0", "11.0 0.5 9.0"))
        self.assertEqual(re.findall(r"id = (\d+)", self.text(f"mod/{self.FIGHTS}")),
                         list("01572346"))
        self.assert_file(self.WONDERS)

    def test_a_split_moves_one_row_and_adds_one_in_the_same_layout(self):
        self.repaint((NEW, 0, 0, 8, 16))
        result = self.follow()
        self.assert_file(self.TOWNS, ("3.25 0.5 28.75", "15.00 0.5 25.00"),
                         ("  }\r\n}", instance(7, "3.00", "25.00") + "  }\r\n}"))
        self.assert_file(self.FIGHTS, ("999 0.5 999", "5 0.5 22"))
        self.assert_file(self.WONDERS, ("4 0.5 20", "19 0.5 25"))
        self.assertIn("Positions: 1 added, 3 changed, 0 removed.", result.stdout)
        self.assertRegex(result.stderr, r"siege_locators\.txt.*\[left-for-person\]")
        self.assertNotIn(f"{OBJECTS}/siege_locators.txt", self.files("mod"))

    def test_a_split_sea_has_a_town_if_its_origin_has_one(self):
        self.write(f"mod/{self.TOWNS}", locator("buildings", (5, 50, 20)))
        self.repaint((NEW, 40, 0, 56, 6), (NEW + 1, 40, 26, 56, 32))
        self.follow()
        self.assertEqual(re.findall(r"id = (\d+)", self.text(f"mod/{self.TOWNS}")),
                         ["5", *(str(n) for n, color in self.by_id("color").items()
                                 if color == "#aa0000")])

    def test_rows_that_the_modder_wrote_or_moved_stay(self):
        self.repaint((NEW, 0, 0, 8, 16))
        own = locator("buildings", (7, 1, 17), (1, 12, 17), (2, 50, 5))
        self.write(f"mod/{self.TOWNS}", own)
        self.follow()
        self.assertEqual(self.text(f"mod/{self.TOWNS}"), own)
        self.write(f"mod/{self.TOWNS}", own := own.replace("12 0.5", "2 0.5"))
        self.assert_untouched()

    def test_rows_follow_a_picture_that_was_put_in_the_mod_too(self):
        self.repaint((NEW, 0, 0, 8, 16))
        self.paint(f"mod/{PICTURES['ck3']}", painted((NEW, 0, 0, 8, 16)))
        self.follow()
        self.assert_file(self.WONDERS, ("4 0.5 20", "19 0.5 25"))

    def test_rows_go_with_their_province_or_its_kind_and_come_back(self):
        wasted = self.key(2)
        self.edit(f"join {self.key(4)} {self.key(3)}", f"kind {wasted} impassable")
        self.follow()
        self.assert_file(self.TOWNS, (instance(4, "30.0", "5.0"), ""),
                         (instance(2, "30.0", "20.0"), ""))
        self.assert_file(self.WONDERS, (instance(4, 30, 5), ""))
        self.edit(f"kind {wasted} land")
        self.follow()
        self.assertEqual(re.findall(r"id = (\d+)", self.text(f"mod/{self.TOWNS}")), list("132"))

    def test_what_cannot_be_read_is_told_and_left(self):
        self.write(f"mod/{self.TOWNS}", broken := self.mod[self.TOWNS][:-1])
        self.write(f"mod/{self.WONDERS}", odd := locator("wonders", (1, "@x", 20)))
        self.repaint((NEW, 0, 0, 8, 16))
        said = self.export().stderr
        self.assertRegex(said, r"a\.txt:1: .*never closed.*\[not-understood\]")
        self.assertRegex(said, r"c\.txt:4: .*not of the form.*\[not-understood\]")
        self.assertEqual([self.text(f"mod/{name}") for name in (self.TOWNS, self.WONDERS)],
                         [broken, odd])


class Eu5Ports(Positions):
    game = "eu5"
    DOCKS = "in_game/gfx/map/map_objects/docks.txt"
    QUAYS = "in_game/map_data/generated_locators_port.txt"
    mod = {
        "in_game/map_data/named_locations/a.txt": "".join(
            f"p{n} = {n:02}{n:02}{n:02}\n" for n in range(1, 7)),
        "in_game/map_data/default.map": 'setup = "definitions.txt"\nsea_zones = { p5 p6 }\n',
        PORTS: "LandProvince;SeaZone;x;y;\np2;p5;41;29;x # Bro\np4;p6;40;3;x",
        DOCKS: locator("dock", ("p2", 30, 20), ("p4", 30, 5)),
        QUAYS: locator("port", ("p4", 41, 3)),
    }

    def test_a_retired_last_row_leaves_no_line_end_and_its_sea_keeps_a_port(self):
        self.edit("join location/p4 location/p2", "rekey location/p2 bro")
        self.follow()
        self.assert_file(PORTS, ("p2;", "bro;"), ("p4;p6;40;3;x", "bro;p6;40;15;x"))
        self.assert_file(self.DOCKS, (instance("p4", 30, 5), ""), ("p2", "bro"))
        self.assert_file(self.QUAYS, (instance("p4", 41, 3), ""))

    def test_a_port_follows_a_sea_that_is_split_and_merged(self):
        self.repaint((NEW, 40, 0, 56, 6))
        self.follow()
        new = self.by_id("key")[7]
        self.assert_file(PORTS, ("p2;p5", f"p2;{new}"), more="\np2;p5;40;25;x")
        self.edit(f"join location/{new} location/p5")
        self.follow()
        self.assert_file(PORTS, ("p2;p5;41;29;x # Bro\n", ""), more="\np2;p5;40;25;x")

    def test_a_coast_that_moves_takes_its_port_along(self):
        self.repaint((0x050505, 20, 0, 40, 4), (0x040404, 24, 4, 40, 6), (0x040404, 34, 4, 40, 16),
                     (0x040404, 40, 16, 44, 32))
        self.follow()
        rows = self.text(f"mod/{PORTS}").split("\n")[1:]
        self.assertEqual(rows, ["p4;p6;44;3;x", "p1;p5;20;28;x"])
        self.assert_file(self.DOCKS, (instance("p2", 30, 20), ""),
                         ("  }\r\n}", instance("p1", 19, 28) + "  }\r\n}"))

    def test_a_sea_without_a_port_is_told_and_mended_only_on_request(self):
        self.write(f"mod/{PORTS}", short := self.mod[PORTS].rpartition("\n")[0])
        self.assertRegex(self.export().stderr, r"sea zone p6 .*\[rule-positions\]")
        self.assertEqual(self.text(f"mod/{PORTS}"), short)
        self.assertNotIn("rule-positions", self.follow("--mend").stderr)
        self.export(to="x")
        self.assertEqual(self.text(f"x/{PORTS}"), self.mod[PORTS])

    def test_a_byte_order_mark_and_a_last_line_end_are_told_and_stay(self):
        self.write(f"mod/{PORTS}", f"\ufeff{self.mod[PORTS]}\n")
        self.assertRegex(self.export("--strict", status=1).stderr,
                         r"byte order mark.*\n.*ends with a line end")
        self.assert_untouched()


class ImperatorPorts(Positions):
    game = "imperator"
    TABLE, QUAYS = "map_data/ports.csv", f"{OBJECTS}/port_locators.txt"
    mod = {
        "map_data/definition.csv": "0;0;0;0;x;x\n" + NAMED_ROWS,
        "map_data/default.map": 'areas = "areas.txt"\nsea_zones = LIST { 5 6 }\n',
        TABLE: "land,sea,x,y,\r\n2, 5, 41.25, 29.75,\r\n4,6,near,by,\r\n",
        QUAYS: locator("port", (2, 41, 29)),
    }

    def test_a_port_that_is_left_off_another_coast_moves(self):
        self.repaint((NEW, 24, 0, 40, 7), (0x020202, 24, 7, 40, 16))
        self.assertRegex(self.follow().stderr, r"ports\.csv:3: .*\[not-understood\]")
        self.assert_file(self.TABLE, ("41.25, 29.75", "40.50, 24.50"),
                         more="7, 5, 40.50, 28.50,\r\n")
        self.assert_file(self.QUAYS, ("41 0.5 29", "40 0.5 23"),
                         ("  }\r\n}", instance(7, 40, 28) + "  }\r\n}"))


def eu4_block(number, *points):
    return (f"{number}={{\n\tposition={{\n\t\t{' '.join(points)} \n\t}}\n"
            "\trotation={ 0.0 0.5 }\n}\n")


class Eu4(Positions):
    game = "eu4"
    FILE = "map/spots.txt"
    ONE = eu4_block(1, "3.0 20.0", "12.0 20.0", "12.0 24.0", "13.0 24.0", "0.0 0.0")
    mod = {
        "map/definition.csv": "province;red;green;blue;x;x\n" + NAMED_ROWS + "7;7;7;7;p7;x\n",
        "map/default.map": 'width = 56\npositions = "spots.txt"\nsea_starts = { 5 6 }\n',
        FILE: "#Ash\n" + ONE + eu4_block(4, "30.0 5.0", "31.0 5.0", "32.0 5.0", "41.0 5.0"),
    }
    picture = painted((0x070707, 52, 0, 56, 32))

    def test_only_the_points_that_are_put_outside_move(self):
        self.repaint((NEW, 0, 0, 8, 16))
        self.follow()
        self.assert_file(self.FILE, ("3.0 20.0", "19.0 25.0"), more=eu4_block(
            8, "5.0 25.0", "2.0 24.0", "3.0 25.0", "3.0 28.0", "5.0 22.0"))

    def test_a_new_coast_draws_the_port_and_a_lost_one_sends_it_ashore(self):
        self.repaint((0x050505, 20, 0, 40, 2), (0x070707, 40, 14, 48, 32))
        self.follow()
        self.assert_file(self.FILE, ("13.0 24.0", "20.0 30.0"), ("41.0 5.0", "35.0 9.0"))


class Hoi4(Positions):
    game = "hoi4"
    picture = np.hstack([MAP, np.full((32, 8), 0x070707)])
    mod = {
        "map/definition.csv": "0;0;0;0;land;false;unknown;0\n" + "".join(
            f"{n};{n};{n};{n};{cells}\n" for n, cells in enumerate(
                ["land;false;plains;1", "land;true;plains;1"] * 2 + ["sea;true;ocean;0"] * 2
                + ["lake;false;lakes;0"], 1)),
        "map/continent.txt": "continents = { mu }\n",
        "history/states/1.txt": "state = { id = 1 provinces = { 1 2 } }\n",
        "history/states/2.txt": "state = { id = 2 provinces = { 3 4 } }\n",
        "map/strategicregions/1.txt": "strategic_region = { id = 1 provinces = { 1 2 3 4 } }\n",
        "map/strategicregions/2.txt": "strategic_region = { id = 2 provinces = { 5 6 7 } }\n",
        BUILDINGS: ("1;air_base;30.00;10.10;20.00;1.00;0\n1;bunker;3.00;10.20;20.00;2.00;0\n"
                    "1;bunker;30.00;10.30;22.00;3.00;0\n1;naval_base;39.00;9.60;30.00;1.57;5\n"
                    "1;floating_harbor;42.00;9.50;30.00;0.10;2\n1;dam_spawn;31.00;9.9;21.00;0;0\n"
                    "2;air_base;3.00;10.40;5.00;4.00;0\n2;bunker;4.00;10.50;5.00;5.00;0\n"
                    "2;bunker;30.00;10.60;5.00;6.00;0\n2;naval_base;39.00;9.70;5.00;1.57;6"),
        STACKS: ("1;0;3.0;10.2;20.0;0.0;0.3\n2;0;30.0;10.3;20.0;0.0;0.4\n"
                 "4;0;30.0;10.3;5.0;0.0;0.4\n2;19;41.0;9.5;30.0;0.0;0.5\n"),
        WEATHER: "1;20.00;10.00;20.00;small\n2;50.00;9.50;20.00;big\n",
    }

    def test_a_split_leaves_a_bunker_where_it_is_and_gives_the_other_part_one(self):
        self.assert_untouched()
        self.repaint((NEW, 0, 0, 8, 16))
        self.follow()
        self.assert_file(BUILDINGS, more="\n1;bunker;19.00;10.60;25.00;6.00;0")
        self.assert_file(STACKS, ("1;0;3.0;10.2;20.0", "1;0;15.0;10.2;25.0"),
                         more="8;0;3.0;10.2;25.0;0.0;0.3\n")
        self.assert_file(WEATHER)

    def test_a_merged_province_has_one_bunker_and_takes_the_port(self):
        self.edit(f"join {self.key(4)} {self.key(3)}", f"join {self.key(5)} {self.key(6)}")
        self.follow()
        self.assert_file(BUILDINGS, ("2;bunker;30.00;10.60;5.00;6.00;0\n", ""),
                         ("1.57;5", "1.57;6"),
                         more="\n2;floating_harbor;40.50;9.50;7.50;-1.57;3")

    def test_a_harbor_leaves_water_that_has_become_a_lake(self):
        self.repaint((0x070707, 40, 0, 60, 5))
        self.follow()
        self.assertNotIn("floating_harbor;42.00;9.50;30.00", self.text(f"mod/{BUILDINGS}"))
        self.assertIn("1;floating_harbor;40.50;", self.text(f"mod/{BUILDINGS}"))

    def test_the_state_column_follows_and_each_state_keeps_one_air_base(self):
        self.edit(f"move {self.key(2)} area/state_2")
        self.follow()
        self.assert_file(BUILDINGS, ("1;bunker;30", "2;bunker;30"), ("1;naval", "2;naval"),
                         ("1;float", "2;float"), ("1;dam", "2;dam"),
                         ("30.00;10.10;20.00", "17.00;10.10;25.00"))

    def test_a_new_state_gets_the_types_that_the_mod_has(self):
        self.edit(f"group province Cove {self.key(2)} --key cove", "group area Firth province/cove")
        self.follow()
        self.assert_file(BUILDINGS, ("1;bunker;30", "3;bunker;30"), ("1;naval", "3;naval"),
                         ("1;float", "3;float"), ("1;dam", "3;dam"), ("1;air", "3;air"),
                         more="\n1;air_base;17.00;10.40;25.00;4.00;0")

    def test_a_province_that_is_moved_in_the_mod_is_followed_once_the_map_agrees(self):
        self.write("mod/history/states/1.txt", "state = { id = 1 provinces = { 2 } }\n")
        self.write("mod/history/states/2.txt", "state = { id = 2 provinces = { 1 3 4 } }\n")
        self.assert_untouched()
        self.edit(f"move {self.key(1)} area/state_2")
        self.follow()
        self.assert_file(BUILDINGS, ("1;bunker;3.", "2;bunker;3."))

    def test_a_naval_base_that_misses_its_coast_is_told_and_mended_on_request(self):
        self.write(f"mod/{BUILDINGS}", self.mod[BUILDINGS].replace("39.00;9.70", "41.00;9.70")
                   + "\n\n# a note\n2;bunker;1,5;10;2,5;0;0")
        said = self.export().stderr
        self.assertRegex(said, r"province 4 is coastal, .*\[rule-positions\]")
        self.assertRegex(said, r"buildings\.txt:13: .*\[not-understood\]")
        self.assertNotIn("rule-positions", self.follow("--mend").stderr)
        self.assertEqual(re.findall("2;naval.*", self.text(f"mod/{BUILDINGS}")),
                         ["2;naval_base;39.50;9.70;5.50;1.57;6"])
