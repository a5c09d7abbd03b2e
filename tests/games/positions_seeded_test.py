"""A generated map is exported with its positions, taken as a mod, and edited at random."""
import collections
import json
import math
import random
import re

import numpy as np

from modding import members
from positions_test import BUILDINGS, PICTURES, PORTS, STACKS, WEATHER, Positions, painted


class Seeded(Positions):
    def survey(self, build):
        """The picture in the game's words, each word's kind, and the seas that each touches."""
        records = self.places(build)["location"].values()
        word = "key" if self.game == "eu5" else "id"
        by_color = {int(r["color"].lstrip("#"), 16): str(r[word]) for r in records}
        self.kinds = {str(r[word]): r["kind"] for r in records}
        self.words = np.vectorize(by_color.get, "O")(self.pixels(f"mod/{PICTURES[self.game]}"))
        self.seas = collections.defaultdict(set)
        for a, b in ((self.words[1:], self.words[:-1]), (self.words[:, 1:], self.words[:, :-1])):
            for pair in set(zip(a[a != b], b[a != b])):
                for land, sea in (pair, pair[::-1]):
                    if self.kinds[land] in ("land", "impassable") and self.kinds[sea] == "sea":
                        self.seas[land].add(sea)
        self.seas = dict(self.seas)

    def at(self, x, y):
        return self.words[len(self.words) - 1 - math.floor(float(y)), math.floor(float(x))]

    def of_kinds(self, *kinds):
        return sorted(word for word, kind in self.kinds.items() if kind in kinds)

    def assert_by_coast(self, word, x, y):
        if self.at(x, y) != word:
            self.assertIn(self.kinds[self.at(x, y)], ("sea", "lake"))
        self.assertIn(word, {self.at(float(x) + dx, float(y) + dy)
                             for dx in range(-5, 6) for dy in range(-5, 6)})

    def rows(self, name):
        return [re.split("[;,]", line) for line in self.text(f"mod/{name}").splitlines()]

    def check_locators(self):
        files = [name for name in self.files("mod") if "gfx/map/" in name]
        self.assertEqual(len(files), {"ck3": 6, "eu5": 5, "imperator": 7}[self.game])
        for name in files:
            found = re.findall(r"id=(?!0\s)(\S+)\s+position={ (\S+) \S+ (\S+)",
                               self.text(f"mod/{name}"))
            wanted = self.of_kinds("land")
            if is_port := bool(re.search("port|dock", name)):
                wanted = [word for word in wanted if word in self.seas]
            elif "vfx" in name:
                wanted = sorted(self.kinds)
            elif re.search("combat|stack", name):
                wanted = self.of_kinds("land", "sea", "sea" if self.game == "ck3" else "lake")
            self.assertEqual(sorted(word for word, _, _ in found), wanted, name)
            for word, x, y in found:
                if is_port:
                    self.assert_by_coast(word, x, y)
                else:
                    self.assertEqual(self.at(x, y), word, name)

    def check_ports(self, name):
        rows = self.rows(name)[1:]
        self.assertEqual({row[0] for row in rows}, set(self.seas))
        self.assertEqual(len({tuple(row[:2]) for row in rows}), len(rows))
        for land, sea, x, y, _ in rows:
            self.assertIn(sea, self.seas[land])
            self.assertIn(self.at(x, y), (land, sea))
            self.assert_by_coast(land, x, y)
        if self.game == "eu5":
            self.assertRegex(self.text(f"mod/{name}"), r"(?s)\ALandProvince;SeaZone;x;y;\n.*x\Z")
            self.assertLessEqual({sea for land in self.of_kinds("land")
                                  for sea in self.seas.get(land, ())}, {row[1] for row in rows})

    def check_eu4(self):
        blocks = self.script("mod/map/positions.txt")
        self.assertEqual(sorted(word for word, _ in blocks), sorted(self.kinds))
        for word, block in blocks:
            numbers = [number for number, _ in dict(block)["position"]]
            self.assertEqual(len(numbers), 14)
            for slot in range(7):
                point = numbers[2 * slot:2 * slot + 2]
                if slot == 3 and self.kinds[word] in ("land", "impassable"):
                    self.assert_by_coast(word, *point)
                else:
                    self.assertEqual(self.at(*point), word)

    def divisions(self, folder):
        blocks = [self.script(f"mod/{folder}/{name}")[0][1] for name in self.files(f"mod/{folder}")]
        return {word: dict(block)["id"] for block in blocks for word in members(block, "provinces")}

    def check_hoi4(self):
        states, ground = self.divisions("history/states"), self.of_kinds("land", "impassable")
        holders = collections.defaultdict(list)
        for state, kind, x, _, y, _, other in self.rows(BUILDINGS):
            word = other if kind == "floating_harbor" else self.at(x, y)
            self.assertEqual(states[word], state)
            self.assertIn(word, self.seas if kind == "dockyard" else ground)
            holders[kind].append(word)
            if kind == "naval_base_spawn":
                self.assertIn(other, self.seas[word])
        for kind in ("bunker", "supply_node"):
            self.assertEqual(sorted(holders[kind]), ground)
        for kind in ("naval_base_spawn", "coastal_bunker", "floating_harbor"):
            self.assertEqual(sorted(holders[kind]), sorted(self.seas))
        for kind, count, words in (("air_base", 1, ground), ("arms_factory", 6, ground),
                                   ("dockyard", 1, self.seas)):
            self.assertEqual(collections.Counter(states[word] for word in holders[kind]),
                             {states[word]: count for word in words}, kind)
        slots = collections.defaultdict(list)
        for word, slot, x, _, y, _, _ in self.rows(STACKS):
            slots[slot].append(word)
            if slot in ("19", "20"):
                self.assert_by_coast(word, x, y)
            else:
                self.assertEqual(self.at(x, y), word)
        self.assertEqual(sorted(slots["0"]), self.of_kinds("land", "impassable", "sea"))
        self.assertEqual(sorted(slots["19"]), sorted(self.seas))
        regions = self.divisions("map/strategicregions")
        self.assertEqual(sorted((row[0], regions[self.at(row[1], row[3])])
                                for row in self.rows(WEATHER)),
                         sorted((region, region) for region in set(regions.values())))

    def check(self, build):
        self.survey(build)
        if self.game in ("hoi4", "eu4"):
            getattr(self, f"check_{self.game}")()
            return
        self.check_locators()
        if self.game != "ck3":
            self.check_ports(PORTS if self.game == "eu5" else "map_data/ports.csv")

    def edit_at_random(self, chance):
        records = list(self.places()["location"].values())
        one = chance.choice(records)
        x, y = (chance.randrange(10, side - 25) for side in (128, 96))
        pixels = self.pixels("p/build/locations.png")
        colors = {int(r["color"].lstrip("#"), 16): r for r in records}
        borders = np.argwhere(pixels[1:] != pixels[:-1])
        row, column = borders[chance.randrange(len(borders))]
        near = colors[pixels[row, column]], colors[pixels[row + 1, column]]
        verb = chance.choice(["split", "join", "move", "kind", "paint", "paint"])
        if verb == "split" and one["pixels"] > 99:
            self.edit(f"split {one['key']}")
        elif verb == "join" and near[0]["kind"] == near[1]["kind"]:
            self.edit(f"join location/{near[0]['key']} location/{near[1]['key']}")
        elif verb == "move" and one["kind"] == "land":
            self.edit(f"group area Shire{x}_{y} province/{one['parent']}")
        elif verb == "kind" and one["kind"] == "land":
            self.edit(f"kind location/{one['key']} impassable")
        else:
            pixels = self.pixels("p/painted.png")
            color = pixels[y + 7, x - 8] if x % 2 else chance.randrange(1, 1 << 24)
            self.paint("p/painted.png", painted((color, x, y, x + 14, y + 14), base=pixels))
            self.mapc("build", "p/map.json")

    def check_hand_work_stays(self):
        """The heights and decimals of a generated map's rows are changed, and then the map."""
        marked = {name: re.sub(rb"(\d\.5|10\.0| 0\.0)", rb"\g<1>7", text)
                  for name, text in self.files("mod").items()
                  if re.search("locators|buildings|stacks|positions|ports.csv", name)}
        if self.game == "eu5":
            marked[PORTS] = marked[PORTS].replace(b";x\n", b";y\n", 1)
        for name, text in marked.items():
            self.assertNotEqual(text, self.files("mod")[name])
            self.write(f"mod/{name}", text)
        self.mapc("export", self.game, "g/map.json", "--to", "mod")
        self.assertLessEqual(marked.items(), self.files("mod").items())
        land = min(self.seas)
        word = "key" if self.game == "eu5" else "id"
        records = self.places("g/build")["location"]
        one = next(r for r in records.values() if str(r[word]) == land)
        other = next(key for key in one["neighbors"] if records[key]["kind"] == "land")
        self.write("g/edits.txt", f"join location/{one['key']} location/{other}\n"
                   f"split location/{other}\n")
        self.mapc("build", "g/map.json")
        self.mapc("export", self.game, "g/map.json", "--to", "mod")
        self.check("g/build")

    def run_game(self, game, seed):
        self.game = game
        ring = [[20, 18], [70, 12], [108, 24], [96, 50], [110, 80], [50, 84], [18, 70], [20, 18]]
        self.write("g/land.geojson", json.dumps({"type": "FeatureCollection", "features": [
            {"type": "Feature", "properties": {},
             "geometry": {"type": "Polygon", "coordinates": [ring]}}]}))
        self.write("g/map.json", json.dumps({
            "size": [128, 96], "bounds": [0, 0, 128, 96], "seed": seed,
            "layers": [{"geojson": "land.geojson", "kind": "land"}],
            "locations": {"land": 24, "sea": 14}}))
        self.mapc("build", "g/map.json")
        self.mapc("export", game, "g/map.json", "--to", "mod")
        self.check("g/build")
        self.check_hand_work_stays()
        self.adopt(f"mod/{PICTURES[game]}")
        self.assert_untouched()
        chance = random.Random(seed)
        for _ in range(3):
            for _ in range(3):
                self.edit_at_random(chance)
            self.assertNotIn("rule-positions", self.follow().stderr)
            self.check("p/build")

    def test_ck3(self):
        self.run_game("ck3", 1)

    def test_eu4(self):
        self.run_game("eu4", 2)

    def test_eu5(self):
        self.run_game("eu5", 3)

    def test_hoi4(self):
        self.run_game("hoi4", 10)

    def test_imperator(self):
        self.run_game("imperator", 5)
