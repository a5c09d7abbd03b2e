#!/usr/bin/python3
"""Writes into a folder the variants of the shared world that speed.py times.

It is a process of its own, since a child's peak memory counts that of its parent.
"""
import importlib
import json
import sys
from pathlib import Path
from typing import Any

from timing import WORLD

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")
ImageDraw = importlib.import_module("PIL.ImageDraw")

LARGE = (26000, 13000)
GEOGRAPHY = {"rivers": {"geojson": "rivers.geojson", "rank": "rank"},
             "elevation": {"image": "elevation.png", "step": 30},
             "names": {"geojson": "cities.geojson", "name": "name", "rank": "population"}}


def read_map(name: str) -> Any:
    return json.loads((WORLD / f"{name}.json").read_text())


def write_large(folder: Path) -> None:
    for name in ["areas", "impassable"]:
        with Image.open(WORLD / f"{name}.png") as picture:
            picture.resize(LARGE, Image.NEAREST).save(folder / f"large-{name}.png")
    for name in ["painted", "vector"]:
        large = json.loads(json.dumps(read_map(name)).replace('"areas.png', '"large-areas.png')
                           .replace('"impassable.png', '"large-impassable.png'))
        large["size"] = LARGE
        large["locations"] = {kind: 10 * count for kind, count in large["locations"].items()}
        (folder / f"large-{name}.json").write_text(json.dumps(large))


def write_strokes(folder: Path) -> None:
    """The picture before and after a stroke: a bay of 30 pixels is cut into one area."""
    with Image.open(WORLD / "areas.png") as picture:
        picture.save(folder / "stroke-0.png")
        x, y = picture.width * 57 // 100, picture.height * 21 // 100
        ocean = picture.getpixel((picture.width * 42 // 100, picture.height // 2))
        ImageDraw.Draw(picture).ellipse((x, y, x + 30, y + 30), ocean)
        picture.save(folder / "stroke-1.png")
    (folder / "watched.json").write_text(
        json.dumps(read_map("painted")).replace('"areas.png', '"watched.png'))


def main() -> None:
    folder = Path(sys.argv[1])
    for source in WORLD.iterdir():
        (folder / source.name).symlink_to(source)
    (folder / "geography.json").write_text(json.dumps(read_map("vector") | GEOGRAPHY))
    write_strokes(folder)
    if "--large" in sys.argv:
        write_large(folder)


if __name__ == "__main__":
    main()
