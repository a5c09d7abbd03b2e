"""Draws a small map that uses every kind of source, in whole numbers, so that it never varies."""
import csv
import json
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

WIDTH, HEIGHT = 120, 60
WHITE, BLACK = 0xffffff, 0
NORTH_SEA, SOUTH_SEA, LAKE, POND = 0x2040c0, 0x2050d0, 0x40c0f0, 0x50d0f0
WEST, EAST, SOUTH, SEAM, ISLES, RISEN = 0xc04020, 0x40c020, 0xc0c020, 0xc020c0, 0x804080, 0x208080
NAMES = ["Diyarbakır", "İzmir", "Łódź", "Москва", "Entre Ríos", "東京", "Iğdır", "Große Ebene",
         "Şərur", "Île", "Isıklı", "Nordsee", "Südsee", "Eurasia", "Terra", "Köln", "Ísafjörður",
         "Troy", "forest", "steppe"]

Painter = Callable[[int, int], int]


def write_png(path: Path, paint: Painter, white_is_clear: bool = False) -> None:
    def chunk(name: bytes, data: bytes) -> bytes:
        body = name + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + b"".join(paint(x, y).to_bytes(3, "big") for x in range(WIDTH))
                    for y in range(HEIGHT))
    path.write_bytes(b"\x89PNG\r\n\x1a\n"
                     + chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0))
                     + (chunk(b"tRNS", b"\0\xff" * 3) if white_is_clear else b"")
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_features(path: Path, *features: tuple[str, object, dict[str, object]]) -> None:
    path.write_text(json.dumps({"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": properties,
         "geometry": {"type": shape, "coordinates": coordinates}}
        for shape, coordinates, properties in features]}), encoding="utf-8")


def within(x: int, y: int, center_x: int, center_y: int, radius: int) -> bool:
    across = min(abs(x - center_x), WIDTH - abs(x - center_x))
    return across ** 2 + (y - center_y) ** 2 < radius ** 2


def ground(x: int, y: int) -> int:
    for color, *disc in [(LAKE, 36, 24, 4), (POND, 62, 36, 3), (SEAM, 2, 30, 11),
                         (ISLES, 96, 14, 3), (ISLES, 103, 11, 3), (ISLES, 99, 20, 1)]:
        if within(x, y, *disc):
            return color
    if within(x, y, 40, 30, 22) or within(x, y, 68, 30, 19):
        return SOUTH if y > 39 + x % 7 // 3 else WEST if x < 50 + y // 5 else EAST
    return NORTH_SEA if y < 30 else SOUTH_SEA


def flooded(x: int, y: int) -> int:
    """An edit: a coast sinks, a border moves and an island rises."""
    if within(x, y, 80, 22, 10):
        return NORTH_SEA
    if within(x, y, 100, 34, 6):
        return RISEN
    return WEST if ground(x, y) == EAST and x < 60 else ground(x, y)


def drained(x: int, y: int) -> int:
    """Another edit, far from the first."""
    return SEAM if within(x, y, 8, 44, 7) else ground(x, y)


def write_ground(folder: Path, paint: Painter) -> None:
    write_png(folder / "areas.png", paint)


def write_geography(folder: Path, towns: Sequence[str], terrains: Sequence[str]) -> None:
    write_png(folder / "density.png", lambda x, y: 0x010101 * (60 + x + y))
    write_png(folder / "peaks.png", lambda x, y: WHITE if within(x, y, 48, 16, 5) else BLACK)
    write_png(folder / "borders.png", lambda x, y: BLACK if x == 28 + y // 12 else WHITE)
    write_png(folder / "heights.png",
              lambda x, y: 0x010101 * max(x * y % 9, 240 - 24 * abs(x + y // 2 - 84)))
    write_png(folder / "terrain.png", lambda x, y: 0x008000 if (x + 2 * y) % 50 < 22 else 0xc0a060)
    write_table(folder / "terrain.csv",
                [("color", "terrain"), ("#008000", terrains[0]), ("#c0a060", terrains[1])])
    write_features(folder / "rivers.geojson",
                   ("LineString", [[-60.5, 20.25], [-48.1, -3.3], [-55.7, -62.9]], {"rank": 1}),
                   ("LineString", [[10.5, 0.75], [45.25, -9.5], [82.1, -4.4]], {"rank": 6}))
    write_table(folder / "towns.csv", [("name", "lon", "lat", "rank"),
                                       (towns[0], -100.5, 1.25, 900.5), (towns[1], 30.75, 12.5, 7)])


def write_map(folder: Path, names: Sequence[str] = tuple(NAMES)) -> Path:
    """Writes the sources, and returns the map file. `names` takes the place of NAMES."""
    (west, east, south, seam, isles, risen, lake, near, far, cape, painted, north_sea, south_sea,
     subcontinent, continent, city, village, pin, *terrains) = names
    folder.mkdir(parents=True, exist_ok=True)
    write_ground(folder, ground)
    write_geography(folder, [city, village], terrains)
    lands = [(WEST, west, near), (EAST, east, near), (SOUTH, south, near), (SEAM, seam, far),
             (ISLES, isles, far), (RISEN, risen, far)]
    waters = [(NORTH_SEA, "sea", north_sea), (SOUTH_SEA, "sea", south_sea), (LAKE, "lake", lake),
              (POND, "lake", "")]
    write_table(folder / "legend.csv", [
        ("color", "kind", "area", "region", "subcontinent", "continent"),
        *((f"#{color:06x}", "land", area, region, subcontinent, continent)
          for color, area, region in lands),
        *((f"#{color:06x}", kind, area, "", "", "") for color, kind, area in waters)])
    ring = [[70.5, -50.25], [110.1, -55.5], [100.9, -80.3], [65.2, -75.7], [70.5, -50.25]]
    write_features(folder / "cape.geojson", ("Polygon", [ring], {"name": cape}))
    write_png(folder / "painted.png", lambda x, y: 0x123456 if within(x, y, 16, 7, 4) else WHITE,
              white_is_clear=True)
    write_table(folder / "painted.csv", [("color", "kind", "name"), ("#123456", "land", painted)])
    settings = {
        "format": 1, "wrap": True, "seed": 7, "bounds": [-180, -90, 180, 90],
        "layers": [
            {"image": "areas.png", "legend": "legend.csv"},
            {"geojson": "cape.geojson", "kind": "land", "area": "name"},
            {"locations": "painted.png", "definitions": "painted.csv"},
            {"mask": "peaks.png", "kind": "impassable"},
            {"borders": "borders.png"}],
        "density": "density.png",
        "locations": {"land": 48, "impassable": 2, "sea": 12},
        "rivers": {"geojson": "rivers.geojson", "rank": "rank"},
        "elevation": {"image": "heights.png", "step": 20},
        "terrain": {"image": "terrain.png", "legend": "terrain.csv"},
        "names": {"csv": "towns.csv", "important": 100},
        "pins": [{"key": "troy", "name": pin, "at": [44, 34]}],
        "archipelago": True}
    (folder / "map.json").write_text(json.dumps(settings, indent=1), encoding="utf-8")
    return folder / "map.json"
