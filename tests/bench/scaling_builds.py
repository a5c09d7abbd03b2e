"""The cases of scaling.py for build, edit and upgrade."""
import math
import re

import numpy as np

from scaling_inputs import ANY_RETIREMENTS, Cases, Project, Revisions, box, grid, numbers, specks

CASES = Cases()
case = CASES.add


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


# shapes

@case(2000)
def far_reaching_archipelago(project: Project, n: int) -> str:
    project.land_and_sea(specks(n, 4, 6))
    project.set(archipelago={"reach": 1000})
    return "build --dry-run"


@case(2000)
def ponds_in_reach_of_straits(project: Project, n: int) -> str:
    project.land_and_sea(~specks(n, 4, 6))
    project.set(min_pixels=1, locations={"land": 20, "sea": 20}, straits={"reach": 1000})
    return "build --dry-run"


def one_piece(project: Project, n: int, **fields: object) -> str:
    project.land_and_sea(np.ones((math.isqrt(100 * n),) * 2, int))
    project.set(locations={"land": n}, **fields)
    return "build"


@case(1500)
def one_huge_piece(project: Project, n: int) -> str:
    return one_piece(project, n)


@case(1500)
def thinning(project: Project, n: int) -> str:
    project.run(one_piece(project, n))
    project.set(locations={"land": n // 2})
    return f"build {ANY_RETIREMENTS}"


@case(1500)
def huge_provinces(project: Project, n: int) -> str:
    return one_piece(project, n, province_size=n // 4)


@case(1000)
def huge_provinces_of_islands(project: Project, n: int) -> str:
    project.land_and_sea(specks(n, 4, 6))
    project.set(province_size=n // 4)
    return "build"


@case(20)
def diagonal_pieces(project: Project, n: int) -> str:
    y, x = np.indices((math.isqrt(4000 * n),) * 2)
    project.land_and_sea((x + y) % 16 < 8)
    project.set(locations={"land": 20 * n, "sea": 20 * n})
    return "build --dry-run"


@case(20000)
def long_border(project: Project, n: int) -> str:
    """Two combs, whose jagged teeth lie between each other."""
    side = math.isqrt(4 * n)
    y, x = np.indices((side, side))
    project.paint("painted.png", 1 + ((x > side - 4) | (x > 2) & ((y + x % 4) % 8 < 4)))
    project.write("painted.csv", ["color,kind,key", "#000001,land,west", "#000002,land,east"])
    project.set(layers=[{"locations": "painted.png", "definitions": "painted.csv"}])
    return "build"


@case(20000)
def long_river(project: Project, n: int) -> str:
    side = math.isqrt(8 * n)
    project.land_and_sea(np.ones((side, side), int))
    course = [[x, y + x // 4 % 2] for y in range(4, side - 4, 8)
              for x in range(4, side - 4, 4)[::1 if y % 16 == 4 else -1]]
    project.features("river.geojson", [({}, {"type": "LineString", "coordinates": course})])
    project.set(bounds=[0, 0, side, side], rivers="river.geojson", locations={"land": n // 200})
    return "build"


@case(200)
def overlapping_boxes(project: Project, n: int) -> str:
    project.features("land.geojson", [
        ({"name": "Home"}, box(1.3 + i * 2000 / n, 1.3, 4100 - i * 4000 / n, 200))
        for i in range(n)])
    project.set(size=[4200, 204], bounds=[0, 0, 4200, 204],
                layers=[{"geojson": "land.geojson", "kind": "land", "area": "name"}])
    return "build --dry-run"


@case(1000)
def moved_lakes_of_one_name(project: Project, n: int) -> str:
    side = 12 * math.isqrt(n)
    project.features("land.geojson", [({"name": "Home"}, box(0, 0, side, side))])
    project.set(size=[side, side], bounds=[0, 0, side, side], locations={"land": n // 4}, layers=[
        {"geojson": f"{kind}.geojson", "kind": kind, "area": "name"} for kind in ("land", "lake")])

    def lay_lakes(first: int) -> None:
        project.features("lake.geojson", [
            ({"name": "Mere"}, box(x, y, x + 4, y + 4))
            for x in range(first, side, 12) for y in range(first, side, 12)])

    lay_lakes(1)
    project.run("build")
    lay_lakes(6)
    return f"build {ANY_RETIREMENTS} --retire-names"


# what is set by hand

@case(500)
def targets_and_straits(project: Project, n: int) -> str:
    project.paint("areas.png", grid(n).repeat(2, 0).repeat(2, 1))
    project.write("areas.csv", ["color,kind,area"] + [f"#{i:06x},land,A{i}" for i in numbers(n)])
    project.set(layers=[{"image": "areas.png", "legend": "areas.csv"}],
                targets={f"area/a{i}": 1 for i in numbers(n)})
    project.run("build")
    ledger = (project.folder / "keys.jsonl").read_text()
    keys = re.findall(r'"new":"location","key":"(\w+)"', ledger)
    project.set(straits={"add": list(zip(keys, keys[n // 3:] + keys[:n // 3]))})
    return "build"


@case(300)
def links_to_one_coast(project: Project, n: int) -> str:
    project.one_huge_place(n)
    project.set(straits={"reach": 0})
    project.write("edits.txt", [f"link l{i} all bridge" for i in numbers(n)])
    return "build"


@case(300)
def straits_of_one_coast(project: Project, n: int) -> str:
    project.one_huge_place(n)
    project.set(straits={"add": [[f"l{i}", "all"][::1 if i % 2 else -1] for i in numbers(n)]})
    return "build"


@case(500)
def joins_into_one_place(project: Project, n: int) -> str:
    project.locations(n)
    project.write("edits.txt", [f"join l{i + 1} l1" for i in numbers(n - 1)])
    return f"build {ANY_RETIREMENTS}"


@case(1000)
def moves_beside_overrides(project: Project, n: int) -> str:
    project.locations(n)
    project.set(overrides=[{"move": f"l{i}", "to": f"p{(i - 1) // 4}"} for i in numbers(n, 4)])
    project.write("edits.txt", [f"move l{i + 1} p{(i - 1) // 4 ^ 1}" for i in numbers(n, 4)])
    return "build"


@case(1000)
def chain_of_rekeys(project: Project, n: int) -> str:
    project.locations(16)
    project.edit(["rekey l1 k0"] + [f"rekey k{i} k{i + 1}" for i in range(n)])
    return "build --no-cache"


@case(1000)
def undo(project: Project, n: int) -> str:
    project.locations(n)
    project.write("edits.txt", [f"rename l{i} Name{i}" for i in numbers(n)])
    return "edit undo"


@case(1000, status=1)
def protect(project: Project, n: int) -> str:
    project.locations(n)
    project.write("game/a.txt", [f"owner = l{i}" for i in numbers(n)])
    project.write("edits.txt", [f"join l{i + 1} l{i}" for i in numbers(n, 4)])
    return f"build {ANY_RETIREMENTS} --protect game"


@case(1000)
def upgrade(project: Project, n: int) -> str:
    project.locations(n)
    ledger = project.folder / "keys.jsonl"
    header, _, *events = ledger.read_text().splitlines()
    revisions = Revisions([header], 0)
    revisions.add([], [re.sub(r'^{"rev":"\w+"|,"outline":"[^"]*"', "", line) for line in events])
    project.write(ledger.name, revisions.lines)
    return "upgrade"
