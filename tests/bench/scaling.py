#!/usr/bin/python3
"""Runs each command on an input of size N and on one of 10 N, and compares the processor times.

Ten times the input should take at most about twelve times the time. A case is a function here that
writes its input into a project, and returns the arguments to time.
"""
import argparse
import ctypes
import ctypes.util
import json
import math
import shutil
import struct
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from painted_map import Raster, write_picture
from speed import print_table
from timing import ROOT, measure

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


@dataclass
class Case:
    make: Callable[[Project, int], str]
    n: int
    status: int


CASES: dict[str, Case] = {}


def case(n: int, status: int = 0) -> Callable[[Callable[[Project, int], str]], None]:
    """`n` is the smaller size, and `status` what the command ends with."""
    def add(make: Callable[[Project, int], str]) -> None:
        CASES[make.__name__] = Case(make, n, status)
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


def add_merges(ledger: Path, n: int) -> None:
    """Appends n pairs of branches, each of which renames a location, and their merges."""
    xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
    xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
    xxh3.restype = ctypes.c_uint64
    lines = ledger.read_text().splitlines()
    last = json.loads(next(line for line in reversed(lines) if line.startswith('{"revision"')))

    def add(parents: list[str], events: list[str]) -> str:
        digest = 1
        for part in [struct.pack("<Q", int(p, 16)) for p in parents] + [e.encode() for e in events]:
            digest = xxh3(part, len(part), digest)
        last.update(revision=last["revision"] + 1, id=f"{digest:016x}", parents=parents,
                    events=len(events))
        lines.append(json.dumps(last, separators=(",", ":")))
        lines.extend(f'{{"rev":"{digest >> 32:08x}"{event}' for event in events)
        return f"{digest:016x}"

    for i in range(n):
        base = last["id"]
        add([add([base], [f',"set":"location","key":"l{side}","title":"Name {i}"}}'])
             for side in (1, 2)], [])
    ledger.write_text("\n".join(lines) + "\n")


# build

@case(4000)
def dither(project: Project, n: int) -> str:
    y, x = np.indices((math.isqrt(n),) * 2)
    project.land_and_sea((x + y) % 2)
    return "build --dry-run"


@case(4000)
def islands(project: Project, n: int) -> str:
    project.land_and_sea(specks(n, 4, 6))
    return "build --dry-run"


@case(4000)
def archipelago(project: Project, n: int) -> str:
    project.land_and_sea(specks(n, 4, 6))
    project.set(archipelago=True)
    return "build --dry-run"


@case(1000)
def renames(project: Project, n: int) -> str:
    project.locations(n)
    project.write("edits.txt", [f"rename l{i} Name{i}" for i in numbers(n)])
    return "build"


@case(500)
def splits_and_joins(project: Project, n: int) -> str:
    project.locations(n)
    project.write("edits.txt", [line for i in numbers(n, 4)
                                for line in (f"split l{i}", f"join l{i + 1} l{i + 2}")])
    return f"build {ANY_RETIREMENTS}"


@case(1000)
def rekeys_of_one_place(project: Project, n: int) -> str:
    project.people(16)
    project.write("edits.txt", ["rekey l1 k0"] + [f"rekey k{i} k{i + 1}" for i in range(n)])
    return "build"


@case(500, status=2)
def unknown_overrides(project: Project, n: int) -> str:
    project.locations(n)
    project.set(overrides=[{"move": f"m{i}", "to": "p0"} for i in numbers(n)])
    return "build"


@case(500, status=2)
def unknown_straits(project: Project, n: int) -> str:
    project.locations(n)
    project.set(straits={"add": [{"from": f"m{i}", "to": "l1"} for i in numbers(n)]})
    return "build"


@case(500, status=2)
def unknown_targets(project: Project, n: int) -> str:
    project.locations(4 * n)
    project.set(targets={f"area/b{i}": 2 for i in numbers(n)})
    return "build"


# data

@case(500, status=2)
def unknown_in_set_lines(project: Project, n: int) -> str:
    project.people(n)
    project.write("edits.txt", [f"set people 5 m{i}" for i in numbers(n)])
    return "data"


@case(2000)
def set_lines_of_parents(project: Project, n: int) -> str:
    project.people(n)
    project.write("edits.txt", [f"set people 5 p{i}" for i in range(n // 4)])
    return "data --fix"


@case(2000)
def one_place_made_many(project: Project, n: int) -> str:
    project.paint("painted.png", grid(n) * 0 + 0xFFFFFF)
    project.write("painted.csv", ["color,kind,key", "#ffffff,land,all"])
    project.set(layers=[{"locations": "painted.png", "definitions": "painted.csv"}])
    project.run("build")
    project.paint("painted.png", grid(n))
    project.write("painted.csv", ["color,kind,key"] + [f"#{i:06x},land,l{i}" for i in numbers(n)])
    project.run("build --retire-names")
    project.write("people.csv", ["key,people,faith", "all,1000000,old"])
    project.set(data=[{"csv": "people.csv", "columns": {
        "people": {"type": "integer", "carry": "share"},
        "faith": {"type": "text", "carry": "copy"}}}])
    return "data --fix"


# check

@case(1000, status=1)
def unknown_words(project: Project, n: int) -> str:
    project.locations(n)
    project.write("game/a.txt", [f"location:m{i}" for i in numbers(n)])
    return "check game --pattern location:KEY"


@case(1000)
def waivers(project: Project, n: int) -> str:
    project.locations(16)
    project.write("game/mapc-check.txt", [f"waive m{i}" for i in numbers(n)])
    for first in numbers(n, 10):
        project.write(f"game/{first}.txt", [f"location:m{first + i}" for i in range(10)])
    return "check game --pattern location:KEY"


def chain_of_heirs(project: Project, n: int) -> str:
    project.paint("painted/a.png", grid(16))
    project.write("retired.csv", ["key,heir"] + [f"k{i},k{i + 1}" for i in range(n)]
                  + [f"k{n},location_1"])
    return "import painted/a.png --format picture --retired retired.csv --out ."


@case(3000)
def check_heirs(project: Project, n: int) -> str:
    project.run(chain_of_heirs(project, n))
    project.write("game/a.txt", [f"owner = k{i}" for i in range(n)])
    return "check game --fix"


# show, report, diff, merge, query and view

@case(3000)
def show_heirs(project: Project, n: int) -> str:
    project.run(chain_of_heirs(project, n))
    return "show location_1"


@case(1500)
def report_merges(project: Project, n: int) -> str:
    project.locations(16)
    add_merges(project.folder / "keys.jsonl", n)
    return "report"


def two_branches(project: Project, n: int) -> None:
    project.locations(n)
    ledger = project.folder / "keys.jsonl"
    base = ledger.read_bytes()
    branches: dict[str, list[str]] = {
        "base": [],
        "theirs": [f"rekey l{i} k{i}" for i in numbers(n, 8)],
        "ours": [f"rename l{i} Name{i}" for i in numbers(n, 4)]}
    for name, lines in branches.items():
        ledger.write_bytes(base)
        shutil.rmtree(project.folder / "build")
        project.edit(lines)
        ledger.with_stem(name).write_bytes(ledger.read_bytes())


@case(1000)
def diff(project: Project, n: int) -> str:
    two_branches(project, n)
    return "diff base.jsonl theirs.jsonl --json"


@case(1000)
def merge(project: Project, n: int) -> str:
    two_branches(project, n)
    return "merge base.jsonl ours.jsonl theirs.jsonl --out merged.jsonl"


@case(5000)
def query_path(project: Project, n: int) -> str:
    project.locations(n)
    return f"query build/map.pack --path l1 l{n}"


@case(2000)
def view(project: Project, n: int) -> str:
    project.locations(n)
    return "view build"


# init and import

@case(150)
def init_many_files(project: Project, n: int) -> str:
    for i in range(n):
        x, y = i % 50, i // 50
        ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
        project.write(f"sheets/land{i}.geojson", [json.dumps({
            "type": "Feature", "properties": {"name": f"Land {i}"},
            "geometry": {"type": "Polygon", "coordinates": [ring]}})])
    return "init sheets --out new"


@case(3000)
def import_heirs(project: Project, n: int) -> str:
    return chain_of_heirs(project, n)


@case(500)
def import_namesakes(project: Project, n: int) -> str:
    project.paint("in/a.png", grid(n))
    project.write("in/a.csv", ["color,kind,province,area"] + [
        f"#{i:06x},land,North,Area {i}" for i in numbers(n)])
    return "import in/a.png --definitions in/a.csv --out ."


@case(300)
def import_many_files(project: Project, n: int) -> str:
    states(project, n, lambda i: f"{i}.txt")
    return "import mod/map/provinces.bmp --format hoi4 --out ."


# export

def add_export(target: str) -> None:
    def export(project: Project, n: int) -> str:
        project.locations(n)
        return f"export {target} --to out"
    CASES[f"export_{target}"] = Case(export, 500, 0)


for name in ["hoi4", "eu4", "ck3", "eu5", "imperator", "geojson", "index"]:
    add_export(name)


def states(project: Project, n: int, file_of: Callable[[int], str]) -> None:
    """A HOI4 mod, whose provinces have a victory point each, and are two to a state."""
    project.mod(n, "map", "provinces.bmp", "land;false;plains;1")
    files: dict[str, list[str]] = {}
    for i in numbers(n, 2):
        files.setdefault(file_of(i), []).extend([
            "state = {", f"id = {i // 2 + 1}", f"provinces = {{ {i} {i + 1} }}", "history = {",
            f"victory_points = {{ {i} 1 }}", f"victory_points = {{ {i + 1} 1 }}", "}", "}"])
    for file, lines in files.items():
        project.write(f"mod/history/states/{file}", lines)


@case(100)
def states_in_one_file(project: Project, n: int) -> str:
    states(project, n, lambda _: "all.txt")
    project.take_mod("map/provinces.bmp", "hoi4")
    project.edit(f"join location_{i + 1} location_{i + 2}" for i in numbers(n, 4))
    return "export hoi4 --to mod"


@case(1000)
def many_lists(project: Project, n: int) -> str:
    project.eu4(n)
    project.write("mod/map/provincegroup.txt", [f"g{i} = {{ {i} }}" for i in numbers(n)])
    project.take_mod("map/provinces.bmp", "eu4")
    project.edit(f"split location_{i}" for i in numbers(n, 20))
    return "export eu4 --to mod"


@case(1000)
def script_on_one_line(project: Project, n: int) -> str:
    project.eu4(n, end=" ")
    project.take_mod("map/provinces.bmp", "eu4")
    project.edit(f"split location_{i}" for i in numbers(n, 4))
    return "export eu4 --to mod"


@case(1000)
def ranges_renumbered(project: Project, n: int) -> str:
    project.mod(n, "map_data", "provinces.png")
    project.write("mod/map_data/default.map", ["sea_zones = LIST { }"] + [
        f"volcanoes = RANGE {{ {i} {i + 3} }}" for i in numbers(n, 4)])
    project.take_mod("map_data/provinces.png", "ck3")
    project.edit(f"join location_{i + 1} location_{i}" for i in numbers(n, 4))
    return "export ck3 --to mod --renumber"


@case(1000)
def new_continent(project: Project, n: int) -> str:
    project.eu4(n)
    project.write("mod/map/default.map", [f"sea_starts = {{ {n} }}"])
    project.paint("mod/map/provinces.bmp", np.vstack([grid(n), grid(n) * 0 + n]))
    project.take_mod("map/provinces.bmp", "eu4")
    project.paint("painted.png", np.vstack([grid(n), grid(n) + n]))
    header, *rows = (project.folder / "painted.csv").read_text().splitlines()
    project.write("painted.csv", [header, *rows] + [f"#{n + i:06x},land" for i in numbers(n)])
    project.run("build")
    return "export eu4 --to mod"


def seconds_of(mapc: Path, one: Case, n: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(mapc, Path(folder))
        return project.run(one.make(project, n), one.status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="by default all: %s"
                        % ", ".join(CASES))
    parser.add_argument("--mapc", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--scale", type=int, default=1, help="multiplies each N")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {', '.join(sorted(unknown))}")
    mapc = options.mapc.resolve()
    rows = []
    for name in options.cases or CASES:
        n = CASES[name].n * options.scale
        small, large = (seconds_of(mapc, CASES[name], size) for size in (n, 10 * n))
        rows.append([name, str(n), f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"])
    print_table(["case", "N", "processor s at N", "at 10 N", "ratio"], rows)


if __name__ == "__main__":
    main()
