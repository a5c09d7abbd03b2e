#!/usr/bin/python3
"""Writes into a folder the variants of the world that speed.py times.

usage: world_variants.py WORLD FOLDER [--large]

It is a process of its own, since a child's peak memory counts that of its parent.
"""
import importlib
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from painted_map import LAND, SEA, PaintedMap

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")
ImageDraw = importlib.import_module("PIL.ImageDraw")

LARGE = (26000, 13000)
GEOGRAPHY = {"rivers": {"geojson": "rivers.geojson", "rank": "rank"},
             "elevation": {"image": "elevation.png", "step": 30},
             "names": {"geojson": "cities.geojson", "name": "name", "rank": "population"}}


def read_map(folder: Path, name: str) -> Any:
    return json.loads((folder / f"{name}.json").read_text())


def write_large(folder: Path) -> None:
    for name in ["areas", "impassable"]:
        with Image.open(folder / f"{name}.png") as picture:
            picture.resize(LARGE, Image.NEAREST).save(folder / f"large-{name}.png")
    for name in ["painted", "vector"]:
        large = json.loads(json.dumps(read_map(folder, name))
                           .replace('"areas.png', '"large-areas.png')
                           .replace('"impassable.png', '"large-impassable.png'))
        large["size"] = LARGE
        large["locations"] = {kind: 10 * count for kind, count in large["locations"].items()}
        (folder / f"large-{name}.json").write_text(json.dumps(large))


def write_strokes(folder: Path) -> None:
    """The picture before and after a stroke: a bay of 30 pixels is cut into a coast."""
    kind = PaintedMap.load(folder / "painted.json").kind()
    coasts = np.argwhere((kind[:, :-1] == SEA) & (kind[:, 1:] == LAND))
    y, x = coasts[len(coasts) // 2].tolist()
    with Image.open(folder / "areas.png") as picture:
        picture.save(folder / "stroke-0.png")
        ImageDraw.Draw(picture).ellipse((x - 5, y - 15, x + 25, y + 15), picture.getpixel((x, y)))
        picture.save(folder / "stroke-1.png")
    (folder / "watched.json").write_text(
        json.dumps(read_map(folder, "painted")).replace('"areas.png', '"watched.png'))


def main() -> None:
    world, folder = map(Path, sys.argv[1:3])
    for source in world.iterdir():
        (folder / source.name).symlink_to(source)
    (folder / "geography.json").write_text(json.dumps(read_map(folder, "vector") | GEOGRAPHY))
    write_strokes(folder)
    if "--large" in sys.argv:
        write_large(folder)


if __name__ == "__main__":
    main()
