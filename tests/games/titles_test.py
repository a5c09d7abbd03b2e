"""CK3's landed titles, as the hierarchy of an imported map and of a generated one."""
import random
import re
import subprocess

from modding import MAPC, ModdingCase, tiles

MAP = tiles([1, 1, 2, 2, 3, 3, 9, 9], [4, 4, 5, 5, 6, 6, 9, 9], [7, 7, 8, 8, 10, 10, 9, 9])
PICTURE = "mod/map_data/provinces.png"
MAIN, MORE = (f"mod/common/landed_titles/{name}.txt" for name in ("00_main", "01_more"))
TEXTS = "mod/localization/english/titles_l_english.yml"
OWN_TEXTS = "mod/localization/english/mapc_titles_l_english.yml"

TITLES = """\ufeff@score = 100
k_fashion = { landless = yes capital = c_ash }
e_north = {
\tcolor = { 1 2 3 }
\tcan_create = { any_realm_county = { this = title:c_ash } }
\tk_wood = {
\t\td_grove = {
\t\t\tcapital = c_ash
\t\t\t# The oldest
\t\t\tc_ash = {
\t\t\t\tai_primary_priority = { add = @score } # @score
\t\t\t\tb_ash = { province = 1 }
\t\t\t\t# By the ford
\t\t\t\tb_åby = {
\t\t\t\t\tprovince = 2 # small
\t\t\t\t} # a village
\t\t\t}
\t\t\tc_St-Elm = {
\t\t\t\tb_elm = { province = 3 }
\t\t\t\tb_oak = { province = 6 }
\t\t\t}
\t\t}
\t\td_heath = {
\t\t\tc_fir = {
\t\t\t\tb_fir = { province = 4 }
\t\t\t\tb_yew = { province = 5 }
\t\t\t}
\t\t}
\t}
}
""".replace("\n", "\r\n")
OTHERS = """k_south = {
  d_moor = {
    c_moor = {
      b_moor = { province = 7 }
      b_fen = { province = 8 }
    }
  }
}
c_fir = { color = { 9 9 9 } }"""
ENGLISH = ('\ufeffl_english:\n b_ash:0 "Ashby"\n c_ash:0 "$b_ash$"\n c_ash_adj:0 "Ashen"\n'
           ' b_fen:0 "Fen"\n d_grove:0 "The Grove" # old\n')


def crlf(text):
    return text.replace("\n", "\r\n")


def colorless(text):
    return re.sub(r"color = \{ \d\d+ \d\d+ \d\d+ \}", "COLOR", text)


def news(warnings):
    """Those about the titles, but for what the mod had wrong at the import."""
    return "\n".join(re.findall(r"(?m)^(?!.*as at the import).*(?:titles|county).*\]$", warnings))


class TitlesCase(ModdingCase):
    def make(self, main=TITLES, more=OTHERS):
        self.paint(PICTURE, MAP)
        self.write("mod/map_data/definition.csv", "0;0;0;0;x;x\n" + "".join(
            f"{n};{n};{n};{n};P{n};x\n" for n in range(1, 11)))
        self.write("mod/map_data/default.map",
                   "sea_zones = LIST { 9 }\nimpassable_mountains = LIST { 10 }\n")
        for name, text in ((MAIN, main), (MORE, more), (TEXTS, ENGLISH)):
            if text:
                self.write(name, text)
        warnings = self.mapc("import", PICTURE, "--out", "p").stderr
        self.mapc("build", "p/map.json")
        self.before = self.files("mod")
        return warnings

    def edit(self, *lines):
        for line in lines:
            self.mapc("edit", *line.split(), "--map", "p/map.json")

    def export(self, *flags):
        """Returns the warnings, having checked that a second export changes nothing."""
        warnings = news(self.mapc("export", "ck3", "p/map.json", "--to", "mod", *flags).stderr)
        after = self.files("mod")
        self.again = news(self.mapc("export", "ck3", "p/map.json", "--to", "mod").stderr)
        self.assertEqual(self.changed(after, "mod"), [])
        return warnings

    def chains(self, folder="mod"):
        """For each province, its titles from the barony up."""
        chains = {}

        def walk(script, chain):
            for name, value in script:
                if name == "province":
                    self.assertNotIn(int(value), chains)
                    chains[int(value)] = chain
                elif re.match("[bcdkeh]_", name) and isinstance(value, list):
                    walk(value, [name] + chain)

        for name in self.files(f"{folder}/common/landed_titles"):
            walk(self.script(f"{folder}/common/landed_titles/{name}"), [])
        return chains


class Imported(TitlesCase):
    def setUp(self):
        super().setUp()
        self.warnings = self.make()

    def test_titles_are_the_hierarchy_and_go_back_as_they_came(self):
        self.assertEqual(self.warnings, "")
        lineages = self.lineages()
        self.assertEqual(lineages[2], ["b_aby", "c_ash", "d_grove", "k_wood", "e_north"])
        self.assertEqual(lineages[3][:2], ["b_elm", "c_st_elm"])
        self.assertEqual(lineages[8][:4], ["b_fen", "c_moor", "d_moor", "k_south"])
        places = self.places()
        self.assertEqual([places["location"]["b_ash"]["name"], places["location"]["b_elm"]["name"],
                          places["province"]["c_ash"]["name"], places["area"]["d_grove"]["name"]],
                         ["Ashby", "P3", "Ashby", "The Grove"])
        project = self.files("p")
        self.assertEqual(self.export(), "")
        self.assertEqual(self.changed(self.before, "mod") + self.changed(project, "p"), [])
        self.mapc("export", "ck3", "p/map.json", "--to", "x")
        self.assertEqual(self.text(MAIN.replace("mod", "x")), TITLES)

    def test_a_split_and_an_island_get_baronies_that_come_last(self):
        self.edit("split b_ash --key moor")
        pixels = self.pixels("p/painted.png")
        pixels[10:14, 52:56] = 0xaa0000
        self.paint("p/painted.png", pixels)
        self.write("p/painted.csv", self.text("p/painted.csv") + "#aa0000,land,,,Holm\n")
        self.mapc("build", "p/map.json")
        self.export()
        self.assertEqual(colorless(self.text(MAIN)), TITLES.replace("village\r\n", crlf(
            "village\n\t\t\t\tb_moor_2 = {\n\t\t\t\t\tprovince = 11\n\t\t\t\t\tCOLOR\n\t\t\t\t}\n"
        )).replace("= 6 }\r\n", crlf(
            "= 6 }\n\t\t\t\tb_holm = {\n\t\t\t\t\tprovince = 12\n\t\t\t\t\tCOLOR\n\t\t\t\t}\n")))
        self.assertEqual(self.text(MORE), OTHERS)
        self.assertEqual(self.text(TEXTS),
                         ENGLISH.replace('Ashby"\n', 'Ashby"\n b_moor_2:0 "Ashby"\n'))
        self.assertEqual(self.text(OWN_TEXTS), '\ufeffl_english:\n b_holm:0 "Holm"\n')

    def test_a_barony_moves_with_its_comments(self):
        self.edit("move b_aby c_moor")
        self.assertEqual(self.export(), "")
        self.assertEqual(self.text(MAIN),
                         re.sub(r"(?s)\t+# By the ford.*village\r\n", "", TITLES))
        self.assertEqual(self.text(MORE), OTHERS.replace("8 }\n", (
            "8 }\n      # By the ford\n      b_åby = {\n      \tprovince = 2 # small\n"
            "      } # a village\n")))

    def test_a_county_takes_its_edits_and_constants_along_and_its_duchy_gets_a_capital(self):
        self.edit("move b_aby c_fir", "move b_fen c_ash", "move c_ash d_moor")
        self.export()
        end = "      b_fen = { province = 8 }\n    }\n"
        self.assertEqual(self.text(MORE), OTHERS.replace(end, (
            "    }\n    # The oldest\n    c_ash = {\n"
            "    \tai_primary_priority = { add = 100 } # @score\n"
            "    \tb_ash = { province = 1 }\n    \tb_fen = { province = 8 }\n    }\n")))
        self.assertIn(crlf("\t\t\tcapital = c_St-Elm\n\t\t\tc_St-Elm = {"), self.text(MAIN))
        self.assertIn("landless = yes capital = c_ash", self.text(MAIN))

    def test_new_groups_become_titles_beside_their_origins(self):
        self.edit("group province Fashion b_fen", "group area Fashion province/fashion",
                  "group region Fashion area/fashion")
        warnings = self.export()
        self.assertEqual(colorless(self.text(MORE)), OTHERS.replace(
            "      b_fen = { province = 8 }\n", "") + (
            "\nk_fashion_2 = {\n\tCOLOR\n\tcapital = c_fashion\n\td_fashion = {\n\t\tCOLOR\n"
            "\t\tcapital = c_fashion\n\t\tc_fashion = {\n\t\t\tCOLOR\n"
            "\t\t\tb_fen = { province = 8 }\n\t\t}\n\t}\n}"))
        self.assertIn("b_fen, the province 8, is now the capital of c_fashion", warnings)
        self.assertEqual(self.again, "")
        self.edit("rename area/fashion Mode", "move b_moor province/fashion")
        self.assertIn("the county c_moor is left with nothing on the map [empty-group]",
                      self.export())
        self.assertEqual(self.chains()[7], ["b_moor", "c_fashion", "d_fashion", "k_fashion_2"])
        self.assertIn(' d_fashion:0 "Mode"\n d_fashion_adj:0 "Mode"\n', self.text(OWN_TEXTS))

    def test_a_group_with_the_key_of_a_title_without_land_is_that_title(self):
        self.edit("group region Mode d_heath --key k_fashion")
        self.export()
        self.assertEqual(self.chains()[4][2:], ["d_heath", "k_fashion", "e_north"])
        self.assertEqual(self.text(MAIN).count("k_fashion"), 1)

    def test_a_merged_barony_goes_and_its_mentions_are_told_until_they_are_mended(self):
        history = "# b_ash\nb_ash = { 1.1.1 = { holder = 5 } }\nb_ashen = { }\n"
        self.write("mod/history/titles/a.txt", history)
        self.edit("join b_ash b_aby")
        warnings = self.export()
        self.assertEqual(self.text(MAIN),
                         TITLES.replace("\t\t\t\tb_ash = { province = 1 }\r\n", ""))
        self.assertIn("b_åby, the province 2, is now the capital of c_ash", warnings)
        for told in (warnings, self.again):
            self.assertEqual(re.findall(r"a\.txt:.*", told), [
                "a.txt:2: warning: b_ash is gone, and b_åby has its land [left-for-person]"])
        self.write("mod/history/titles/a.txt", "")
        self.assertEqual(self.export(), "")

    def test_a_new_key_renames_a_title_and_a_new_name_its_text(self):
        self.edit("rekey province/c_ash cinder", "rekey b_fen b_bog", "rename d_grove Copse")
        self.export()
        self.assertEqual(self.text(MAIN), TITLES.replace("c_ash", "c_cinder").replace(
            "title:c_cinder", "title:c_ash"))
        self.assertEqual(self.text(MORE), OTHERS.replace("b_fen", "b_bog"))
        self.assertIn("00_main.txt:5: warning: c_ash is now called c_cinder", self.again)
        for line in ('c_cinder:0 "$b_ash$"', 'c_cinder_adj:0 "Ashen"', 'b_bog:0 "Fen"',
                     'd_grove:0 "Copse" # old'):
            self.assertIn(f" {line}\n", self.text(TEXTS))
        self.edit("rename d_grove Spinney")
        self.export()
        self.assertIn(' d_grove:0 "Spinney" # old\n', self.text(TEXTS))

    def test_only_passable_land_has_a_barony(self):
        self.edit("kind b_yew impassable", "kind location/p10 land")
        self.assertNotIn("b_yew", self.export())
        chains = self.chains()
        self.assertNotIn(5, chains)
        self.assertIn(chains[10][1], ("c_St-Elm", "c_moor"))

    def test_the_modders_move_stays_or_stops_the_export(self):
        line = "\t\t\t\tb_yew = { province = 5 }\r\n"
        own = TITLES.replace(line, "").replace("= 6 }\r\n", "= 6 }\r\n" + line)
        self.write(MAIN, own)
        self.assertIn("the county of 5 was changed to c_st_elm in the mod", self.export())
        self.edit("move b_yew c_ash")
        self.assertIn("the county of 5 was changed to c_st_elm in the mod, and to c_ash in the map",
                      self.mapc("export", "ck3", "p/map.json", "--to", "mod", status=1).stderr)
        self.assertEqual(self.text(MAIN), own)
        self.export("--force")
        self.assertEqual(self.chains()[5][1], "c_ash")

    def test_after_any_edits_the_titles_are_the_maps(self):
        rng = random.Random(2)
        levels = ["location", "province", "area", "region"]
        for turn in range(6):
            for step in range(3):
                land = [keys for number, keys in self.lineages().items() if number not in (9, 10)]
                one, other = rng.sample(land, 2)
                at = rng.randrange(3)
                place = f"{levels[at]}/{one[at]}"
                line = rng.choice([
                    f"split location/{one[0]}", f"join {place} {levels[at]}/{other[at]}",
                    f"move {place} {levels[at + 1]}/{other[at + 1]}",
                    f"group {levels[at + 1]} N{turn}{step} {place}",
                    f"rekey {place} new{turn}{step}"])
                self.try_edit(line)
            self.export()
            self.assertEqual(
                {number: [key.removeprefix(f"{tier}_") for tier, key in zip("bcdk", keys)]
                 for number, keys in self.lineages().items() if number not in (9, 10)},
                {number: [name[2:].lower().replace("-", "_").replace("å", "a")
                          for name in chain[:4]] for number, chain in self.chains().items()})

    def try_edit(self, line):
        """An edit that does not fit the map is refused, and changes nothing."""
        result = subprocess.run([MAPC, "edit", *line.split(), "--map", "p/map.json"],
                                cwd=self.folder, capture_output=True)
        self.assertIn(result.returncode, (0, 2))


class Unusual(TitlesCase):
    def test_a_mod_without_baronies_gets_none(self):
        self.make("k_fashion = { landless = yes }\n", None)
        self.edit("split location/p1")
        self.assertIn("11 is put in no county, since the mod has no baronies", self.export())
        self.assertNotIn("titles", str(self.changed(self.before, "mod")))

    def test_titles_that_the_import_did_not_see_get_only_what_is_new(self):
        self.make(None, None)
        self.edit("split location/p2 --key bro", "join location/p6 location/p3")
        for has_baseline in (True, False):
            self.write(MAIN, TITLES)
            for name, contents in self.before.items():
                self.write(f"mod/{name}", contents)
            if not has_baseline:
                (self.folder / "p/kept/ck3/baseline.txt").unlink()
            self.export()
            self.assertEqual({number: chain[:2] for number, chain in self.chains().items()}, {
                1: ["b_ash", "c_ash"], 2: ["b_åby", "c_ash"], 11: ["b_bro", "c_ash"],
                3: ["b_elm", "c_St-Elm"], 4: ["b_fir", "c_fir"], 5: ["b_yew", "c_fir"]})

    def test_a_sum_of_constants_that_leaves_its_file_is_told(self):
        self.make(TITLES.replace("add = @score", "add = @[score*2]"))
        self.edit("move c_ash d_moor")
        self.assertIn("reckons with that file's constants, in @[score*2]", self.export())

    def test_baronies_follow_a_renumbering(self):
        self.make()
        self.edit("split b_fen --key b_bog", "join b_aby b_ash")
        self.mapc("export", "ck3", "p/map.json", "--to", "mod", "--renumber", "--apply")
        self.assertEqual(self.chains()[2][:2], ["b_bog", "c_moor"])
        self.edit("move b_bog c_fir")
        self.mapc("export", "ck3", "p/map.json", "--to", "mod")
        self.assertEqual(self.chains()[2][:2], ["b_bog", "c_fir"])

    def test_what_cannot_be_read_is_told_and_stays(self):
        warnings = self.make(TITLES, """@seven = 7
d_moor = { c_moor = { b_moor = { province = @seven } b_lost = { province = 99 }
  b_twin = { province = 1 } b_ash = { province = 8 } k_deep = { } } C_big = { b_big = { } }
  c_fir = { } }
""")
        for told in ("b_lost has the province 99, which the definitions lack",
                     "1 is the province of b_ash and of b_twin", "k_deep cannot stand in c_moor",
                     "b_ash is given a second province, 8", "C_big is no title's key",
                     "c_fir is in d_heath and in d_moor"):
            self.assertIn(told, warnings)
        self.assertEqual(self.lineages()[7][:3], ["b_moor", "c_moor", "d_moor"])
        self.export()
        self.assertEqual(self.changed(self.before, "mod"), [])

    def test_land_without_a_barony_gets_one_only_when_that_is_asked_for(self):
        self.make(TITLES, OTHERS.replace("b_fen = { province = 8 }", ""))
        self.export()
        self.assertNotIn(8, self.chains())
        self.export("--mend")
        self.assertEqual(self.chains()[8][0], "b_p8")

    def test_a_block_that_is_never_closed_is_not_edited(self):
        self.make(TITLES, "k_south = { d_moor = { c_moor = { b_moor = { province = 7 }")
        self.edit("split b_moor")
        self.assertIn("c_moor has to be edited, but where it ends is not known",
                      self.mapc("export", "ck3", "p/map.json", "--to", "mod", status=2).stderr)
        self.assertEqual(self.changed(self.before, "mod"), [])

    def test_tiers_may_be_skipped_and_a_kingdom_may_leave_its_empire(self):
        self.make(f"h_all = {{\n{TITLES[1:]}}}\n", OTHERS.replace("k_south", "e_south")
                  + "\nk_free = { d_free = { c_free = { b_free = { province = 10 } } } }\n")
        self.assertEqual(self.lineages()[1][5], "h_all")
        self.export()
        self.assertEqual(self.changed(self.before, "mod"), [])
        self.edit("move d_moor k_wood")
        self.export()
        self.assertEqual(self.chains()[7][2:], ["d_moor", "k_wood", "e_north", "h_all"])
        self.edit(f"move k_wood subcontinent/{self.lineages()[10][4]}")
        self.export()
        self.assertNotIn("e_north", self.chains()[7])


class Generated(TitlesCase):
    def test_titles_are_made_for_all_land_and_come_back_as_the_hierarchy(self):
        self.paint("land.png", tiles([1, 1, 2, 2, 9], [1, 1, 2, 2, 9]).repeat(4, 0).repeat(4, 1))
        self.write("land.csv", 'color,kind,area\n#010101,land,"Ash ""Vale"""\n#020202,land,Åby\n'
                   "#090909,sea,Deep\n")
        self.write("map.json", '{"layers": [{"image": "land.png", "legend": "land.csv"}],'
                   '"locations": {"land": 20, "sea": 2}}')
        self.mapc("build")
        self.assertNotIn("rule-hierarchy", self.mapc("export", "ck3", "--to", "mod").stderr)
        first = self.files("mod")
        self.mapc("export", "ck3", "--to", "mod")
        self.assertEqual(self.changed(first, "mod"), [])
        kinds = self.by_id("kind", "build")
        expected = {number: [f"{tier}_{key}" for tier, key in zip("bcdke", keys)]
                    for number, keys in self.lineages("build").items() if kinds[number] == "land"}
        self.assertEqual(self.chains(), expected)
        text = self.text("mod/common/landed_titles/00_mapc_titles.txt")
        titles = re.findall(r"(\w+) = \{\n", text)
        self.assertEqual(len(titles), text.count("color = {"))
        self.assertEqual(sum(title[0] in "dke" for title in titles), text.count("capital = c_"))
        self.assertEqual(sorted(re.findall(r"(\w+):0", self.text(OWN_TEXTS))), sorted(
            titles + [f"{title}_adj" for title in titles if title[0] != "b"]))
        self.mapc("import", PICTURE, "--out", "p")
        self.mapc("build", "p/map.json")
        lineages = self.lineages()
        self.assertEqual({number: ["b_" + lineages[number][0], *lineages[number][1:]]
                          for number in expected}, expected)
        self.assertEqual(self.places()["area"]["d_aby"]["name"], "Åby")

        number = min(expected)
        self.write(MAIN, f"c_own = {{ b_own = {{ province = {number} }} }}")
        self.mapc("export", "ck3", "--to", "mod")
        self.assertEqual(self.chains(), expected | {number: ["b_own", "c_own"]})
        (self.folder / "mod/common/landed_titles/00_mapc_titles.txt").unlink()
        self.assertIn("no titles are made", self.mapc("export", "ck3", "--to", "mod").stdout)
        self.assertEqual(list(self.chains()), [number])
