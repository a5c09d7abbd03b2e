"""Follows docs/how-do-i.md on the example map, and checks what each recipe does to the outputs."""
import csv
import json
import re

import numpy
from product import ROOT
from walkthrough import Walkthrough
from workshop import Image, read_pixels

LEVELS = ("locations", "provinces", "areas", "regions", "subcontinents")
# What the reader paints, as rows and columns: it leads from polatli into cankisehir.
STROKE = numpy.s_[270:278, 816:832]


class Build:
    """The outputs as they are now."""

    def __init__(self, folder):
        hierarchy = json.loads((folder / "hierarchy.json").read_text("utf-8"))
        self.levels = {level: {place["key"]: place for place in hierarchy[level]}
                       for level in LEVELS}
        self.locations = self.levels["locations"]
        self.straits = hierarchy["straits"]
        self.pixels = read_pixels(folder / "locations.png")

    def color(self, key):
        return list(bytes.fromhex(self.locations[key]["color"][1:]))

    def ground(self, key):
        return (self.pixels == self.color(key)).all(axis=2)

    def parents(self, key):
        keys = [key]
        for level in LEVELS[:-1]:
            keys.append(self.levels[level][keys[-1]]["parent"])
        return keys[1:]


class Recipes(Walkthrough):
    """Each heading has a method of its name, which is given the builds before and after it."""
    page = ROOT / "docs" / "how-do-i.md"

    def test_the_page_is_true(self):
        start, *recipes = re.split(r"(?m)^(?=## )", self.page.read_text("utf-8"))
        self.assertGreaterEqual(len(recipes), 12)
        true_page = self.follow(start)
        old = None
        for recipe in recipes:
            name = "_".join(re.findall(r"\w+", recipe.splitlines()[0].replace("'", ""))).lower()
            true_page += self.follow_recipe(recipe)
            new = Build(self.work / "build")
            with self.subTest(name):
                getattr(self, name)(old, new)
            old = new
        self.expect_page(true_page, "release_recipes")

    def follow_recipe(self, recipe):
        """Stands in for the reader's paint program on the way."""
        before, words, after = recipe.partition("Export that as `repainted.png`")
        true_before = self.follow(before)
        if words:
            build = Build(self.work / "build")
            build.pixels[STROKE] = build.color("polatli")
            Image.fromarray(build.pixels).save(self.work / "repainted.png")
        return true_before + words + self.follow(after)

    def expect_changed(self, old, new, fact, changes):
        """Of the locations that both have, just these differ in that fact."""
        self.assertEqual({key: place[fact] for key, place in new.locations.items()
                          if key in old.locations and place[fact] != old.locations[key][fact]},
                         changes)

    def expect_same_ground(self, old, new):
        self.assertTrue(numpy.array_equal(old.pixels, new.pixels))

    def expect_first_ledger(self):
        self.assertEqual((self.work / "keys.jsonl").read_bytes(),
                         (ROOT / "testdata/anatolia/keys.jsonl").read_bytes())

    def find_a_places_key(self, old, new):
        self.assertTrue(new.ground("ankara")[245, 857])
        self.expect_first_ledger()

    def try_an_edit_and_take_it_back(self, old, new):
        draft = Build(self.work / "build" / "draft")
        self.assertEqual(len(draft.locations), len(old.locations) + 1)
        self.assertEqual((self.work / "edits.txt").read_text("utf-8"), "")
        self.expect_first_ledger()

    def rename_a_place(self, old, new):
        self.expect_changed(old, new, "name", {"ankara": "Angora"})
        self.expect_same_ground(old, new)

    def change_a_key(self, old, new):
        self.assertEqual(old.locations.keys() ^ new.locations.keys(), {"ankara", "angora"})
        for fact in "id", "name", "color", "parent":
            self.assertEqual(new.locations["angora"][fact], old.locations["ankara"][fact])
        self.expect_same_ground(old, new)

    def move_a_border(self, old, new):
        expected = old.pixels.copy()
        expected[250:268, 855:872] = old.color("angora")
        expected[STROKE] = old.color("polatli")
        self.assertTrue(numpy.array_equal(new.pixels, expected))
        for key in "angora", "polatli":
            self.assertGreater(new.locations[key]["pixels"], old.locations[key]["pixels"])

    def split_a_location(self, old, new):
        for kept, part in ("kirikkiri", "kizilcahamam"), ("polanya", "haymana"):
            self.assertTrue(numpy.array_equal(new.ground(kept) | new.ground(part),
                                              old.ground(kept)))
            self.assertGreater(3 * new.locations[part]["pixels"], old.locations[kept]["pixels"])
        self.assertFalse(new.ground("haymana")[301:].any())
        self.assertFalse(new.ground("polanya")[:300].any())

    def join_two_locations(self, old, new):
        self.assertEqual(old.locations.keys() ^ new.locations.keys(), {"nisenya"})
        self.assertTrue(numpy.array_equal(new.ground("kirihir"),
                                          old.ground("kirihir") | old.ground("nisenya")))

    def make_a_named_province(self, old, new):
        self.assertEqual(new.levels["provinces"]["galatia"]["name"], "Galatia")
        self.expect_changed(old, new, "parent",
                            dict.fromkeys(("angora", "nevsaray", "cankisehir"), "galatia"))

    def give_a_location_to_another_country(self, old, new):
        self.assertNotIn("bulgaria", old.parents("edirne"))
        self.assertIn("bulgaria", new.parents("edirne"))
        self.expect_changed(old, new, "name", {})
        self.expect_same_ground(old, new)

    def make_a_location_impassable(self, old, new):
        self.expect_changed(old, new, "kind", {"eskiseri": "impassable"})

    def turn_a_lake_into_sea(self, old, new):
        self.expect_changed(old, new, "kind", {"lake_van": "sea"})

    def close_a_border(self, old, new):
        angora = new.locations["angora"]
        self.assertEqual([key for key, link in zip(angora["neighbors"], angora["links"])
                          if link == "closed"], ["nevsaray"])
        self.assertRegex(self.printed, r"path +angora \w+ nevsaray\n")

    def add_a_canal(self, old, new):
        added = [strait for strait in new.straits if strait not in old.straits]
        self.assertEqual([({strait["from"], strait["to"]}, strait["type"]) for strait in added],
                         [({"patra_bay", "athens_bay"}, "canal")])
        self.assertRegex(self.printed, r"path +patra_bay athens_bay\n")

    def keep_a_population_table_right(self, old, new):
        with open(self.work / "people.csv", encoding="utf-8") as table:
            people = {row["key"]: int(row["people"]) for row in csv.DictReader(table)}
        self.assertEqual(people.pop("kirikkiri") + people["kizilcahamam"], 6000)
        self.assertGreater(people.pop("kizilcahamam"), 2000)
        self.assertEqual(people, {"angora": 25000, "kirihir": 7000})

    def set_a_value(self, old, new):
        self.assertIn("\nhaymana,1500,\n", (self.work / "people.csv").read_text("utf-8"))
        self.assertEqual(new.locations["polanya"]["data"], {"people": 1500})
        self.assertNotIn("set ", (self.work / "edits.txt").read_text("utf-8"))
