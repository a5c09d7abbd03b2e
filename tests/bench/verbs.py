#!/usr/bin/python3
"""Times each verb of `mapc edit` on the world, against a rebuild.

Edits and rebuilds take turns on one ledger, so that a busy moment slows them alike.
"""
import argparse
import importlib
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
from typing import Any

from speed import print_table
from timing import ROOT, Command, Cost, find_world, measure

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")

REBUILD = "rebuild"
AFTER_STROKE = "rebuild after a stroke in the sources"
VERBS = ["rename", "rekey", "split", "join", "give", "paint", "move", "group", "kind", "link"]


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


def run_rounds(mapc: Path, rounds: int, folder: Path) -> dict[str, list[Cost]]:
    costs = defaultdict(list)
    build: Command = [mapc, "build", folder / "watched.json"]
    shutil.copy(folder / "stroke-0.png", folder / "watched.png")
    measure(build)
    pairs = pairs_of_neighbors(folder / "build" / "hierarchy.json")
    for turn in range(1, rounds + 1):
        for verb in VERBS:
            words = words_of(verb, *next(pairs), folder)
            costs[verb].append(measure([mapc, "edit", verb, *words, "--map", build[2]]))
            costs[REBUILD].append(measure(build))
        shutil.copy(folder / f"stroke-{turn % 2}.png", folder / "watched.png")
        costs[AFTER_STROKE].append(measure(build))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    if not args.mapc.is_file() or args.rounds < 1:
        parser.error(f"it needs {args.mapc}, and at least one round")
    world = find_world()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
        variants = Path(__file__).with_name("world_variants.py")
        measure([sys.executable, "-B", variants, world, folder])
        costs = run_rounds(args.mapc.resolve(), args.rounds, Path(folder))
    print(f"{args.rounds} rounds of {world} on {len(os.sched_getaffinity(0))} processors\n")
    seconds = {name: statistics.median(cost.seconds for cost in costs[name])
               for name in [REBUILD, AFTER_STROKE, *VERBS]}
    print_table(["run", "median s", "/ rebuild", "/ rebuild after a stroke"], [
        [name, *(f"{taken / unit:.2f}" for unit in [1, seconds[REBUILD], seconds[AFTER_STROKE]])]
        for name, taken in seconds.items()])


if __name__ == "__main__":
    main()
