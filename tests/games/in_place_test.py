"""An export into the mod that a map came from, while the modder works on both."""
from modding import ModdingCase, members, tiles

MAP = tiles([1, 1, 2, 2, 5, 0], [3, 3, 4, 4, 6, 0], [3, 3, 4, 4, 7, 0])
ROWS = ("# id;r;g;b\r\n0;0;0;0;x;x\r\n1;1;1;1;Åby;x;;,\r\n2;2;2;2;Bro;x # ford\r\n\r\n"
        "3;3;3;3;;x\r\n4;4;4;4\r\n5;5;5;5;s;x\r\n6;6;6;6;t;x\r\n7;7;7;7;u;x\r\n8;8;8;8;spare;x")
LISTS = "# water\r\nsea_zones = RANGE { 5 7 } # all\r\nLAKES = LIST { 99 }\r\n"
TABLE, SETTINGS, PICTURE = (f"map_data/{name}" for name in
                            ("definition.csv", "default.map", "provinces.png"))


class InPlace(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint(f"mod/{PICTURE}", MAP)
        self.write(f"mod/{TABLE}", ROWS.encode("cp1252"))
        self.write(f"mod/{SETTINGS}", LISTS)
        self.adopt(f"mod/{PICTURE}")
        self.before = self.files("mod")

    def export(self, *flags, to="mod", status=0):
        return self.mapc("export", "ck3", "p/map.json", "--to", to, *flags, status=status)

    def edit(self, line):
        self.mapc("edit", *line.split(), "--map", "p/map.json")

    def repaint(self, pixels):
        self.paint("p/painted.png", pixels)
        self.mapc("build", "p/map.json")

    def rows(self):
        return self.files("mod")[TABLE].decode("cp1252")

    def test_with_no_edit_nothing_is_written_anywhere(self):
        project = self.files("p")
        for folder in ("mod", "mod/map_data"):
            self.assertNotIn("Wrote", self.export(to=folder).stdout)
        self.assertEqual(self.changed(self.before, "mod") + self.changed(project, "p"), [])

    def test_another_folder_gets_the_same_bytes_and_pixels(self):
        self.export(to="x")
        for name in (TABLE, SETTINGS):
            self.assertEqual(self.files("x")[name], self.before[name])
        self.assertTrue((self.pixels(f"x/{PICTURE}") == MAP).all())

    def test_an_edit_changes_its_own_cells_alone(self):
        self.edit("rename location/bro Brö")
        self.edit("kind location/t lake")
        self.export()
        self.assertEqual(self.changed(self.before, "mod"), [SETTINGS, TABLE])
        self.assertEqual(self.rows(), ROWS.replace("Bro", "Brö"))
        self.assertEqual(self.text(f"mod/{SETTINGS}"), "# water\r\nsea_zones = LIST { 5 7 } # all"
                         "\r\nLAKES = LIST { 99 6 }\r\n")

    def test_black_stays_black_and_its_id_leaves_no_gap(self):
        edited = MAP.copy()
        edited[:4, 32:40] = 0xaa0000
        self.repaint(edited)
        self.export()
        self.assertRegex(self.rows()[len(ROWS):], r"\A\r\n9;\d+;\d+;\d+;x;x\r\n10;170;0;0;\w+;x\Z")
        self.assertNotIn("\n9;0;0;0", self.rows())
        self.assertTrue((self.pixels(f"mod/{PICTURE}") == edited).all())
        self.assertEqual(members(self.script(f"mod/{SETTINGS}"), "sea_zones"),
                         {"5", "6", "7", "10"})
        self.assertNotIn("Wrote", self.export().stdout)

    def test_a_later_edit_follows_an_export_and_so_does_one_that_is_taken_back(self):
        for name in ("One", "Two", "Bro"):
            self.edit(f"rename location/bro {name}")
            self.export()
            self.assertEqual(self.rows(), ROWS.replace("Bro", name))

    def test_a_mod_that_was_restored_gets_the_edit_again(self):
        self.repaint(MAP + (MAP == 0x020202) * 0x100000)
        self.export()
        after = self.files("mod")
        for name, contents in self.before.items():
            self.write(f"mod/{name}", contents)
        self.export()
        self.assertEqual(self.changed(after, "mod"), [])
        self.assertEqual(self.rows(), ROWS.replace("2;2;2;2", "2;18;2;2"))

    def test_the_modders_changes_stay(self):
        own = ROWS.replace(";s;", ";Sound;").replace("# ford", "# bridge")
        self.write(f"mod/{TABLE}", own.encode("cp1252"))
        self.edit("rename location/bro Two")
        self.assertIn("definition.csv:8: warning: the name of 5 was changed to Sound",
                      self.export().stderr)
        self.assertEqual(self.rows(), own.replace("Bro", "Two"))

    def test_a_change_on_both_sides_stops_the_export(self):
        self.write(f"mod/{TABLE}", (ROWS.replace("Bro", "Mine") + "\r\n10;9;9;9;own;x").encode())
        self.edit("rename location/bro Two")
        self.edit("split location/aby")
        before = self.files("mod")
        told = self.export(status=1).stderr
        self.assertIn("definition.csv:4: the name of 2 was changed to Mine in the mod", told)
        self.assertIn("definition.csv:12: the color of 10", told)
        self.assertEqual(self.changed(before, "mod"), [])
        self.export("--force")
        self.assertIn("2;2;2;2;Two;x", self.rows())

    def test_a_picture_that_was_repainted_in_the_mod_is_never_lost(self):
        own = MAP.copy()
        own[2, 16] = 0x010101
        self.paint(f"mod/{PICTURE}", own)
        before = self.files("mod")
        self.assertIn("repainted in the mod, first at 16,2", self.export().stderr)
        edited = MAP.copy()
        edited[20, 15] = 0x040404
        self.repaint(edited)
        self.assertIn("first at 16,2", self.export(status=1).stderr)
        self.assertEqual(self.changed(before, "mod"), [])
        edited[2, 16] = 0x010101
        self.repaint(edited)
        self.export()
        self.assertTrue((self.pixels(f"mod/{PICTURE}") == edited).all())

    def test_protecting_a_mod_without_its_game_is_told(self):
        words = "build", "p/map.json", "--protect", "mod"
        self.assertIn("only keys were sought", self.mapc(*words).stderr)
        self.assertNotIn("only keys were sought", self.mapc(*words, "--game", "ck3").stderr)
        self.write("p/map.json", self.text("p/map.json").replace(
            "{", '{"allow": ["row-without-pixels", "black-location"],', 1))
        self.mapc(*words, "--strict")

    def test_a_damaged_baseline_is_told_by_its_line(self):
        self.write("p/kept/ck3/baseline.txt", "# mapc baseline 1\n\n<<<<<<< HEAD\n")
        self.assertIn("baseline.txt:3: mapc did not write", self.export(status=2).stderr)
