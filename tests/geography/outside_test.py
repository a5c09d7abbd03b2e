"""Has GDAL judge the exports, and finds two known straits on the real world in ../shared."""
import array
import json
import os
import random
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from needs import need_program, need_shared, world_folder

ROOT = Path(__file__).resolve().parents[2]
MAPC = os.environ["MAPC"]
LEVELS = ["location", "province", "area", "region", "subcontinent"]


def run(*words):
    result = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    if result.returncode:
        raise AssertionError(f"{words}: status {result.returncode}\n{result.stderr[-4000:]}")
    return result.stdout


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mapc-geography-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, value):
        (self.folder / name).write_text(json.dumps(value))
        return self.folder / name

    def build(self, map_file, *formats):
        ledger = self.folder / "keys.jsonl"
        run(MAPC, "build", map_file, "--ledger", ledger, "--out", self.folder)
        for name in formats:
            run(MAPC, "export", name, map_file, "--ledger", ledger, "--to", self.folder)
        return json.loads((self.folder / "hierarchy.json").read_bytes())

    def raster(self, *command):
        run(*command, self.folder / "out.raw", "-q", "-ot", "UInt32", "-of", "ENVI")
        values = array.array("I", (self.folder / "out.raw").read_bytes())
        (self.folder / "out.raw").unlink()
        return values

    def check_exports(self, map_file, extent, levels=LEVELS, reproject=None):
        """Every level is valid, and burns to what the index picture and its table say."""
        need_program("gdal_rasterize")
        hierarchy = self.build(map_file, "geojson", "index")
        table = json.loads((self.folder / "index.json").read_bytes())["locations"]
        indexes = self.raster("gdal_translate", self.folder / "index.png")
        bands = [self.raster("gdal_translate", "-b", band, self.folder / "locations.png")[::97]
                 for band in (1, 2, 3)]
        self.assertTrue([table[index]["color"] for index in indexes[::97]]
                        == ["#%02x%02x%02x" % rgb for rgb in zip(*bands)])
        for level in levels:
            path = self.folder / f"{level}s.geojson"
            ids = {record["key"]: record["id"] for record in hierarchy[level + "s"]}
            answer = run("ogrinfo", "-q", path, "-dialect", "sqlite", "-sql",
                         f"select count(*), sum(ST_IsValid(geometry) = 1) from {level}s")
            self.assertEqual(re.findall(r"\) = (\d+)\n", answer), [str(len(ids))] * 2, level)
            if reproject:
                run("ogr2ogr", "-t_srs", reproject, path.with_suffix(".json"), path)
                path = path.with_suffix(".json")
            burnt = self.raster("gdal_rasterize", "-a", "id", "-te", *extent,
                                "-ts", *hierarchy["size"], path)
            wanted = [ids[row["key" if level == "location" else level]] for row in table]
            self.assertTrue(burnt == array.array("I", map(wanted.__getitem__, indexes)), level)


class Gdal(Case):
    def test_without_bounds_the_polygons_lie_on_the_picture(self):
        folder = ROOT / "testdata" / "anatolia"
        layer = {"image": str(folder / "areas.png"), "legend": str(folder / "legend.csv")}
        example = self.write("map.json", {"layers": [layer]})
        width, height = self.build(example)["size"]
        self.check_exports(example, [0, -height, width, 0])

    def speckled_map(self, **fields):
        """Squares of land of about a pixel, which touch at corners and enclose one another."""
        dice = random.Random(1)
        features = []
        for _ in range(4000):
            x, y, side = dice.uniform(10, 40), dice.uniform(35, 70), dice.uniform(0.2, 0.7)
            ring = [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
            features.append({"type": "Feature", "properties": {"name": dice.choice("abc")},
                             "geometry": {"type": "Polygon", "coordinates": [ring]}})
        self.write("land.geojson", {"type": "FeatureCollection", "features": features})
        layer = {"geojson": "land.geojson", "kind": "land", "area": "name"}
        return self.write("map.json", {"size": [97, 131], "bounds": [10, 35, 40, 70], "wrap": True,
                                       "layers": [layer], **fields})

    def test_specks_and_touching_corners_are_valid(self):
        self.check_exports(self.speckled_map(), [10, 35, 40, 70])

    def test_mercator_is_undone(self):
        extent = [1113194.9079, 4163881.1441, 4452779.6317, 11068715.6594]
        self.check_exports(self.speckled_map(projection="mercator"), extent, LEVELS[:3],
                           "EPSG:3857")


class WorldGdal(Case):
    def test_the_world_is_valid_and_burns_to_its_picture(self):
        self.check_exports(world_folder() / "vector.json", [-180, -90, 180, 90],
                           ["location", "region"])


class WorldStraits(Case):
    def test_sicily_and_hokkaido_are_joined_by_default(self):
        world = need_shared("maps/world")
        hierarchy = self.build(self.write("map.json", {
            **json.loads((world / "painted.json").read_text()),
            "bounds": [-180, -90, 180, 90],
            "layers": [{"image": f"{world}/areas.png", "legend": f"{world}/legend.csv"},
                       {"mask": f"{world}/impassable.png"}],
            "density": f"{world}/density.png",
            "names": {"geojson": f"{world}/cities.geojson", "rank": "population"},
            "rivers": {"geojson": f"{world}/rivers.geojson", "rank": "rank"},
            "elevation": {"image": f"{world}/elevation.png", "step": 30},
        }))
        locations = {record["key"]: record for record in hierarchy["locations"]}
        areas = {record["key"]: record["parent"] for record in hierarchy["provinces"]}
        joined = [{areas[locations[strait[end]]["parent"]] for end in ("from", "to")}
                  for strait in hierarchy["straits"]]
        self.assertIn({"messina", "reggio_calabria"}, joined)
        self.assertIn({"hokkaido", "aomori"}, joined)

        pack = self.folder / "map.pack"
        for ends in ("palermo", "rome"), ("sapporo", "tokyo"):
            path = ["query", pack, "--json", "--path", *ends]
            self.assertIsNotNone(json.loads(run(MAPC, *path))["path"], ends)
            self.assertIsNone(json.loads(run(MAPC, *path, "--no-straits"))["path"], ends)

        # The heights follow the size of their picture, so they have a bound of their own.
        data = pack.read_bytes()
        directory = data[32:32 + 24 * struct.unpack_from("<I", data, 20)[0]]
        heights = sum(size for name, _, size in struct.iter_unpack("<8sQQ", directory)
                      if name.startswith((b"grid", b"tile")))
        self.assertLess(len(data) - heights, 16_000_000)
        self.assertTrue(0 < heights < 2_000_000, heights)
        self.assertGreater(locations["lhasa"]["elevation"], 3500)
        self.assertTrue(locations["palermo"]["coastal"] and not locations["madrid"]["coastal"])
        self.assertIn("river", locations["cairo"]["links"])
