#!/usr/bin/python3
"""Times each verb of `mapc edit` on the world, against a rebuild.

Each edit is divided by the rebuilds just before and after it, which a busy moment slows alike.
"""
import argparse
import importlib
import itertools
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from speed import print_table
from timing import ROOT, Command, find_world, measure

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")

VERBS = ["rename", "rekey", "split", "join", "give", "paint", "move", "group", "kind", "link"]


class Turn(NamedTuple):
    """The seconds of three runs in a row."""
    idle: float  # a rebuild that finds no change
    edit: float
    stroke: float  # a rebuild after a stroke in the sources


def pairs_of_neighbors(hierarchy: Path) -> Iterator[tuple[Any, Any]]:
    """Land locations of two provinces, none of which is beside those of an earlier pair."""
    land = {place["key"]: place for place in json.loads(hierarchy.read_bytes())["locations"]
            if place["kind"] == "land" and place["pixels"] >= 200}
    for key in random.Random(1).sample(sorted(land), len(land)):
        one = land.get(key, {"neighbors": []})
        others = [land[other] for other in one["neighbors"]
                  if other in land and land[other]["parent"] != one["parent"]]
        if others:
            for near in one["neighbors"] + others[0]["neighbors"]:
                land.pop(near, None)
            yield one, others[0]


def words_of(verb: str, one: Any, other: Any, folder: Path) -> list[str]:
    (x0, y0), (x1, y1) = one["center"], other["center"]
    box = (min(x0, x1) - 2, min(y0, y1) - 2, max(x0, x1) + 2, max(y0, y1) + 2)
    if verb == "paint":
        with Image.open(folder / "build" / "locations.png") as picture:
            copy = picture.convert("RGB")
        copy.paste(one["color"], box)
        copy.save(folder / "copy.png")
        return [str(folder / "copy.png")]
    place, neighbor = (f"location/{each['key']}" for each in (one, other))
    return {"rename": [place, "Name"],
            "rekey": [place, f"new_{one['id']}"],
            "split": [place],
            "join": [place, neighbor],
            "give": [place, "--polygon",
                     *(f"{box[x]},{box[y]}" for x, y in [(0, 1), (2, 1), (2, 3), (0, 3)])],
            "move": [place, f"province/{other['parent']}"],
            "group": ["province", f"Group {one['id']}", place, neighbor],
            "kind": [place, "impassable"],
            "link": [place, neighbor, "closed"]}[verb]


def run_rounds(mapc: Path, rounds: int, folder: Path) -> dict[str, list[Turn]]:
    turns = defaultdict(list)
    build: Command = [mapc, "build", folder / "watched.json", "--no-cache"]
    strokes = itertools.cycle(["stroke-0.png", "stroke-1.png"])

    def build_after_stroke() -> float:
        shutil.copy(folder / next(strokes), folder / "watched.png")
        return measure(build).seconds

    build_after_stroke()
    pairs = pairs_of_neighbors(folder / "build" / "hierarchy.json")
    for verb in VERBS * rounds:
        edit: Command = [mapc, "edit", verb, *words_of(verb, *next(pairs), folder)]
        turns[verb].append(Turn(measure(build).seconds, measure([*edit, "--map", build[2]]).seconds,
                                build_after_stroke()))
    return turns


def row_of(name: str, turns: list[Turn]) -> list[str]:
    figures = zip(*((turn.edit, turn.edit / turn.stroke, turn.edit / turn.idle) for turn in turns))
    return [name, *(f"{statistics.median(column):.2f}" for column in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    if not args.mapc.is_file() or args.rounds < 1:
        parser.error(f"it needs {args.mapc}, and at least one round")
    world = find_world()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
        variants = Path(__file__).with_name("world_variants.py")
        measure([sys.executable, "-B", variants, world, folder])
        turns = run_rounds(args.mapc.resolve(), args.rounds, Path(folder))
    print(f"{args.rounds} rounds of {world} on {len(os.sched_getaffinity(0))} processors\n")
    rows = turns | {"all verbs": [turn for verb in VERBS for turn in turns[verb]]}
    print_table(["edit", "median s", "/ rebuild after a stroke", "/ rebuild with no change"],
                [row_of(name, own) for name, own in rows.items()])


if __name__ == "__main__":
    main()
