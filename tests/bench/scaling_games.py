"""The cases of scaling.py for a game's mod: import, export and check --game."""
from collections.abc import Callable

import numpy as np

from scaling_inputs import Case, Cases, Project, grid, numbers

CASES = Cases()
case = CASES.add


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


@case(300)
def import_many_files(project: Project, n: int) -> str:
    states(project, n, lambda i: f"{i}.txt")
    return "import mod/map/provinces.bmp --format hoi4 --out ."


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


@case(1000)
def adjacencies_of_one_place(project: Project, n: int) -> str:
    """The last province is as large as all the others, and is cut in two."""
    project.eu4(n)
    project.paint("mod/map/provinces.bmp", np.vstack([grid(n), grid(n) * 0 + n]))
    project.write("mod/map/default.map", ["sea_starts = { 1 }"])
    project.write("mod/map/adjacencies.csv", [
        "From;To;Type;Through;start_x;start_y;stop_x;stop_y;Comment",
        *(f"{i};{n};sea;1;-1;-1;-1;-1;" for i in range(2, n // 2)), "-1;-1;;-1;-1;-1;-1;-1;-1"])
    project.take_mod("map/provinces.bmp", "eu4")
    project.edit([f"split location_{n}"])
    return "export eu4 --to mod"


@case(1000)
def export_rekeys(project: Project, n: int) -> str:
    project.eu4(16)
    project.take_mod("map/provinces.bmp", "eu4")
    project.edit(["rekey area/a1 k0"] + [f"rekey k{i} k{i + 1}" for i in range(n)])
    return "export eu4 --to mod"


@case(500, status=1)
def check_game(project: Project, n: int) -> str:
    states(project, n, lambda i: f"{i // 100}.txt")
    project.take_mod("map/provinces.bmp", "hoi4")
    project.edit(line for i in numbers(n, 4)
                 for line in (f"join location_{i + 1} location_{i}", f"split location_{i + 2}"))
    return "check mod --game hoi4"
