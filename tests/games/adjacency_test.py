"""adjacencies.csv on the way in, on the way out, and under each game's rules."""
import json
import random
import re

import numpy as np
from modding import ModdingCase, tiles

# 1 to 5 are land and 6 to 8 sea. 1 and 2 lie west of the sound 6, and 3 and 4 east of it.
MAP = tiles([7, 7, 7, 7, 7, 7, 7, 7], [1, 1, 1, 6, 3, 3, 7, 5], [2, 2, 2, 6, 4, 4, 7, 5],
            [8, 8, 8, 8, 8, 8, 8, 8])
HEADER = "From;To;Type;Through;start_x;start_y;stop_x;stop_y;Comment\n"
END = "-1;-1;;-1;-1;-1;-1;-1;\n"
HOI4_HEADER = HEADER.replace("Comment", "adjacency_rule_name;Comment")
HOI4_END = "-1;-1;;-1;-1;-1;-1;-1;-1\n"
NOWHERE = "-1;-1;-1;-1"
FERRY = f"1;3;sea;6;{NOWHERE};Ferry\n"
SEEDS = (13, 28, 53, 102, 130, 3)
SETTINGS = {
    "ck3": "sea_zones = LIST { 6 7 8 }\n", "hoi4": "",
    "imperator": 'areas = "areas.txt"\nregions = "regions.txt"\nports = "ports.csv"\n'
                 "sea_zones = LIST { 6 7 8 }\n",
    "eu4": "width = 64\nheight = 32\nmax_provinces = 9\nsea_starts = { 6 7 8 }\n",
    "eu5": 'setup = "definitions.txt"\nwrap_x = no\nsea_zones = { p6 p7 p8 }\n'}


class AdjacencyCase(ModdingCase):
    def start(self, game, rows, pixels=MAP):
        """Imports a mod with these rows, or without the file, and returns the warnings on it."""
        self.game = game
        top = {"hoi4": "map", "eu4": "map", "eu5": "in_game/map_data"}.get(game, "map_data")
        picture = {"hoi4": "provinces.bmp", "eu4": "provinces.bmp",
                   "eu5": "locations.png"}.get(game, "provinces.png")
        self.file = f"{top}/adjacencies.csv"
        self.paint(f"mod/{top}/{picture}", pixels)
        self.write(f"mod/{top}/default.map", SETTINGS[game])
        ids = range(1, 9)
        if game == "eu5":
            self.write(f"mod/{top}/named_locations/a.txt",
                       "".join(f"p{n} = {n * 0x010101:06x}\n" for n in ids))
            self.write(f"mod/{top}/definitions.txt", "w = { s = { r = { a = { b = "
                       "{ p1 p2 p3 p4 p5 } } c = { d = { p6 p7 p8 } } } } }")
        elif game == "hoi4":
            self.write(f"mod/{top}/continent.txt", "continents = { north }")
            self.write(f"mod/{top}/definition.csv", "0;0;0;0;land;false;unknown;0\n" + "".join(
                f"{n};{n};{n};{n};{'land;true;plains;1' if n < 6 else 'sea;true;ocean;0'}\n"
                for n in ids))
        else:
            self.write(f"mod/{top}/definition.csv", "0;0;0;0;x;x\n" + "".join(
                f"{n};{n};{n};{n};p{n};x\n" for n in ids))
        if rows is not None:
            self.write(f"mod/{self.file}", rows)
        told = self.adopt(f"mod/{top}/{picture}", "--format", game, "--wrap", "no")
        self.keys = self.by_id("key")
        return self.about_file(told)

    def about_file(self, told):
        return re.findall(r"adjacencies\.csv:(.*)", told)

    def edit(self, *lines):
        """In a line, $3 stands for the key of 3."""
        for line in lines:
            words = re.sub(r"\$(\d+)", lambda found: self.keys[int(found[1])], line).split()
            self.mapc("edit", *words, "--map", "p/map.json")
        self.keys |= self.by_id("key")

    def repaint(self, pixels):
        self.paint("p/painted.png", pixels)
        self.mapc("build", "p/map.json")
        self.keys |= self.by_id("key")

    def set_straits(self, *straits):
        settings = json.loads(self.text("p/map.json"))
        settings["straits"]["add"] = [
            dict(zip(("from", "to", "through"), map(self.keys.get, ids))) for ids in straits]
        self.write("p/map.json", json.dumps(settings))
        self.mapc("build", "p/map.json")

    def export(self, *flags, to="mod", status=0):
        return self.mapc("export", self.game, "p/map.json", "--to", to, *flags,
                         status=status).stderr

    def assert_exports(self, rows):
        """Also a second time. Returns the warnings of the first."""
        told = self.export()
        self.assertEqual(self.text(f"mod/{self.file}"), rows)
        self.assertNotRegex(self.export(), r"adjacency of .* was changed")
        self.assertEqual(self.text(f"mod/{self.file}"), rows)
        return self.about_file(told)

    def assert_told(self, told, *wanted):
        self.assertEqual(len(told), len(wanted), told)
        for line, pattern in zip(told, wanted):
            self.assertRegex(line, pattern)


class Import(AdjacencyCase):
    def ways(self):
        ids = {key: str(number) for number, key in self.keys.items()}
        ways = {(" ".join(sorted((ids[way["from"]], ids[way["to"]]))), way.get("type", "strait"))
                for way in json.loads(self.text("p/build/hierarchy.json"))["straits"]}
        for place in self.places()["location"].values():
            ways |= {(" ".join(sorted((ids[place["key"]], ids[other]))), link)
                     for other, link in zip(place["neighbors"], place["links"])
                     if link in ("closed", "river")}
        return dict(ways)

    def test_each_type_comes_into_the_map_and_goes_back_unchanged(self):
        rows = HEADER + "".join(f"{row};{NOWHERE};\n" for row in (
            "1;3;SEA;6", "1;2;river;-1", "2;4;land;6", "7;8;canal;5", "3;5;lake;7")) + END
        pixels = MAP.copy()
        pixels[16:24, 48:56] = 0x050505
        self.assert_told(self.start("eu4", rows, pixels))
        self.assertEqual(self.ways(), {"1 3": "strait", "1 2": "river", "2 4": "bridge",
                                       "7 8": "canal", "3 5": "strait"})
        self.assert_told(self.assert_exports(rows))

    def test_an_impassable_row_closes_its_border(self):
        rows = "".join(f"{row};{NOWHERE};;\n" for row in (
            "1;2;impassable;-1", "1;3;impassable;-1", "2;4;;6", "6;7;;-1"))
        self.assert_told(self.start("hoi4", HOI4_HEADER + rows + HOI4_END),
                         r"^3: .* does not get .* share no border")
        self.assertEqual(self.ways(), {"1 2": "closed", "2 4": "strait"})

    def test_every_odd_row_is_told_by_its_line_and_stays(self):
        rows = ("\ufeff# ways\r\nID From;ID To;Kind\r\n1 ; 3;sea;6 # ferry\r\n3;1;sea;6\r\n"
                "2;2;sea;6\r\n2;99;sea;6\r\n2;4;tunnel;6\r\n\r\n3;4;sea;6\r\n2;3;sea;77\r\n"
                "1;4;sea;2\r\n1,5,sea\r\n2;6;river_large;8\r\n2;7;sea;6\r\n-1;-1;;-1\r\n4;5;sea;7")
        self.assert_told(self.start("ck3", rows), "^4: .*repeats the ends of line 3",
                         "^5: .*not two locations", "^6: .*2 and 99", '^7: .*type "tunnel"',
                         "^9: .*land border", "^10: .*77, which is not on the map",
                         "^11: .*2, which is no water", "^12: .*no adjacency",
                         "^13: .*a river runs", "^14: .*land to land", "^16: .*below the end row")
        self.assertEqual(set(self.ways()), {"1 3", "3 4", "2 3", "1 4", "2 7"})
        self.assert_exports(rows)
        self.export(to="x")
        self.assertEqual(self.text(f"x/{self.file}"), rows)

    def test_slips_in_ids_are_doubted(self):
        pixels = tiles([1, 6, 2, 4] + [7] * 24 + [8, 3], [1, 6, 2, 4] + [7] * 24 + [8, 3])
        pixels[4:8, 18:22] = 0x050505
        self.assert_told(self.start("ck3", "1;3;sea;6\n1;5;sea;6\n1;2;sea;8\n" + END, pixels),
                         "^1: .*no header", "^1: .*far too long: 225 pixels",
                         "^2: .*5 touches no water", "^3: .*8, which touches neither")

    def test_a_big_file_is_summed_up(self):
        told = self.start("ck3", HEADER + "".join(f"1;{n};sea;6\n" for n in range(100, 400)) + END)
        self.assertEqual(len(told), 11)
        self.assertIn("280 more", told[-1])


class Export(AdjacencyCase):
    def test_a_strait_that_is_added_retyped_or_removed_changes_its_row_alone(self):
        form = (HEADER + "# ways\n{}\n" + END + "4;5;sea;7").replace("\n", "\r\n")
        ferry = FERRY.replace("\n", "\r\n")
        self.start("eu4", form.format(ferry))
        self.set_straits((1, 3, 6), (2, 4))
        added = f"2;4;sea;6;{NOWHERE};p2-p4\r\n"
        self.assert_exports(form.format(ferry + added))
        self.edit("link $1 $3 bridge")
        self.assert_exports(form.format(ferry.replace("sea", "land") + added))
        self.edit("link $1 $3 auto", "link $2 $4 closed")
        self.assert_exports(form.format(ferry))
        for through in (7, 6):
            self.set_straits((1, 3, through), (2, 4))
            self.assert_exports(form.format(ferry.replace(";6;", f";{through};")))

    def test_eu5_never_gets_a_bare_header(self):
        self.start("eu5", "")
        self.assert_exports("")
        self.edit("link $1 $3 strait")
        self.export()
        self.assertRegex(self.text(f"mod/{self.file}"),
                         rf"\A{HEADER}p1;p3;sea;p6;23;\d+;32;\d+;p1-p3\n\Z")
        rows = self.text(f"mod/{self.file}")
        self.edit("rekey location/$1 west", "rekey location/$6 sound")
        self.assert_exports(rows.replace("p1;", "west;").replace("p6", "sound"))
        self.edit("link $1 $3 auto")
        self.assert_exports("")

    def test_a_missing_file_stays_missing_until_a_link_needs_it(self):
        self.start("ck3", None)
        self.edit("split location/$1", "join location/$4 $3")
        self.export()
        self.assertNotIn(self.file, self.files("mod"))
        self.edit("link $2 $5 strait")
        self.export()
        self.assertRegex(self.text(f"mod/{self.file}"), rf"\A{HEADER}2;5;sea;[678];.*\n{END}\Z")

    def test_rows_follow_a_join_and_a_repaint_to_the_heir(self):
        rows = HEADER + f"3;1;sea;6;{NOWHERE};Ferry\n1;99;odd;6\n1;2;river_large;6\n" + END
        self.start("ck3", rows)
        self.repaint(np.where(MAP == 0x010101, 0x020202, MAP))
        told = self.assert_exports(HEADER + f"3;2;sea;6;{NOWHERE};Ferry\n2;99;odd;6\n" + END)
        self.assertRegex(told[0], "^4: .*from 1 to 2 is left out, since the two have become one")
        self.edit("join location/$6 $8")
        self.assert_exports(HEADER + f"3;2;sea;8;{NOWHERE};Ferry\n2;99;odd;8\n" + END)
        self.set_straits()
        self.assert_exports(HEADER + "2;99;odd;8\n" + END)

    def test_a_row_that_a_join_makes_a_repeat_is_dropped(self):
        other = f"2;3;sea;6;{NOWHERE};Other\n"
        self.start("ck3", HEADER + FERRY + other + END)
        self.edit("join location/$1 $2")
        self.assert_told(self.assert_exports(HEADER + other + END), "^2: .*would repeat")

    def test_a_row_follows_splits_to_the_part_that_faces_the_other_end(self):
        self.start("ck3", HEADER + FERRY + END)
        own = f"1;4;river_large;6;{NOWHERE};Mine\n"
        self.write(f"mod/{self.file}", HEADER + FERRY + own + END)
        pixels = MAP.copy()
        for number, x in ((9, 16), (10, 21)):
            pixels[8:16, x:24] = number * 0x010101
            self.repaint(pixels)
            self.export()
            self.export()
            self.assertEqual(self.text(f"mod/{self.file}"),
                             HEADER + f"{number}{FERRY[1:]}{number}{own[1:]}" + END)
        self.edit("link $1 $3 closed")
        self.export()
        self.assertEqual(self.text(f"mod/{self.file}"), HEADER + f"10{own[1:]}" + END)

    def test_a_link_by_hand_takes_a_row_back_to_its_own_ends(self):
        self.start("eu4", HEADER + FERRY + END)
        pixels = MAP.copy()
        pixels[8:16, 16:24] = 0x090909
        self.repaint(pixels)
        self.assert_exports(HEADER + "9" + FERRY[1:] + END)
        self.edit("link $1 $3 strait")
        self.export()
        self.assertRegex(self.text(f"mod/{self.file}"), rf"\A{HEADER}1;3;sea;.;.*Ferry\n{END}\Z")

    def test_through_and_points_follow_the_pixels(self):
        form = HEADER + "1;3;sea;{};{};20;33;19;Ferry\n2;4;sea;7;0;0;0;0;Never right\n" + END
        self.start("ck3", form.format(6, 23))
        pixels = MAP.copy()
        pixels[8:16, 21:32] = 0x070707
        self.repaint(pixels)
        self.assert_exports(form.format(7, 20))

    def test_imperators_points_are_counted_as_the_mod_counts_them(self):
        form = HEADER + "1;3;sea;6;3;{};33;9;Top\n1;4;sea;6;4;{};33;9;Bottom\n" + END
        self.start("imperator", form.format(8, 23))
        pixels = MAP.copy()
        pixels[8:10, :24] = 0x070707
        self.repaint(pixels)
        self.assert_told(self.assert_exports(form.format(10, 21)))

    def test_a_closed_border_stays_whole_after_a_split_and_goes_when_it_is_opened(self):
        wall = f"1;2;impassable;-1;{NOWHERE};;Alps\n"
        self.start("hoi4", HOI4_HEADER + wall + HOI4_END)
        pixels = MAP.copy()
        pixels[8:16, 4:12] = 0x090909
        self.repaint(pixels)
        added = f"9;2;impassable;-1;{NOWHERE};;{self.keys[9]}-{self.keys[2]}\n"
        self.assert_told(self.assert_exports(HOI4_HEADER + wall + added + HOI4_END))
        self.edit("link $1 $2 auto")
        self.assert_exports(HOI4_HEADER + HOI4_END)

    def test_a_causeway_ends_a_strait_in_hoi4_and_its_border_can_be_closed(self):
        rows = f"1;3;sea;6;{NOWHERE};;Ferry\n2;4;sea;6;1;2;3;4;SOUND;Toll\n"
        self.start("hoi4", HOI4_HEADER + rows + HOI4_END)
        pixels = MAP.copy()
        pixels[9:11, 24:32] = 0x010101
        pixels[20:22, 24:32] = 0x020202
        self.repaint(pixels)
        self.edit("link $2 $4 closed")
        self.assert_told(
            self.assert_exports(HOI4_HEADER + f"2;4;impassable;-1;{NOWHERE};;Toll\n" + HOI4_END),
            "^2: .*left out, since they share a land border")
        self.assertIn("no row for the strait", self.export())

    def test_a_strait_that_an_edit_makes_senseless_stays_and_is_told(self):
        rows = HEADER + FERRY + f"2;4;sea;6;{NOWHERE};\n" + END
        self.start("ck3", rows)
        pixels = MAP.copy()
        pixels[9:11, 24:32] = 0x010101
        pixels[16:24, 30:32] = 0x030303
        pixels[24:26, 30:50] = 0x030303
        self.repaint(pixels)
        self.assert_told(sorted(self.assert_exports(rows)), "^2: .*now share a land border",
                         "^3: .*6, which no longer lies between")

    def test_through_is_replaced_when_its_water_is_filled_in(self):
        self.start("ck3", HEADER + FERRY + END)
        self.repaint(np.where(MAP == 0x060606, 0x020202, MAP))
        self.assert_exports(HEADER + FERRY.replace(";6;", ";7;") + END)

    def test_a_row_goes_with_an_end_that_has_no_heir(self):
        pixels = np.hstack([MAP, tiles([7] * 12, [7] * 11 + [5], [7] * 12, [8] * 12)])
        pixels[8:24, 56:64] = 0x070707
        self.start("eu4", HEADER + FERRY + f"3;5;sea;7;{NOWHERE};\n" + END, pixels)
        self.repaint(np.where(pixels == 0x050505, 0x070707, pixels))
        self.assert_told(self.assert_exports(HEADER + FERRY + END), "^3: .*5 is gone")

    def test_an_import_without_a_baseline_keeps_the_rows_that_its_map_never_had(self):
        rows = HOI4_HEADER + "".join(f"{row};{NOWHERE};;\n" for row in (
            "1;3;sea;6", "3;4;sea;6", "6;7;;-1", "1;2;impassable;-1")) + HOI4_END
        self.start("hoi4", rows)
        (self.folder / "p/kept/hoi4/baseline.txt").unlink()
        self.assert_exports(rows)
        self.set_straits((3, 4))
        self.assert_exports(rows.replace(f"1;3;sea;6;{NOWHERE};;\n", ""))

    def test_a_renumbered_mod_goes_on_following(self):
        self.start("ck3", HEADER + f"2;4;sea;8;{NOWHERE};\n" + END)
        self.edit("join location/$1 $2")
        self.export("--renumber", "--apply")
        self.assert_exports(HEADER + f"2;4;sea;1;{NOWHERE};\n" + END)

    def test_ck3_always_gets_a_through(self):
        pixels = MAP.copy()
        pixels[14:18, 4:8] = 0x050505
        pixels[8:24, 56:] = 0x070707
        pixels[11:13, 10:14] = 0x040404
        pixels[16:24, 32:48] = 0x030303
        self.start("ck3", HEADER + END, pixels)
        self.edit("link $4 $5 strait")
        self.assertIn("nothing lies between 4 and 5", self.export())
        self.assertIn("\n4;5;sea;4;", self.text(f"mod/{self.file}"))

    def test_the_modders_changes_stay_or_stop_the_export(self):
        self.start("eu4", HEADER + FERRY + END)
        own = HEADER + FERRY.replace("sea", "lake") + f"4;5;sea;7;{NOWHERE};Mine\n" + END
        self.write(f"mod/{self.file}", own)
        self.assert_told(self.about_file(self.export()), "^2: .*changed to lake", "^3: .*to sea")
        self.edit("link $1 $3 bridge")
        self.assertIn("adjacencies.csv:2: the adjacency of 1 and 3", self.export(status=1))
        self.assertEqual(self.text(f"mod/{self.file}"), own)

    def test_seeded_edits_leave_no_breach_and_the_same_rows_by_any_road(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.setUp()
                self.play(random.Random(seed), ("hoi4", "ck3", "eu4", "imperator")[seed % 4])

    def possible_edits(self, dice):
        places = self.places()["location"]
        one = dice.choice(sorted(places))
        alike = [key for key in sorted(places)
                 if places[key]["kind"] == places[one]["kind"] and key != one]
        lines = [f"link {one} {key} {word}" for key in dice.sample(alike, min(1, len(alike)))
                 for word in ("strait", "canal", "auto")]
        for key in set(alike) & set(places[one]["neighbors"]):
            lines += [f"join location/{one} {key}", f"link {one} {key} closed"]
        return sorted(lines) + [f"split location/{one}"] * 4

    def play(self, dice, game):
        more = ";" * (game == "hoi4")
        rows = "".join(f"{row};{NOWHERE};{more}kept\n" for row in (
            "1;3;sea;6", "4;2;sea;6", "5;3;sea;7", "1;2;impassable;-1")[:3 + len(more)])
        self.start(game, HOI4_HEADER + rows + HOI4_END if more else HEADER + rows + END)
        for _ in range(12):
            line = dice.choice(self.possible_edits(dice))
            self.edit(line)
            told = "\n".join(self.about_file(self.export()))
            self.assertNotRegex(told, r"rule-adjacency|adjacency of", self.text("p/edits.txt"))
        rows = self.text(f"mod/{self.file}")
        self.assert_exports(rows)
        self.export(to="x")
        self.assertEqual(*(sorted((sorted(row.split(";")[:2]), row.split(";")[2])
                                  for row in text.splitlines())
                           for text in (rows, self.text(f"x/{self.file}"))))


class Rules(AdjacencyCase):
    def breaches(self, game, rows):
        self.start(game, rows)
        told = [line for line in self.assert_exports(rows) if "rule-adjacency" in line]
        self.assertTrue(all("as at the import" in line for line in told), told)
        self.assertEqual(len(self.about_file(self.export("--strict", status=1))), len(told))
        return sorted(told, key=lambda line: int(re.match(r"\d*", line)[0] or 0))

    def test_hoi4(self):
        self.write("mod/map/adjacency_rules.txt", 'adjacency_rule = { name = "SOUND" }')
        self.assert_told(self.breaches("hoi4", HOI4_HEADER + "".join(f"{row};x\n" for row in (
            f"1;3;sea;6;{NOWHERE};SOUND", f"6;7;;-1;{NOWHERE};TOLL", f"1;8;sea;6;{NOWHERE};",
            f"3;4;sea;6;{NOWHERE};", f"2;4;sea;-1;{NOWHERE};", f"1;4;impassable;-1;{NOWHERE};",
            "1;2;impassable;-1;3;4;-1;-1;", f"2;5;land;8;{NOWHERE};", "3;5;sea;7;-2;1;1;1;",
            f"4;5;sea;7;{NOWHERE}"))),
            "there is none", '^3: .*rule "TOLL"', "^4: .*land 1 to the sea 8", "^5: .*land border",
            "^6: .*needs a Through", "^7: .*no border", "^8: .*coordinates or a rule",
            '^9: .*type "land"', '^10: .*"-2"', "^11: .*9 cells")

    def test_ck3(self):
        self.assert_told(self.breaches("ck3", f"1;3;sea;-1;{NOWHERE};\n2;99;sea;6;{NOWHERE};\n"
                                       f"2;2;sea;6;{NOWHERE};\n" + END + FERRY),
                         "^1: .*header", '^1: .*through "-1"', '^2: .*"99" is not defined',
                         "^3: .*itself", "^5: .*below the end row")

    def test_imperator(self):
        self.assert_told(self.breaches("imperator", HEADER + "1;3;sea;6;60;9;-1;-1;\n"
                                       f"2;4;river;6;{NOWHERE};\n" + END),
                         "^2: .*60,9 is not in 1", '^3: .*type "river"')

    def test_eu5(self):
        self.assert_told(self.breaches("eu5", HEADER), "text but no row")

    def test_a_breach_stays_old_when_its_row_follows_a_join(self):
        self.start("ck3", HEADER + "1;3;sea;6\n" + END)
        self.edit("join location/$1 $2")
        self.assert_told(self.assert_exports(HEADER + "2;3;sea;6\n" + END),
                         "4 cells.*as at the import")

    def test_a_province_that_the_modder_has_added_is_defined(self):
        self.start("eu4", HEADER + END)
        pixels = MAP.copy()
        pixels[26:30, 26:30] = 0x090909
        self.paint("mod/map/provinces.bmp", pixels)
        self.write("mod/map/definition.csv",
                   self.text("mod/map/definition.csv") + "9;9;9;9;p9;x\n10;10;10;10;p10;x\n")
        rows = HEADER + "2;9;sea;8\n4;10;sea;8\n" + END
        self.write("mod/map/adjacencies.csv", rows)
        self.assert_told(self.assert_exports(rows), '^3: .*"10" has no pixels')
