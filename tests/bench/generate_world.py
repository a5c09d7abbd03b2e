#!/usr/bin/python3
"""Makes up a world of 8192 x 4096 pixels and about 34,000 locations, for tests and benchmarks.

usage: generate_world.py FOLDER

It writes three map files and their sources: painted.json; vector.json, the same world as GeoJSON;
and smoothed.json, the standard edit, which smooths the edges of the impassable ground. Rivers,
cities and elevation lie beside them. A folder that this version has already filled is left alone.
"""
import csv
import hashlib
import importlib
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from painted_map import Raster, stretch

# Whether these have type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")
ndimage = importlib.import_module("scipy.ndimage")
measure = importlib.import_module("skimage.measure")

SEED = 1
HEIGHT, WIDTH = SHAPE = 4096, 8192
COARSE = 4  # density and elevation have one pixel for this many a side
MASK_STEP = 8  # the impassable ground is drawn in squares of this side, which the edit rounds off
LAND_SHARE = 0.31
IMPASSABLE_SHARE = 0.05  # of the land
LAKE_SHARE = 0.004  # of the land, beside the hollows that the coast encloses
SMALLEST_LAKE, LARGEST_LAKE = 20, 20_000  # pixels; larger enclosed water is a sea
AREAS, REGIONS, SUBCONTINENTS, SEAS, RIVERS, CITIES = 4500, 240, 22, 300, 1200, 7000
SETTINGS = {"format": 1, "wrap": True, "seed": 1, "density": "density.png", "min_pixels": 9,
            "locations": {"land": 25500, "impassable": 2000, "sea": 5500}}

Dice = np.random.RandomState  # its numbers are the same in every version of NumPy
Json = dict[str, Any]


def noise(dice: Dice, coarsest: int, height: int, roughness: float) -> Raster:
    """Fractal noise with a deviation of 1, twice as wide as high, that wraps from east to west.

    It starts with `coarsest` rows. Each octave doubles them, at `roughness` times the strength.
    """
    field = dice.standard_normal((coarsest, 2 * coarsest)).astype(np.float32)
    strength = 1.0
    while (rows := len(field)) < height:
        padded = Image.fromarray(np.pad(field, ((0, 0), (2, 2)), "wrap"))
        field = np.array(padded.resize((4 * rows, 2 * rows), Image.BICUBIC,
                                       (2, 0, 2 * rows + 2, rows)))
        strength *= roughness
        if 2 * rows < HEIGHT:  # noise in single pixels would fray every outline
            field += strength * dice.standard_normal(field.shape).astype(np.float32)
    scaled: Raster = (field - field.mean()) / field.std()
    return scaled


def latitudes(rows: int) -> Raster:
    return np.linspace(90, -90, rows, dtype=np.float32)[:, None]


def coarse(raster: Raster) -> Raster:
    return raster[COARSE // 2::COARSE, COARSE // 2::COARSE]


def highest(field: Raster, share: float, among: Any = ...) -> Raster:
    """Where the field is as high as in that share of the pixels `among`."""
    found: Raster = field > np.quantile(field[among].ravel()[::7], 1 - share)
    return found


def body_sizes(water: Raster) -> Raster:
    bodies, _ = ndimage.label(water)
    sizes: Raster = np.bincount(bodies.ravel()).astype(np.int32)[bodies]
    return sizes


def scatter(dice: Dice, weights: Raster, count: int) -> Raster:
    """Distinct pixels of the map as rows of y and x, as likely as the coarse `weights` say."""
    chances = weights.ravel() / weights.sum(dtype=np.float64)
    chosen = dice.choice(weights.size, count, replace=False, p=chances.astype(np.float64))
    return np.stack(np.unravel_index(chosen, weights.shape), axis=1) * COARSE + COARSE // 2


def nearest(sites: Raster, points: Raster) -> Raster:
    found: Raster = ((points[:, None] - sites)**2).sum(axis=2).argmin(axis=1)
    return found


def zones(sites: Raster, warp: tuple[Raster, Raster]) -> Raster:
    """Each pixel's nearest site, counted from 1, with the borders bent by `warp`."""
    half = np.zeros((HEIGHT // 2, WIDTH // 2), np.int32)
    half[sites[:, 0] // 2, sites[:, 1] // 2] = np.arange(1, len(sites) + 1)
    half = half[tuple(ndimage.distance_transform_edt(half == 0, return_distances=False,
                                                     return_indices=True))]
    ys, xs = np.arange(HEIGHT, dtype=np.int16)[:, None], np.arange(WIDTH, dtype=np.int16)
    found: Raster = half[(ys + warp[0]).clip(0, HEIGHT - 1) // 2, (xs + warp[1]) % WIDTH // 2]
    return found


def made_up_names(dice: Dice) -> Iterator[str]:
    """No two have the same slug. Some have letters beyond ASCII."""
    syllables = "ba be da do fa gu ha ka kö la li ma mi na ño pa ra ri sa şe ta to va zé".split()
    words = list(itertools.product(syllables, syllables, syllables, ["", "n", "r"]))
    return ("".join(words[i]).capitalize() for i in dice.permutation(len(words)))


def degrees(points: Raster) -> Any:
    """Rows of y and x, which count from the first pixel's middle, as GeoJSON's positions."""
    return ((points[:, ::-1] + 0.5) * [360 / WIDTH, -180 / HEIGHT] + [-180, 90]).round(4).tolist()


def feature(properties: Json, shape: str, coordinates: Any) -> Json:
    return {"type": "Feature", "properties": properties,
            "geometry": {"type": shape, "coordinates": coordinates}}


def outlines(numbers: Raster, properties: dict[int, Json]) -> list[Json]:
    """A feature for each number in `properties`, which holds the middles of just its pixels."""
    features = []
    boxes = ndimage.find_objects(numbers)
    for number in properties:
        box, polygons = boxes[number - 1], []
        parts, _ = ndimage.label(numbers[box] == number)
        for part, inner in enumerate(ndimage.find_objects(parts), 1):
            corner = [box[axis].start + inner[axis].start - 1 for axis in (0, 1)]
            # The outer ring comes first, as GeoJSON wants it.
            rings = measure.find_contours(np.pad(parts[inner] == part, 1), 0.5)
            polygons.append([degrees(ring + corner) for ring in rings])
        features.append(feature(properties[number], "MultiPolygon", polygons))
    return features


def present(numbers: Raster) -> list[int]:
    return [int(number) for number in np.flatnonzero(np.bincount(numbers)) if number]


class World:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.dice = dice = Dice(SEED)
        self.names = made_up_names(dice)

        # Continents and islands, with an ocean at the north pole and land at the south pole.
        latitude = latitudes(HEIGHT)
        relief = noise(dice, 4, HEIGHT, 0.63)
        relief += (-latitude - 72).clip(0) / 4 - (latitude - 68).clip(0) / 7
        self.sea = ~highest(relief, LAND_SHARE)
        hollows = self.sea & (body_sizes(self.sea) <= LARGEST_LAKE)
        self.sea &= ~hollows
        offshore = ndimage.distance_transform_edt(coarse(self.sea))
        self.inland, self.coast = ndimage.distance_transform_edt(~coarse(self.sea),
                                                                 return_indices=True)
        lakes = hollows | (highest(noise(dice, 128, HEIGHT, 0.5), LAKE_SHARE) & ~self.sea)
        lakes &= body_sizes(lakes) >= SMALLEST_LAKE
        self.lakes, _ = ndimage.label(lakes)
        self.land = ~self.sea & ~lakes

        # People live in middle latitudes, and ships keep near the coast.
        rows = HEIGHT // COARSE
        climate = np.exp(-((np.abs(latitudes(rows)) - 30) / 35)**2)
        people = 20 + 90 * climate * np.exp(0.6 * noise(dice, 8, rows, 0.6))
        ships = 25 + 130 * np.exp(-offshore / 15)
        self.density = np.where(coarse(self.sea), ships, people).clip(1, 255)

    def write_picture(self, name: str, pixels: Raster) -> None:
        Image.fromarray(pixels).save(self.folder / f"{name}.png")

    def write_features(self, name: str, features: list[Json]) -> None:
        (self.folder / f"{name}.geojson").write_text(
            json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False,
                       separators=(",", ":")), "utf-8")

    def name_land(self, sites: Raster, numbers: list[int]) -> dict[int, Json]:
        """The first sites are also the middles of regions, and the very first of subcontinents."""
        region_of = nearest(sites[:REGIONS], sites)
        subcontinent_of = nearest(sites[:SUBCONTINENTS], sites[:REGIONS])[region_of]
        regions = list(itertools.islice(self.names, REGIONS))
        subcontinents = list(itertools.islice(self.names, SUBCONTINENTS))
        return {number: {"area": next(self.names), "region": regions[region_of[number - 1]],
                         "subcontinent": subcontinents[subcontinent_of[number - 1]]}
                for number in numbers}

    def write_areas(self) -> None:
        """As polygons, seas run on under the land, and land under the lakes."""
        dy, dx = ((14 * noise(self.dice, 32, HEIGHT, 0.5)).astype(np.int16) for _ in range(2))
        sites = scatter(self.dice, self.density * coarse(self.land), AREAS)
        areas = zones(sites, (dy, dx)) * ~self.sea
        seas = zones(scatter(self.dice, self.density * coarse(self.sea), SEAS), (dx, dy))
        layers = [
            ("sea", "seas", seas,
             {n: {"area": f"{next(self.names)} Sea"} for n in present(seas[self.sea])}),
            ("land", "areas", areas, self.name_land(sites, present(areas[self.land]))),
            ("lake", "lakes", self.lakes,
             {n: {"area": f"Lake {next(self.names)}"} for n in present(self.lakes.ravel())})]
        colors = iter(self.dice.permutation(np.arange(1, 1 << 24, 251)))
        painted, legend = np.zeros(SHAPE, "<u4"), []
        for kind, name, numbers, properties in layers:
            self.write_features(name, outlines(numbers, properties))
            palette = np.zeros(numbers.max() + 1, painted.dtype)
            for number, cells in properties.items():
                palette[number] = next(colors)
                legend.append({"color": f"#{palette[number]:06x}", "kind": kind, **cells})
            np.copyto(painted, palette[numbers], where=numbers > 0)
        self.write_picture("areas", painted.view(np.uint8).reshape(*SHAPE, 4)[..., 2::-1])
        with open(self.folder / "legend.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["color", "kind", "area", "region", "subcontinent"])
            writer.writeheader()
            writer.writerows(legend)

    def write_mountains(self) -> None:
        """Ranges run where one noise crosses zero, and are as high as another says."""
        rows = HEIGHT // COARSE
        ranges = np.exp(-4 * np.abs(noise(self.dice, 8, rows, 0.5)))
        heights = (ranges * (2 + noise(self.dice, 16, rows, 0.5)).clip(0) * self.inland.clip(0, 6)
                   + np.sqrt(self.inland.clip(0, 50)))
        self.write_picture("elevation", (heights * 255 / heights.max()).astype(np.uint8))
        step = MASK_STEP // COARSE
        mask = stretch(highest(heights, IMPASSABLE_SHARE, coarse(self.land))[::step, ::step], SHAPE)
        self.write_picture("impassable", mask)
        blurred = ndimage.uniform_filter(mask * np.uint8(255), MASK_STEP + 1,
                                         mode=["nearest", "wrap"])
        self.write_picture("impassable-smoothed", blurred > 127)

    def write_rivers(self) -> None:
        """Each winds from a spring to the nearest coast. The longest have rank 0."""
        springs = scatter(self.dice, np.sqrt(self.inland) * self.density, RIVERS)
        mouths = self.coast[:, springs[:, 0] // COARSE, springs[:, 1] // COARSE].T * COARSE
        lengths = np.hypot(*(mouths - springs).T)
        features = []
        for place, river in enumerate(np.argsort(-lengths, kind="stable")):
            steps = int(lengths[river] / 3) + 2
            drift = ndimage.gaussian_filter1d(self.dice.normal(0, 3, (steps, 2)), 2, 0).cumsum(0)
            ends = springs[river] - drift[0], mouths[river] - drift[-1]
            course = drift + np.linspace(*ends, steps)
            features.append(feature({"rank": 12 * place // RIVERS}, "LineString",
                                    degrees(course.clip(0, [HEIGHT - 1, WIDTH - 1]))))
        self.write_features("rivers", features)

    def write_cities(self) -> None:
        places = degrees(scatter(self.dice, self.density**2 * coarse(self.land), CITIES))
        self.write_features("cities", [
            feature({"name": next(self.names), "population": 30_000_000 // rank}, "Point", place)
            for rank, place in enumerate(places, 1)])

    def write_map_files(self) -> None:
        picture = {"image": "areas.png", "legend": "legend.csv"}
        mask = {"mask": "impassable.png", "kind": "impassable"}
        polygons = [{"geojson": "seas.geojson", "kind": "sea", "area": "area"},
                    {"geojson": "areas.geojson", "kind": "land", "area": "area",
                     "region": "region", "subcontinent": "subcontinent"},
                    {"geojson": "lakes.geojson", "kind": "lake", "area": "area"}]
        maps: dict[str, Json] = {
            "vector": {"size": [WIDTH, HEIGHT], "bounds": [-180, -90, 180, 90],
                       "layers": [*polygons, mask]},
            "smoothed": {"layers": [picture, mask | {"mask": "impassable-smoothed.png"}]},
            "painted": {"layers": [picture, mask]}}
        for name, fields in maps.items():
            (self.folder / f"{name}.json").write_text(json.dumps(SETTINGS | fields, indent=1))


def main(folder: Path) -> None:
    stamp, version = folder / "version.txt", hashlib.sha256(Path(__file__).read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == version:
        return
    print(f"Generating a world in {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    world = World(folder)
    world.write_picture("density", world.density.astype(np.uint8))
    world.write_areas()
    world.write_mountains()
    world.write_rivers()
    world.write_cities()
    world.write_map_files()
    stamp.write_text(version)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
