"""Takes the world, and a real game's map, through import and export."""
import csv
import json

from modding import LEVELS, ModdingCase
from needs import need_shared, world_folder

WORLD = world_folder()
PAINTED = WORLD / "painted.json"


class World(ModdingCase):
    def setUp(self):
        super().setUp()
        self.mapc("build", PAINTED, "--ledger", "k.jsonl", "--out", "w")

    def test_imperator(self):
        self.check_round_trip("imperator", "w", PAINTED, "--ledger", "k.jsonl")

    def test_ck3(self):
        self.check_round_trip("ck3", "w", PAINTED, "--ledger", "k.jsonl")

    def test_hoi4(self):
        self.check_round_trip("hoi4", "w", PAINTED, "--ledger", "k.jsonl")

    def test_eu4(self):
        self.check_round_trip("eu4", "w", PAINTED, "--ledger", "k.jsonl")

    def test_a_plain_table_keeps_every_key_on_every_level(self):
        colors, kinds = self.by_id("color", "w"), self.by_id("kind", "w")
        self.write("a.csv", f"color,kind,key,{','.join(LEVELS[1:5])}\n" + "".join(
            f"{colors[number]},{kinds[number]},{','.join(keys)}\n"
            for number, keys in self.lineages("w").items()))
        self.assertEqual(self.adopt("w/locations.png", "--definitions", "a.csv"), "")
        self.assert_same(*({(level, key): (record["kind"], record["parent"], record.get("color"))
                            for level, records in self.places(build).items()
                            for key, record in records.items()} for build in ("w", "p/build")))
        self.assertTrue((self.pixels("w/locations.png")
                         == self.pixels("p/build/locations.png")).all())


class Large(ModdingCase):
    def test_the_world_at_the_size_of_eu5(self):
        world = json.loads((WORLD / "vector.json").read_text())
        world["size"] = [16384, 8192]
        world["density"] = str(WORLD / world["density"])
        world["layers"] = [layer | {"geojson": str(WORLD / layer["geojson"])}
                           for layer in world["layers"] if "geojson" in layer]
        self.write("map.json", json.dumps(world))
        self.mapc("build")
        self.check_round_trip("eu5", "build")


class OpenGs(ModdingCase):
    def test_its_ids_kinds_and_pixels_are_kept(self):
        opengs = need_shared("maps/opengs")
        picture = opengs / "provinces.png"
        self.adopt(picture)
        with (opengs / "province_definitions.csv").open() as file:
            rows = {int(row["id"][3:]): row for row in csv.DictReader(file, delimiter=";")}
        self.assertEqual(len(rows), 3323)
        self.assert_same(self.by_id("kind"), {
            number: row["province_type"].replace("ocean", "sea") for number, row in rows.items()})
        self.assert_same(self.by_id("color"), {
            number: "#" + bytes(int(row[channel]) for channel in "RGB").hex()
            for number, row in rows.items()})
        self.assertTrue((self.pixels(picture) == self.pixels("p/build/locations.png")).all())
        self.mapc("export", "hoi4", "p/map.json", "--to", "x")
        lines = [line.split(";") for line in self.text("x/map/definition.csv").splitlines()[1:]]
        self.assert_same({int(cells[0]): cells[6] for cells in lines if cells[4] == "land"},
                         {number: row["province_terrain"] for number, row in rows.items()
                          if row["province_type"] == "land"})
