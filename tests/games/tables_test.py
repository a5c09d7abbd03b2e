"""The exports for spreadsheets and translators, and the data in those for engines."""
import csv
import gettext
import io
import json
import subprocess

from modding import LEVELS, ModdingCase, tiles
from needs import need_program

NAMES = ["=1+1", "+Plus", "-Minus", "@At", 'Quo"te, semi; back\\slash', "Şərur 東京"]


class Tables(ModdingCase):
    def setUp(self):
        super().setUp()
        self.paint("a.png", tiles([1, 2, 3, 4, 5, 6, 7]))
        legend = io.StringIO()
        csv.writer(legend).writerows(
            [["color", "kind", "area", "key"], ["#070707", "sea"]]
            + [["#" + f"{i + 1:02}" * 3, "land", name, f"a{i}"] for i, name in enumerate(NAMES)])
        self.write("a.csv", legend.getvalue())
        self.write("d.csv", 'key,people,tax,name,holy\na0,9223372036854775807,-0.05,"=A\nB",true\n'
                   "a1,-3,2,,false\n")
        types = {"people": "integer", "tax": "decimal", "name": "text", "holy": "boolean"}
        self.map = {"layers": [{"image": "a.png", "legend": "a.csv"}],
                    "locations": {"land": 6, "sea": 1},
                    "data": [{"csv": "d.csv", "level": "area", "columns": {
                        name: {"type": kind, "carry": "copy"} for name, kind in types.items()}}]}
        self.write("map.json", json.dumps(self.map))
        self.mapc("build")

    def rows(self, name):
        text = self.text(name)
        self.assertEqual(text[0], "\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:], newline="")))

    def test_each_level_has_the_records_of_the_hierarchy(self):
        self.mapc("export", "table", "--to", "x")
        self.assertFalse((self.folder / "x/continents.csv").exists())
        for level, above in zip(LEVELS[:-1], LEVELS[1:]):
            self.assertEqual(
                [(row["key"], int(row["id"]), row["name"].lstrip(), row["kind"], row.get(above),
                  row.get("color"), [int(row["x"]), int(row["y"])], int(row["pixels"]))
                 for row in self.rows(f"x/{level}s.csv")],
                [tuple(record.get(field) for field in
                       ("key", "id", "name", "kind", "parent", "color", "center", "pixels"))
                 for record in self.places("build")[level].values()])
        self.assertEqual([[row[title] for title in ("people", "tax", "data_name", "holy")]
                          for row in self.rows("x/areas.csv")[:3]],
                         [["9223372036854775807", "-0.05", " =A\nB", "true"],
                          ["-3", "2.00", "", "false"], [""] * 4])

    def test_names_are_never_formulas(self):
        self.mapc("export", "names", "--to", "x")
        rows = self.rows("x/names.csv")
        self.assertEqual([row["name"] for row in rows if row["name"][0] in "=+-@"], [])
        self.assertEqual({(row["level"], row["key"]): row["name"].lstrip() for row in rows},
                         {(level, key): record["name"]
                          for level, records in self.places("build").items()
                          for key, record in records.items() if record["name"]})

    def test_gettext_finds_each_name_by_its_key(self):
        self.mapc("export", "names", "--to", "x")
        start, messages = self.text("x/names.pot").split("\n\n", 1)
        self.write("x/fr.po", start + "\n\n" + messages.replace('msgstr ""', 'msgstr "found"'))
        subprocess.run([need_program("msgfmt"), "--check", "-o", "fr.mo", "fr.po"],
                       cwd=self.folder / "x", check=True, capture_output=True)
        with open(self.folder / "x/fr.mo", "rb") as file:
            catalog = gettext.GNUTranslations(file)
        self.assertEqual([catalog.pgettext(f"area/a{i}", name) for i, name in enumerate(NAMES)],
                         ["found"] * len(NAMES))

    def test_geojson_has_the_data_as_plain_properties(self):
        self.mapc("export", "geojson", "--to", "x")
        first, second = (feature["properties"]
                         for feature in json.loads(self.text("x/areas.geojson"))["features"][:2])
        self.assertEqual([first[name] for name in ("name", "data_name", "people", "tax", "holy")],
                         ["=1+1", "=A\nB", 2**63 - 1, -0.05, True])
        self.assertIsNone(second["data_name"])

    def test_the_index_has_the_data_of_locations(self):
        key = next(iter(self.places("build")["location"]))
        self.write("d.csv", f"key,people,tax,name,holy\n{key},5,,x,\n")
        self.map["data"][0]["level"] = "location"
        self.write("map.json", json.dumps(self.map))
        self.mapc("export", "index", "--to", "x")
        locations = json.loads(self.text("x/index.json"))["locations"]
        self.assertEqual([place["data"] for place in locations[:2]],
                         [{"name": "x", "people": 5}, {}])
