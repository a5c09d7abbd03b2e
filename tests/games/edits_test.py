"""Exports maps that were corrected with mapc edit."""
import json
import re
import shutil

from modding import PICTURES, ModdingCase, members, tiles

# Each is one location. Only `c` and `far` get a strait, and `north` and `south` do not touch.
KEYS = ["a", "b", "c", "isle", "far", "north", "south", "pond"]
KINDS = ["land"] * 5 + ["sea", "sea", "lake"]


class Edited(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles([6] * 10, [1, 1, 2, 2, 3, 6, 4, 6, 6, 5],
                                  [1, 8, 2, 2, 3, 3, 3, 6, 6, 5], [1, 1, 2, 2, 7, 7, 3, 3, 6, 5],
                                  [7, 7, 7, 7, 7, 7, 7, 3, 6, 5]))
        self.write("a.csv", "color,key,kind,area\n" + "".join(
            f"#{f'{i + 1:02}' * 3},{key},{kind},{'Land' if kind == 'land' else ''}\n"
            for i, (key, kind) in enumerate(zip(KEYS, KINDS))))
        self.adopt("a.png", "--definitions", "a.csv")
        self.edit("link c far closed")

    def edit(self, *lines, project="p"):
        for line in lines:
            self.mapc("edit", *line.split(), "--map", f"{project}/map.json")

    def export(self, game, *flags, project="p", status=0):
        shutil.rmtree(self.folder / "x", ignore_errors=True)
        return self.mapc("export", game, f"{project}/map.json", "--to", "x", *flags, status=status)

    def adjacencies(self, game, project="p"):
        """The type and the place passed through, by the keys of the two ends."""
        keys = {str(number): key for number, key in self.by_id("key", f"{project}/build").items()}
        text = self.text(f"x/{PICTURES[game].rpartition('/')[0]}/adjacencies.csv")
        rows = [[keys.get(cell, cell) for cell in line.split(";")[:4]]
                for line in text.splitlines()[1:] if not line.startswith("-1")]
        return {" ".join(sorted(row[:2])): " ".join(row[2:]) for row in rows}

    def test_each_game_has_the_links_in_its_own_terms(self):
        self.edit("link a b closed", "link b c river", "link far isle bridge",
                  "link north south canal")
        for game, bridge, canal, more, lacking in [
                ("eu5", "sea", "sea", {}, ["closed", "river"]),
                ("ck3", "sea", "sea", {"b c": "river_large"}, ["closed"]),
                ("hoi4", "sea", "sea", {"a b": "impassable"}, ["river"]),
                ("eu4", "land", "canal", {"b c": "river"}, ["closed"])]:
            with self.subTest(game):
                warnings = self.export(game).stderr
                rows = self.adjacencies(game)
                self.assertEqual(rows.pop("far isle"), f"{bridge} north")
                self.assertRegex(rows.pop("north south"), f"^{canal} [abc]$")
                self.assertEqual({ends: row.split()[0] for ends, row in rows.items()}, more)
                self.assertEqual(re.findall(r"no row for the link \w+ \w+ (\w+)", warnings),
                                 lacking)
        self.export("eu4", "--strict", status=1)
        self.export("index")
        straits = json.loads(self.text("x/index.json"))["straits"]
        self.assertEqual([strait["type"] for strait in straits], ["bridge", "canal"])

    def test_geojson_has_a_line_for_each_link(self):
        self.edit("link a b closed", "link b c river", "link far isle bridge")
        self.export("geojson")
        features = json.loads(self.text("x/links.geojson"))["features"]
        self.assertEqual([list(feature["properties"].values()) for feature in features],
                         [["far", "isle", "bridge", False, "north"],
                          ["a", "b", "closed", True, None], ["b", "c", "river", True, None]])
        pixels, places = self.pixels("p/build/locations.png"), self.places()["location"]
        for feature in features:
            (line,) = feature["geometry"]["coordinates"]
            ends = [places[feature["properties"][end]] for end in ("from", "to")]
            self.assertEqual([f"#{pixels[int(-y), int(x)]:06x}" for x, y in line],
                             [end["color"] for end in ends])

    def test_a_line_in_geojson_is_cut_at_the_seam(self):
        self.write("p/map.json", json.dumps(json.loads(self.text("p/map.json")) | {"wrap": True}))
        self.edit("link a far river")
        self.export("geojson")
        (line,) = (feature["geometry"]["coordinates"]
                   for feature in json.loads(self.text("x/links.geojson"))["features"]
                   if feature["properties"]["type"] == "river")
        (_, (west, y)), ((east, other_y), _) = line
        self.assertEqual((west, east, y),
                         (0, self.pixels("p/build/locations.png").shape[1], other_y))

    def test_a_new_name_takes_the_place_of_an_imported_one(self):
        self.export("ck3")
        self.adopt("x/map_data/provinces.png", out="q")
        self.edit(f"rename location/{self.by_id('key', 'q/build')[1]} Al;pha", project="q")
        self.export("ck3", project="q")
        self.assertIn("\n1;1;1;1;Al,pha;x\n2;2;2;2;b;x", self.text("x/map_data/definition.csv"))

    def test_a_link_replaces_the_row_that_an_import_brought(self):
        self.edit("link a b closed", "link far isle strait")
        self.export("hoi4")
        self.adopt("x/map/provinces.bmp", out="q")
        a, b, isle, far = (self.by_id("key", "q/build")[number] for number in (1, 2, 4, 5))
        self.export("hoi4", project="q")
        self.assertEqual(sorted(row.split()[0] for row in self.adjacencies("hoi4", "q").values()),
                         ["impassable", "sea"])
        self.edit(f"link {a} {b} bridge", f"link {isle} {far} closed", project="q")
        self.export("hoi4", project="q")
        self.assertEqual(self.adjacencies("hoi4", "q"), {})

    def test_a_rekeyed_location_keeps_its_id_its_row_and_its_links(self):
        self.edit("link far isle strait")
        before = {}
        for game in PICTURES:
            self.export(game)
            before[game] = self.texts()
        self.edit("rekey location/far farther", "rekey farther farthest")
        for game in PICTURES:
            with self.subTest(game):
                self.assertNotIn("placeholder", self.export(game).stdout)
                self.assertEqual({name.replace("farthest", "far"): text.replace("farthest", "far")
                                  for name, text in self.texts().items()}, before[game])

    def texts(self):
        """Without the colors of titles, which come from their keys."""
        return {path.name: re.sub(r"color = {.*}", "", path.read_text())
                for path in (self.folder / "x").rglob("*.*")
                if path.suffix in (".txt", ".csv", ".map")}

    def test_an_imported_game_follows_a_new_key_and_a_new_kind(self):
        self.edit("link far isle strait")
        self.export("eu5")
        templates = "x/in_game/map_data/location_templates.txt"
        self.write(templates, re.sub(r"(?m)^far = .*", "far = { raw_material = tin }",
                                     self.text(templates)))
        self.adopt("x/in_game/map_data/locations.png", out="q")
        self.edit("rekey location/far farther", "kind location/pond sea", project="q")
        self.assertEqual(self.export("eu5", project="q").stderr, "")
        self.assertEqual(dict(self.script(templates))["farther"], [("raw_material", "tin")])
        self.assertEqual(self.adjacencies("eu5", "q"), {"farther isle": "sea north"})
        default = self.script("x/in_game/map_data/default.map")
        self.assertEqual((members(default, "sea_zones"), members(default, "lakes")),
                         ({"north", "south", "pond"}, set()))

    def test_a_lake_that_became_sea_has_the_terrain_of_one(self):
        self.export("hoi4")
        self.adopt("x/map/provinces.bmp", out="q")
        self.edit(f"kind location/{self.by_id('key', 'q/build')[8]} sea", project="q")
        self.export("hoi4", project="q")
        self.assertRegex(self.text("x/map/definition.csv"), r"\n8;8;8;8;sea;\w+;ocean;")

    def test_what_an_import_set_apart_goes_back_until_it_is_moved(self):
        self.export("eu5")
        self.write("x/in_game/map_data/definitions.txt", "w = { s = { r = { ar = { one = { a b c } "
                   "two = { isle far } } sea = { seas = { north south } ponds = { pond } } } } }")
        self.write("x/in_game/map_data/default.map",
                   "sea_zones = { north south } lakes = { pond } impassable_mountains = { c }")
        self.adopt("x/in_game/map_data/locations.png", out="q")
        self.edit("rekey province/one first", project="q")
        self.export("eu5", project="q")
        self.assertRegex(self.text("x/in_game/map_data/definitions.txt"), r"first = {\s+a b c\s+}")
        self.edit("group province Peak location/c", project="q")
        self.export("eu5", project="q")
        self.assertRegex(self.text("x/in_game/map_data/definitions.txt"), r"peak = {\s+c\s+}")

    def test_the_map_files_strait_follows_a_new_key_and_a_join(self):
        settings = json.loads(self.text("p/map.json"))
        self.write("p/map.json", json.dumps(settings | {"straits": {"add": [["b", "far"]]}}))
        self.edit("rekey location/far farther", "join location/b a")
        self.assertNotIn("stale", self.mapc("build", "p/map.json").stderr)
        self.export("eu5")
        self.assertEqual(list(self.adjacencies("eu5")), ["a farther"])
