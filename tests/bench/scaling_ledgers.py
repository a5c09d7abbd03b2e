"""The cases of scaling.py for the commands that read a ledger or a pack, or start a project."""
import json
import shutil
from pathlib import Path

from scaling_inputs import Cases, Project, Revisions, box, grid, numbers

CASES = Cases()
case = CASES.add


def add_merges(ledger: Path, n: int) -> None:
    """Appends n pairs of branches, each of which renames a location, and their merges."""
    lines = ledger.read_text().splitlines()
    last = json.loads(next(line for line in reversed(lines) if line.startswith('{"revision"')))
    revisions = Revisions(lines, last["revision"])
    base = last["id"]
    for i in range(n):
        renames = [f',"set":"location","key":"l{side}","title":"Name {i}"}}' for side in (1, 2)]
        base = revisions.add([revisions.add([base], [rename]) for rename in renames], [])
    ledger.write_text("\n".join(lines) + "\n")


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


@case(1000)
def set_lines_of_one_place(project: Project, n: int) -> str:
    project.people(16)
    project.write("edits.txt", [f"set people {i} l1" for i in range(n)])
    return "data --fix"


@case(500)
def sets_between_joins(project: Project, n: int) -> str:
    project.people(n)
    project.edit(line for i in numbers(n - 1)
                 for line in (f"set people {i} l1", f"join l{i + 1} l1"))
    return "data --fix"


@case(2000)
def fills(project: Project, n: int) -> str:
    height, width = grid(n).shape
    project.locations(n, bounds=[0, 0, width, height])
    project.paint("grey.png", grid(n) % 256 * 0x010101)
    project.write("faiths.csv", ["color,faith"] + [f"#{i:06x},f{i}" for i in numbers(n)])
    project.write("towns.csv", ["x,y,people"] + [
        f"{i * 7 % width}.5,{i * 11 % height}.5,{i}" for i in numbers(n)])
    project.set(data=[{"csv": "filled.csv", "columns": {
        "rain": {"type": "integer", "carry": "copy",
                 "fill": {"image": "grey.png", "combine": "mean"}},
        "people": {"type": "integer", "carry": "share",
                   "fill": {"csv": "towns.csv", "property": "people", "combine": "sum"}},
        "faith": {"type": "text", "fill": {
            "image": "painted.png", "legend": "faiths.csv", "combine": "majority"}}}}])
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


@case(1000)
def globbed_waivers(project: Project, n: int) -> str:
    project.locations(16)
    project.write("game/mapc-check.txt", [f"waive m{i}_*" for i in numbers(n)])
    project.write("game/a.txt", [f"location:m{i}_north" for i in numbers(n)])
    return "check game --pattern location:KEY"


@case(1000)
def check_rekeys(project: Project, n: int) -> str:
    project.locations(16)
    project.edit(["rekey l1 k0"] + [f"rekey k{i} k{i + 1}" for i in range(n)])
    project.write("game/a.txt", [f"owner = k{i}" for i in range(n)])
    return "check game --fix"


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
        project.features(f"sheets/land{i}.geojson",
                         [({"name": f"Land {i}"}, box(x, y, x + 1, y + 1))])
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
