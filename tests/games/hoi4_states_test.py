"""HOI4's states, strategic regions and supply follow the map."""
import json
import random
import re
import shutil
import subprocess

from modding import MAPC, ModdingCase, members, tiles

MAP = tiles(*[[1, 1, 2, 2, 3, 3, 8, 8, 8, 8]] * 2, [4, 4, 4, 5, 5, 6, 6, 9, 9, 9],
            [4, 7, 4, 5, 5, 6, 6, 9, 9, 9], [4, 4, 4, 5, 5, 6, 6, 9, 9, 9])
CELLS = ["land;true;plains;1", "land;false;plains;1", "land;true;hills;1", "land;true;forest;2",
         "land;false;plains;2", "land;true;mountain;2", "lake;false;lakes;0", "sea;true;ocean;0",
         "sea;true;ocean;0"]
ASH, BAY, COL, DUN = (f"history/states/{name}.txt" for name in ("1-Ash", "2-Bay", "3-Col", "4-Dun"))
NORTH, SOUTH, SEA = (f"map/strategicregions/{name}.txt" for name in ("1-N", "2-S", "3-Sea"))
TABLE, PICTURE, NAMES = "map/definition.csv", "map/provinces.bmp", "localisation/a_l_english.yml"
AIRPORTS, RAILS, SUPPLY = "map/airports.txt", "map/railways.txt", "map/supplyareas/1.txt"
CONTINENTS = "map/continent.txt"
CONTINENT_NAMES = "localisation/english/replace/mapc_continents_l_english.yml"
POINTS = "\t\tvictory_points = { 2 5 } # Åby\n"
FORT = "\t\t\t2 = {\n\t\t\t\tbunker = 1\n\t\t\t}\n"
WEATHER = "\tweather = {\n\t\tperiod = { between = { 0.0 30.11 } snow = 1 }\n\t}\n"
MOD = {
    TABLE: "0;0;0;0;land;false;unknown;0\n" + "".join(
        f"{n};{n};{n};{n};{cells}\n" for n, cells in enumerate(CELLS, 1)),
    CONTINENTS: "continents = { mu ys }\n",
    ASH: ('state = {\n\tid = 1\n\tname = "STATE_1"\n\tmanpower = 2\n\tstate_category = town\n'
          "\tresources = { oil = 2 }\n\thistory = {\n\t\towner = AAA\n\t\tadd_core_of = AAA\n"
          f"{POINTS}\t\tbuildings = {{\n\t\t\tinfrastructure = 2\n\t\t\tarms_factory = 1\n{FORT}"
          "\t\t}\n\t\t1939.1.1 = { owner = BBB victory_points = { 1 3 2 9 } }\n\t}\n"
          "\tprovinces = { 1 2 }\n}\n").replace("\n", "\r\n"),
    BAY: 'State={\n\tid=2\n\tname="STATE_2"\n\tprovinces={\n\t\t3\n\t}\n}',
    COL: "state = { id = 3 provinces = { 4 7 } provinces = { 5 } history = { owner = CCC } }\n",
    DUN: "state = {\n\tid = 4\n\timpassable = yes\n\tprovinces = { 6 }\n}\n",
    NORTH: f"strategic_region = {{\n\tid = 1\n\tprovinces = {{ 1 2 3 }}\n{WEATHER}}}\n",
    SOUTH: "strategic_region = { id = 2 provinces = { 4 5 6 7 } }\n",
    SEA: "strategic_region = { id = 3 provinces = { 8 9 } naval_terrain = water_fjords }\n",
    AIRPORTS: "1={2 }\n2={3 }\n3={5 }\n4={6 }\n",
    RAILS: "2 3 1 2 3 \n1 2 4 5 \n",
    SUPPLY: "supply_area = { id = 1 states = { 1 2 } }\n",
    NAMES: '\ufeffl_english:\n STATE_1:0 "Ash"\n STATE_2:0 "The "Bay"" # "old"\n',
}


class Divisions(ModdingCase):
    def export(self, *flags, to="mod", status=0):
        return self.mapc("export", "hoi4", "p/map.json", "--to", to, *flags, status=status)

    def edit(self, *lines):
        for line in lines:
            self.mapc("edit", *line.split(), "--map", "p/map.json")

    def edit_at_random(self, chance, name):
        """Some of these are refused, and then change nothing."""
        keys, kinds = self.lineages(), self.by_id("kind")
        ground = sorted(n for n in kinds if kinds[n] in ("land", "impassable"))
        one, other = (keys[n] for n in chance.choices(ground, k=2))
        line = chance.choice([
            f"split location/{one[0]}", f"join location/{one[0]} location/{other[0]}",
            f"move location/{one[0]} area/{other[2]}", f"move location/{one[0]} region/{other[3]}",
            f"join area/{one[2]} area/{other[2]}", f"rekey area/{one[2]} {name}",
            f"group area {name} province/{one[1]}", f"group region {name} area/{one[2]}",
            f"kind location/{one[0]} {chance.choice(['land', 'impassable'])}"])
        result = subprocess.run([MAPC, "edit", *line.split(), "--map", "p/map.json"],
                                cwd=self.folder, capture_output=True)
        self.assertIn(result.returncode, (0, 1, 2))

    def divisions(self, folder):
        """The entries and the provinces of each, by id."""
        found = {}
        for name in self.files(f"mod/{folder}"):
            block = self.script(f"mod/{folder}/{name}")[0][1]
            self.assertNotIn(int(dict(block)["id"]), found)
            found[int(dict(block)["id"])] = dict(block), set(map(int, members(block, "provinces")))
        return found

    def lists(self, folder):
        return {number: ids for number, (_, ids) in self.divisions(folder).items()}

    def states(self):
        return self.lists("history/states")

    def regions(self):
        return self.lists("map/strategicregions")

    def assert_settled(self):
        files = self.files("mod")
        self.assertNotIn("changed-in", self.export().stderr)
        self.assertEqual(self.changed(files, "mod"), [])

    def assert_sound(self):
        """What the game asks of the hierarchy, and that it is the map's."""
        kinds, lineages = self.by_id("kind"), self.lineages()
        states, regions = self.divisions("history/states"), self.regions()
        for numbers in (states, regions):
            self.assertEqual(sorted(numbers), list(range(1, len(numbers) + 1)))
        self.assertEqual(sorted(n for ids in regions.values() for n in ids), sorted(kinds))
        ground = {n for n in kinds if kinds[n] in ("land", "impassable")}
        self.assertEqual(sorted(n for _, ids in states.values() for n in ids if kinds[n] != "lake"),
                         sorted(ground))
        for entries, ids in states.values():
            ids &= ground
            self.assertTrue(any(ids <= region for region in regions.values()))
            self.assertLessEqual(len({lineages[n][2] for n in ids}), 1)
            self.assertLessEqual({kinds[n] for n in ids},
                                 {"impassable" if "impassable" in entries else "land"})


class Imported(Divisions):
    def setUp(self):
        super().setUp()
        self.paint(f"mod/{PICTURE}", MAP)
        for name, text in MOD.items():
            self.write(f"mod/{name}", text)
        self.adopt(f"mod/{PICTURE}")
        self.before = self.files("mod")

    def add(self, x, y, **cells):
        """Paints a new location of 4 x 4 pixels, and gives it a row."""
        pixels = self.pixels("p/painted.png")
        pixels[y:y + 4, x:x + 4] = cells["color"] = 0xaa0000 + x
        cells["color"] = f"#{cells['color']:06x}"
        self.paint("p/painted.png", pixels)
        table = self.text("p/painted.csv")
        titles = table.lstrip("\ufeff").splitlines()[0].split(",")
        self.write("p/painted.csv", table + ",".join(cells.get(t, "") for t in titles) + "\n")
        self.mapc("build", "p/map.json")

    def assert_edits(self, **edits):
        """Each file of the mod that is not named keeps its bytes, but for the map itself."""
        for name, text in MOD.items():
            for old, new in next((e for key, e in edits.items() if globals()[key] == name), []):
                self.assertIn(old, text)
                text = text.replace(old, new)
            if name != TABLE:
                self.assertEqual(self.text(f"mod/{name}"), text, name)
        self.assert_settled()

    def test_they_are_the_hierarchy_and_go_back_unchanged(self):
        self.assertEqual([self.lineages()[n][2:4] for n in (2, 5)],
                         [["state_1", "strategic_region_1"], ["state_3", "strategic_region_2"]])
        self.assertEqual(self.places()["area"]["state_2"]["name"], 'The "Bay"')
        self.assertEqual(self.by_id("kind")[6], "impassable")
        self.export()
        self.assertEqual(self.changed(self.before, "mod"), [])
        self.export(to="x")
        for name in MOD.keys() - {NAMES}:
            self.assertEqual(self.files("x")[name], self.before[name])

    def test_a_split_joins_its_origin_and_the_railway_passes_through_it(self):
        self.edit("split location_2 --line 27,-2 27,18")
        self.export()
        self.assert_edits(ASH=[("{ 1 2 }", "{ 1 2 10 }")], NORTH=[("1 2 3", "1 2 3 10")],
                          RAILS=[("3 1 2 3", "4 1 2 10 3")])
        self.assertEqual(self.text(f"mod/{TABLE}").splitlines()[-1].split(";")[4:],
                         ["land", "false", "plains", "1"])

    def test_an_island_joins_the_nearest_land_and_makes_a_coast(self):
        self.add(52, 2, kind="land")
        self.export()
        self.assert_edits(BAY=[("3\n", "3\n\t\t10\n")], NORTH=[("1 2 3", "1 2 3 10")])
        self.assertEqual(self.text(f"mod/{TABLE}"),
                         MOD[TABLE] + "10;170;0;52;land;true;hills;1\n")
        self.edit("move area/state_2 region/strategic_region_2")
        self.export()
        self.assert_edits(BAY=[("3\n", "3\n\t\t10\n")], NORTH=[("1 2 3", "1 2")],
                          SOUTH=[("6 7", "6 7 3 10")])

    def test_coastal_flags_follow_the_coast(self):
        self.add(30, 6, kind="sea")
        self.export()
        self.assertEqual(self.text(f"mod/{TABLE}"),
                         MOD[TABLE].replace("2;land;false", "2;land;true")
                         + "10;170;0;30;sea;true;ocean;0\n")

    def test_land_that_becomes_sea_loses_its_terrain_and_its_supply(self):
        self.write("mod/map/supply_nodes.txt", "1 1\n1 2\n1 1\n")
        self.write("p/painted.csv", self.text("p/painted.csv").replace(
            "land,2,location_2,,Ash,state_1", "sea,2,location_2,,,"))
        self.mapc("build", "p/map.json")
        said = self.export().stderr
        self.assertRegex(said, r"1-Ash.txt:10.*province 2 is sea, but the state 1 has a victory")
        self.assertNotIn("names no other", said)
        self.assertIn("\n2;2;2;2;sea;true;ocean;0\n", self.text(f"mod/{TABLE}"))
        self.assertEqual(self.text("mod/map/supply_nodes.txt"), "1 1\n1 1\n")
        self.assert_edits(ASH=[("{ 1 2 }", "{ 1 }")], AIRPORTS=[("1={2", "1={1")],
                          RAILS=[("3 1 2 3", "4 1 4 5 3")])

    def test_a_flag_that_came_in_wrong_is_mended_only_when_asked(self):
        self.write(f"mod/{TABLE}", wrong := MOD[TABLE].replace("2;land;false", "2;land;true"))
        shutil.rmtree(self.folder / "p")
        self.assertIn("[wrong-coastal]", self.adopt(f"mod/{PICTURE}"))
        self.export()
        self.assertEqual(self.text(f"mod/{TABLE}"), wrong)
        self.export("--mend")
        self.assertEqual(self.text(f"mod/{TABLE}"), MOD[TABLE])
        self.assert_settled()

    def test_names_and_continents_follow(self):
        self.edit("rename area/state_1 Elm", "rekey continent/mu lemuria",
                  f"group continent Hy subcontinent/{self.lineages()[4][4]}")
        self.export()
        self.assert_edits(NAMES=[("Ash", "Elm")], CONTINENTS=[("mu ys }", "lemuria ys \n\thy\n}")])
        self.assertIn("4;land;true;forest;3", self.text(f"mod/{TABLE}"))
        self.assertEqual(self.text(f"mod/{CONTINENT_NAMES}"), '\ufeffl_english:\n hy:0 "Hy"\n')

    def test_an_import_with_no_baseline_and_no_hierarchy_leaves_the_states_alone(self):
        for name in (TABLE, PICTURE):
            self.write(f"bare/{name}", self.before[name])
        shutil.rmtree(self.folder / "p")
        self.adopt(f"bare/{PICTURE}")
        (self.folder / "p/kept/hoi4/baseline.txt").unlink()
        self.edit("split location_3 --line 43,-2 43,18")
        self.export()
        self.assert_edits(BAY=[("3\n", "3\n\t\t10\n")], NORTH=[("1 2 3", "1 2 3 10")])

    def test_a_moved_province_takes_its_entries_along(self):
        self.edit("move location_2 area/state_2")
        self.export()
        self.assert_edits(
            ASH=[("{ 1 2 }", "{ 1 }"), ("1 3 2 9", "1 3")] + [
                (lines.replace("\n", "\r\n"), "") for lines in (POINTS, FORT)],
            BAY=[("3\n\t}\n", f"3\n\t\t2\n\t}}\n\thistory = {{\n{POINTS}\t\tbuildings = {{\n{FORT}"
                  "\t\t}\n\t\t1939.1.1 = {\n\t\t\tvictory_points = { 2 9 }\n\t\t}\n\t}\n")],
            AIRPORTS=[("1={2", "1={1")])

    def test_strategic_locations_go_along_too(self):
        self.write(f"mod/{COL}", MOD[COL].replace("owner = CCC", (
            "strategic_province_location = { a = 5 } strategic_state_location = { b = 4 c = 5 } "
            "strategic_state_location = { d = 5 e = 5 }")))
        self.edit("move location_5 area/state_2")
        self.export()
        state = "strategic_state_location"
        self.assertEqual([self.divisions("history/states")[n][0]["history"] for n in (3, 2)], [
            [(state, [("b", "4")])],
            [("strategic_province_location", [("a", "5")])] + [(state, [(x, "5")]) for x in "cde"]])
        self.edit("join location_5 location_4")
        self.write(f"mod/{RAILS}", "")
        self.write("mod/events/a.txt", "a = 5 b = province_controllers^5")
        self.export()
        self.mapc("check", "mod", "--game", "hoi4", "--ledger", "p/keys.jsonl", "--fix")
        self.assertEqual(re.findall(r"\b[a-e] = (\d)", self.text(f"mod/{COL}")), ["4"] * 5)
        self.assertEqual(self.text("mod/events/a.txt"), "a = 5 b = province_controllers^4")

    def test_a_merged_province_leaves_and_its_entries_go_to_the_state_of_its_heir(self):
        self.edit("join location_2 location_5")
        self.export()
        self.assertEqual((self.states()[1], self.regions()[1]), ({1}, {1, 3}))
        self.assertIn(POINTS.strip(), self.text(f"mod/{COL}"))
        self.mapc("check", "mod", "--game", "hoi4", "--ledger", "p/keys.jsonl", "--fix")
        self.assertIn("victory_points = { 5 5 }", self.text(f"mod/{COL}"))
        self.assertEqual(self.text(f"mod/{RAILS}"), "2 3 1 5 3 \n1 2 4 5 \n")
        self.assert_settled()

    def test_a_state_that_is_left_empty_is_told(self):
        self.edit("join location_3 location_2")
        self.assertRegex(self.export().stderr, r"2-Bay.txt:1: warning: .*\[empty-group\]")
        self.assert_edits(BAY=[("\t\t3\n", "")], NORTH=[("1 2 3", "1 2")],
                          AIRPORTS=[("2={3 }\n", "")])

    def test_a_new_area_is_a_new_state_that_takes_after_its_origin(self):
        self.edit("group province Elmwood location_1", "group area Elm province/elmwood")
        self.export()
        self.assertEqual(self.text("mod/history/states/5-elm.txt").replace("\r\n", "|"), (
            'state = {|\t# mapc: state 5 is elm|\tid = 5|\tname = "STATE_5"|\tprovinces = {|\t\t1|'
            "\t}|\tmanpower = 1000|\tstate_category = town|\thistory = {|\t\towner = AAA|"
            "\t\tadd_core_of = AAA|\t\tbuildings = {|\t\t\tinfrastructure = 2|\t\t}|"
            "\t\t1939.1.1 = {|\t\t\towner = BBB|\t\t\tvictory_points = { 1 3 }|\t\t}|\t}|}|"))
        self.assert_edits(ASH=[("{ 1 2 }", "{ 2 }"), ("1 3 2 9", "2 9")],
                          SUPPLY=[("1 2 }", "1 2 5 }")], AIRPORTS=[("6 }\n", "6 }\n5={1 }\n")],
                          NAMES=[('"Ash"\n', '"Ash"\n STATE_5:0 "Elm"\n')])
        self.edit("move location_3 area/elm", "move location_1 area/state_2",
                  "rekey area/elm oak", "rename area/oak Oak")
        self.export()
        self.assertEqual([self.states()[n] for n in (2, 5)], [{1}, {3}])
        self.assertIn('STATE_5:0 "Oak"', self.text(f"mod/{NAMES}"))

    def test_a_new_region_has_the_weather_of_its_origin(self):
        self.edit("group region Far state_2")
        self.export()
        self.assertEqual(self.text("mod/map/strategicregions/4-far.txt"), (
            "strategic_region = {\n\t# mapc: strategic region 4 is far\n\tid = 4\n"
            f'\tname = "STRATEGICREGION_4"\n\tprovinces = {{\n\t\t3\n\t}}\n{WEATHER}}}\n'))
        self.assert_edits(NORTH=[("1 2 3", "1 2")])

    def test_a_province_that_is_moved_to_no_area_gets_a_state(self):
        self.edit("move location_2 region/strategic_region_3")
        self.export()
        self.assertEqual((self.states()[5], self.regions()[3]), ({2}, {2, 8, 9}))
        self.assert_sound()
        self.assert_settled()

    def test_only_a_whole_state_is_impassable(self):
        self.edit("kind location_3 impassable", "kind location_6 land",
                  "kind location_5 impassable")
        self.export()
        self.assertEqual(self.states(), {1: {1, 2}, 2: {3}, 3: {4, 7}, 4: {6}, 5: {5}})
        self.assert_sound()
        self.assert_settled()
        self.edit("kind location_3 land", "kind location_5 land")
        self.export()
        self.assertEqual(self.text(f"mod/{BAY}"), MOD[BAY])
        self.assertEqual(self.states()[3], {4, 5, 7})

    def test_a_new_lake_or_mountain_belongs_where_it_lies(self):
        self.add(4, 4, kind="lake")
        self.add(38, 4, kind="impassable")
        self.export()
        self.assertEqual((self.regions()[1], self.states()[3], self.states()[5]),
                         ({1, 2, 3, 10, 11}, {4, 5, 7}, {11}))
        self.assert_settled()

    def test_the_modders_move_stays_unless_the_map_has_another(self):
        self.write(f"mod/{ASH}", MOD[ASH].replace("{ 1 2 }", "{ 1 }"))
        self.write(f"mod/{BAY}", MOD[BAY].replace("3\n", "3 2\n"))
        self.edit("split location_2 --line 27,-2 27,18")
        self.assertIn("[changed-in-mod]", self.export().stderr)
        self.assertEqual(self.states()[2], {2, 3, 10})
        files = self.files("mod")
        self.edit("move location_2 area/state_3")
        self.assertRegex(self.export(status=1).stderr, r"2-Bay.txt:\d+: .*state of 2 was changed")
        self.assertEqual(self.changed(files, "mod"), [])
        self.export("--force")
        self.assertIn(2, self.states()[3])

    def test_a_railway_that_cannot_be_led_round_is_told(self):
        pixels = MAP.copy()
        pixels[:16, 30:32] = pixels[16:18, 30:56] = 0x080808
        self.paint("p/painted.png", pixels)
        self.mapc("build", "p/map.json")
        self.assertIn("railways.txt:1: warning: this railway goes from 2 to 3",
                      self.export().stderr)
        self.assertEqual(self.text(f"mod/{RAILS}"), MOD[RAILS])

    def test_seeded_edits_keep_the_hierarchy_sound(self, seed=2):
        chance = random.Random(seed)
        for step in range(12):
            for count in range(chance.randint(1, 3)):
                self.edit_at_random(chance, f"n{step}_{count}")
            self.assertNotIn("changed-in", self.export().stderr)
            self.assert_sound()
        self.assert_settled()
        for name, text in self.files("mod/history/states").items():
            state = self.script(f"mod/history/states/{name}")[0][1]
            self.assertTrue(b"bunker" in text or "2" not in members(state, "provinces"))


class Inheriting(Divisions):
    def begin(self, *names):
        self.paint(f"mod/{PICTURE}", MAP)
        for name in (TABLE, CONTINENTS, *names):
            self.write(f"mod/{name}", MOD[name])
        self.adopt(f"mod/{PICTURE}")
        self.edit("split location_3", f"group area Elm {self.lineages()[3][1]}")

    def test_a_mod_without_states_gets_none(self):
        self.begin()
        before = self.files("mod")
        self.assertIn("[left-for-person]", self.export().stderr)
        self.assertEqual(self.changed(before, "mod"), [TABLE, PICTURE])

    def test_a_new_id_may_be_the_games(self):
        self.begin(BAY)
        self.assertIn("the game may have one with this new id, 3", self.export().stderr)


class Generated(Divisions):
    def setUp(self):
        super().setUp()
        self.paint("p/a.png", tiles(*[[5, 1, 1, 1, 2, 2, 2, 5, 4, 5]] * 2,
                                    [5, 1, 6, 3, 2, 2, 2, 5, 4, 5], [5] * 10))
        self.write("p/a.csv", "color,kind,area,region,continent\n"
                   '#010101,land,"A ""b"" }",West,Mu\n#020202,land,Île,East,Ys\n'
                   "#030303,impassable,Île,East,Ys\n#040404,land,Far,East,Ys\n#050505,sea,,,\n"
                   "#060606,lake,,,\n")
        self.write("p/map.json", json.dumps({"layers": [{"image": "a.png", "legend": "a.csv"}],
                                             "locations": {"land": 14, "sea": 4}}))
        self.mapc("build", "p/map.json")
        self.export()

    def assert_supplied(self):
        places = self.places()["location"]
        land = {p["id"]: {places[key]["id"] for key in p["neighbors"]}
                for p in places.values() if p["kind"] == "land"}
        nodes = list(map(int, self.text("mod/map/supply_nodes.txt").split()[1::2]))
        self.assertLessEqual(set(nodes), land.keys())
        rails = [list(map(int, line.split())) for line in self.text(f"mod/{RAILS}").splitlines()]
        for _, count, *path in rails:
            self.assertEqual(count, len(path))
            self.assertTrue(all(b in land[a] and b in land for a, b in zip(path, path[1:])))
        return nodes, rails

    def test_the_export_is_sound_and_imports_with_the_same_hierarchy(self):
        self.assert_sound()
        self.assert_settled()
        nodes, rails = self.assert_supplied()
        self.assertEqual((len(self.states()), len(nodes), len(rails)), (4, 3, 1))
        self.assertLessEqual({rails[0][2], rails[0][-1]}, set(nodes))
        self.adopt(f"mod/{PICTURE}", out="q")
        kinds, before, after = self.by_id("kind"), self.lineages(), self.lineages("q/build")
        self.assertEqual(self.by_id("kind", "q/build"), kinds)
        for n, kind in kinds.items():
            for level in (2, 3, 5) if kind in ("land", "impassable") else (3,):
                self.assertEqual(before[n][level], after[n][level])
        self.assertEqual(self.places("q/build")["area"]["a_b"]["name"], 'A "b" }')
        self.assertIn(' mu:0 "Mu"', self.text(f"mod/{CONTINENT_NAMES}"))
        files = self.files("mod")
        self.mapc("export", "hoi4", "q/map.json", "--to", "mod")
        self.assertEqual(self.changed(files, "mod"), [])

    def test_a_later_export_keeps_the_ids_and_the_modders_history(self):
        name = next(f"mod/{name}" for name in self.files("mod") if name.endswith("-a_b.txt"))
        self.write(name, self.text(name).replace("history = {", "history = { owner = AAA"))
        before, keys = self.states(), self.lineages()
        _, rails = self.assert_supplied()
        gone, heir = rails[0][2:4] if keys[rails[0][2]][2] == "a_b" else rails[0][-1:-3:-1]
        self.edit(f"join location/{keys[gone][0]} location/{keys[heir][0]}")
        self.export()
        self.assertEqual(self.states(), {n: ids - {gone} for n, ids in before.items()})
        self.assertIn("owner = AAA", self.text(name))
        self.assertIn(heir, self.assert_supplied()[0])

    def test_seeded_edits_keep_it_sound_and_supplied(self, seed=11):
        chance = random.Random(seed)
        for step in range(10):
            for count in range(3):
                self.edit_at_random(chance, f"n{step}_{count}")
            self.export()
            self.assert_sound()
            self.assert_supplied()
        self.assert_settled()

    def test_renumbering_leaves_all_files_valid(self):
        places = self.places()["location"]
        first = min((p for p in places.values() if p["kind"] == "sea"), key=lambda p: p["id"])
        heir = next(key for key in first["neighbors"] if places[key]["kind"] == "sea")
        self.edit(f"join location/{first['key']} location/{heir}")
        for _ in range(2):
            self.export("--renumber")
            rows = [line.split(";") for line in self.text(f"mod/{TABLE}").splitlines()[1:]]
            land = {int(row[0]) for row in rows if row[4] == "land"}
            self.assertEqual(sorted(n for ids in self.states().values() for n in ids), sorted(land))
            self.assertEqual(sorted(n for ids in self.regions().values() for n in ids),
                             list(range(1, len(places))))

    def test_states_that_the_modder_made_keep_their_provinces(self):
        ground = set().union(*self.states().values())
        for name in self.files("mod/history/states"):
            (self.folder / "mod/history/states" / name).unlink()
        words = " ".join(map(str, ground))
        self.write(f"mod/{ASH}", f"state = {{ id = 1 provinces = {{ {words} }} }}")
        self.edit(f"split location/{self.lineages()[min(ground)][0]}")
        self.assertIn("in states that mapc did not make", self.export().stdout)
        self.assertEqual(self.states(), {1: ground | {max(self.lineages())}})
        self.export("--force")
        self.assert_sound()
