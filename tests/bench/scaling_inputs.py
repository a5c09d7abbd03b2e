"""What the cases of scaling.py make their inputs with."""
import ctypes
import ctypes.util
import json
import math
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from painted_map import Raster, write_picture
from timing import measure

CELL = 4  # the side of a location in a grid, in pixels
ANY_RETIREMENTS = "--max-retired 2000000"


class Project:
    """A folder with a map, in which a case makes its input."""

    def __init__(self, mapc: Path, folder: Path) -> None:
        self.mapc = mapc
        self.folder = folder

    def run(self, arguments: str, status: int = 0) -> float:
        return measure([self.mapc, *arguments.split()], status, self.folder).processor_seconds

    def write(self, name: str, lines: Iterable[str], end: str = "\n") -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text("".join(line + end for line in lines))

    def set(self, **fields: object) -> None:
        """Adds fields to the map file."""
        path = self.folder / "map.json"
        old = json.loads(path.read_text()) if path.exists() else {}
        path.write_text(json.dumps(old | fields))

    def paint(self, name: str, colors: Raster) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        channels = np.stack([colors >> 16, colors >> 8, colors], axis=-1)
        write_picture(self.folder / name, channels.astype(np.uint8))

    def land_and_sea(self, is_land: Raster) -> None:
        self.paint("areas.png", is_land * 0xFFFFFF)
        self.write("areas.csv", ["color,kind,area", "#000000,sea,", "#ffffff,land,Home"])
        self.set(layers=[{"image": "areas.png", "legend": "areas.csv"}])

    def locations(self, n: int, **fields: object) -> None:
        """Builds the locations l1 to ln, in the provinces p0 and on, which have four each."""
        self.paint("painted.png", grid(n))
        self.write("painted.csv", ["color,kind,key,province,area"] + [
            f"#{i:06x},land,l{i},p{(i - 1) // 4},a{(i - 1) // 16}" for i in numbers(n)])
        self.set(layers=[{"locations": "painted.png", "definitions": "painted.csv"}], **fields)
        self.run("build")

    def people(self, n: int) -> None:
        """The same, with a table of data."""
        self.write("people.csv", ["key,people"] + [f"l{i},1000" for i in numbers(n)])
        self.locations(n, data=[
            {"csv": "people.csv", "columns": {"people": {"type": "integer", "carry": "share"}}}])

    def mod(self, n: int, folder: str, picture: str, row: str = "x;x") -> None:
        """The picture and the definitions of a game's mod, whose provinces have the ids 1 to n."""
        self.paint(f"mod/{folder}/{picture}", grid(n))
        self.write(f"mod/{folder}/definition.csv", [f"0;0;0;0;{row}"] + [
            f"{i};{i >> 16};{i >> 8 & 255};{i & 255};{row}" for i in numbers(n)])

    def eu4(self, n: int, end: str = "\n") -> None:
        self.mod(n, "map", "provinces.bmp")
        self.write("mod/map/default.map", ["sea_starts = { }"])
        self.write("mod/map/area.txt", [f"a{i} = {{ {i} {i + 1} }}" for i in range(1, n, 2)], end)

    def take_mod(self, picture: str, game: str) -> None:
        self.run(f"import mod/{picture} --format {game} --out .")
        self.run("build")

    def edit(self, lines: Iterable[str]) -> None:
        self.write("edits.txt", lines)
        self.run(f"build {ANY_RETIREMENTS}")

    def features(self, name: str, features: Iterable[tuple[object, object]]) -> None:
        """Writes GeoJSON from pairs of properties and a geometry."""
        self.write(name, [json.dumps({"type": "FeatureCollection", "features": [
            {"type": "Feature", "properties": properties, "geometry": geometry}
            for properties, geometry in features]})])

    def one_huge_place(self, n: int) -> None:
        """Builds `all`, a comb whose teeth face the islands l1 to ln across the sea `water`."""
        cells = grid(n)[::CELL, ::CELL]
        y, x = np.indices([8 * count for count in cells.shape])
        colors = np.where((y % 8 // 3 == 1) & (x % 8 // 3 == 1), cells[y // 8, x // 8], 0xFFFFFE)
        colors[y % 8 == 0] = 0xFFFFFF
        colors[:, 0] = 0xFFFFFF
        self.paint("painted.png", colors)
        self.write("painted.csv", ["color,kind,key", "#ffffff,land,all", "#fffffe,sea,water"]
                   + [f"#{i:06x},land,l{i}" for i in numbers(n)])
        self.set(layers=[{"locations": "painted.png", "definitions": "painted.csv"}])
        self.run("build")


Maker = Callable[[Project, int], str]


@dataclass
class Case:
    make: Maker
    n: int
    status: int


class Cases(dict[str, Case]):
    def add(self, n: int, status: int = 0) -> Callable[[Maker], None]:
        """`n` is the smaller size, and `status` what the command ends with."""
        def add(make: Maker) -> None:
            self[make.__name__] = Case(make, n, status)
        return add


def numbers(n: int, step: int = 1) -> range:
    return range(1, n + 1, step)


def grid(n: int) -> Raster:
    """Squares in the colors 1 to n, by rows. The last takes what is left of its row."""
    width = math.isqrt(n) // 4 * 4
    cells = np.minimum(np.arange(-(-n // width) * width) + 1, n).reshape(-1, width)
    return cells.repeat(CELL, 0).repeat(CELL, 1)


def specks(n: int, side: int, apart: int) -> Raster:
    y, x = np.indices((math.isqrt(n) * apart,) * 2)
    found: Raster = (x % apart < side) & (y % apart < side)
    return found


def box(west: float, south: float, east: float, north: float) -> object:
    ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
    return {"type": "Polygon", "coordinates": [ring]}


class Revisions:
    """Writes the lines of a ledger. An event is given as what follows its field "rev"."""

    def __init__(self, lines: list[str], count: int) -> None:
        self.lines = lines
        self.count = count
        self.xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
        self.xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
        self.xxh3.restype = ctypes.c_uint64

    def add(self, parents: list[str], events: list[str]) -> str:
        """Returns its id."""
        digest = 1
        for part in [struct.pack("<Q", int(p, 16)) for p in parents] + [e.encode() for e in events]:
            digest = self.xxh3(part, len(part), digest)
        self.count += 1
        self.lines.append(json.dumps({"revision": self.count, "id": f"{digest:016x}",
                                      "parents": parents, "events": len(events)},
                                     separators=(",", ":")))
        self.lines.extend(f'{{"rev":"{digest >> 32:08x}"{event}' for event in events)
        return f"{digest:016x}"
