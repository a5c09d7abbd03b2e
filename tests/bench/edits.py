#!/usr/bin/python3
"""Makes seeded random edits of a painted map, each built on the ledger of the one before.

Prints what they cost in location keys, how the ledger grew, and how long `mapc diff` and
`mapc report` take on it beside a rebuild. The map's own files are only read.
"""
import argparse
import importlib
import itertools
import os
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from edit_cost import FIGURES, Locations, edit_cost
from painted_map import PaintedMap
from random_edits import Designer
from timing import ROOT, SHARED, Command, find_world, measure

LEDGER = "keys.jsonl"
FIRST_LEDGER = "first.jsonl"
COLUMNS = ["edits", *FIGURES, "ledger_bytes"]


@dataclass
class Edit:
    kind: str
    figures: dict[str, int]


class Referee:
    """Follows the builds in a folder with the outside checker, which is slow on a large map."""

    def __init__(self, folder: Path) -> None:
        sys.path.insert(0, str(SHARED))
        self.mapcheck = importlib.import_module("mapcheck")
        self.folder = folder
        self.latest = self.read()

    def read(self) -> tuple[object, object]:
        pair = (self.mapcheck.Source(self.folder / "map.json"),
                self.mapcheck.Build(self.folder / "build"))
        if faults := self.mapcheck.check_build(*pair)["faults"]:
            sys.exit(f"mapcheck.py finds the build unsound: {faults}")
        return pair

    def confirm(self, cost: dict[str, int]) -> None:
        before, self.latest = self.latest, self.read()
        verdict = self.mapcheck.check_edit(*before, *self.latest)
        if not cost.items() <= verdict.items():
            sys.exit(f"the benchmark gives {cost}, but mapcheck.py gives {verdict}")
        print("  mapcheck.py agrees", file=sys.stderr)


def run_edits(args: argparse.Namespace, source: PaintedMap, folder: Path) -> list[Edit]:
    # A small map can lose more keys to one stroke than a build allows by default.
    build: Command = [args.mapc, "build", source.save(folder), f"--max-retired={source.row.size}"]
    measure(build)
    shutil.copy(folder / LEDGER, folder / FIRST_LEDGER)
    before, old = source.copy(), Locations.load(folder / "build")
    referee = Referee(folder) if args.verify else None
    edits: list[Edit] = []
    for kind, (y, x) in itertools.islice(Designer(source, args.seed).series(), args.edits):
        old_bytes = (folder / LEDGER).stat().st_size
        source.save(folder, over=before)
        measure(build)
        new = Locations.load(folder / "build")
        cost = edit_cost(before, old, source, new)
        growth = (folder / LEDGER).stat().st_size - old_bytes
        edits.append(Edit(kind, cost | {"edits": 1, "ledger_bytes": growth}))
        print(f"edit {len(edits)}, {kind} at {x},{y}: "
              + ", ".join(f"{cost[name]} {title(name)}" for name in FIGURES), file=sys.stderr)
        if referee and len(edits) <= args.verify:
            referee.confirm(cost)
        before, old = source.copy(), new
    return edits


def title(column: str) -> str:
    return column.replace("_", " ")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_costs(edits: list[Edit]) -> None:
    totals = {kind: Counter[str]() for kind in [*sorted({edit.kind for edit in edits}), "all"]}
    for edit in edits:
        totals[edit.kind].update(edit.figures)
        totals["all"].update(edit.figures)
    print_heading("kind", *map(title, COLUMNS))
    for kind, total in totals.items():
        print_row(kind, *(f"{total[column]:,}" for column in COLUMNS))


def print_growth(folder: Path, edits: int) -> None:
    first, last = ((folder / name).read_bytes() for name in [FIRST_LEDGER, LEDGER])
    if not last.startswith(first):
        sys.exit("the first ledger is no prefix of the last")
    print_heading("ledger", "first build", "last build", "growth", "for each edit")
    for unit, old, new in [("bytes", len(first), len(last)),
                           ("lines", first.count(b"\n"), last.count(b"\n"))]:
        print_row(unit, f"{old:,}", f"{new:,}", f"{new / old - 1:.1%}",
                  f"{(new - old) / edits:,.0f}")


def print_times(mapc: Path, folder: Path, rounds: int) -> None:
    commands: dict[str, Command] = {
        # --locked also proves that the rebuild has nothing to add.
        "rebuild": [mapc, "build", folder / "map.json", "--locked", "--no-cache"],
        "diff, first ledger to last": [mapc, "diff", folder / FIRST_LEDGER, folder / LEDGER],
        "report": [mapc, "report", folder / LEDGER],
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    # They take turns, so that a busy moment slows them alike.
    for _, name in itertools.product(range(rounds), commands):
        seconds[name].append(measure(commands[name]).seconds)
    print_heading("run", "median s", "range s", "run / rebuild")
    for name, times in seconds.items():
        median = statistics.median(times)
        print_row(name, f"{median:.2f}", f"{min(times):.2f} to {max(times):.2f}",
                  f"{median / statistics.median(seconds['rebuild']):.2f}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--map", type=Path,
                        help="one image layer, then masks; by default the world")
    parser.add_argument("--edits", type=int, default=100, metavar="N", help="by default 100")
    parser.add_argument("--seed", type=int, default=1, help="of the edits; by default 1")
    parser.add_argument("--rounds", type=int, default=5, help="of timing; by default 5")
    parser.add_argument("--verify", type=int, default=0, metavar="N",
                        help="have ../shared/mapcheck.py check and score the first N edits too")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="work in this new folder, and leave the last map and ledger there")
    args = parser.parse_args()
    if not args.mapc.is_file():
        parser.error(f"there is no {args.mapc}; `./setup.sh example` builds it")
    if min(args.edits, args.rounds) < 1:
        parser.error("--edits and --rounds must be at least 1")
    if args.verify and not (SHARED / "mapcheck.py").is_file():
        parser.error(f"--verify needs {SHARED / 'mapcheck.py'}")
    args.mapc = args.mapc.resolve()
    return args


def benchmark(args: argparse.Namespace, scratch: Path) -> None:
    map_file = args.map or find_world() / "painted.json"
    source = PaintedMap.load(map_file)
    folder = args.keep or scratch / "map"
    folder.mkdir(parents=True)
    edits = run_edits(args, source, folder)
    print(f"{len(edits)} edits of {map_file}, seed {args.seed}, "
          f"on {len(os.sched_getaffinity(0))} processors")
    print_costs(edits)
    print_growth(folder, len(edits))
    print_times(args.mapc, folder, args.rounds)


def main() -> None:
    args = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as scratch:
        try:
            benchmark(args, Path(scratch))
        except (OSError, ValueError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
