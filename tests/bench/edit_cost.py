"""What an edit cost in location keys, by the definitions of the outside checker, mapcheck.py.

The checker measures distances and overlaps over the whole map. An edit changes few pixels, so the
same figures follow from each location's size, less what it had among those few.
"""
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from painted_map import PaintedMap, Raster, read_by_color

FIGURES = ["edited_pixels", "new", "retired", "needless", "far", "slipped", "disturbed",
           "spilled_pixels"]
FAR_PIXELS = 50


@dataclass
class Locations:
    """The locations of one build. `owner` holds each pixel's position in the other fields."""

    keys: list[str]
    parents: list[str]
    centers: Raster
    sizes: Raster
    owner: Raster

    @staticmethod
    def load(folder: Path) -> "Locations":
        records = json.loads((folder / "hierarchy.json").read_text(encoding="utf-8"))["locations"]
        owner = read_by_color(folder / "locations.png", [r["color"] for r in records])
        return Locations([r["key"] for r in records], [r["parent"] for r in records],
                         np.array([r["center"] for r in records]),
                         np.bincount(owner.ravel(), minlength=len(records)), owner)

    def count_in(self, pixels: Raster) -> Raster:
        """How many of these pixels, numbered row by row, each location owns."""
        return np.bincount(self.owner.ravel()[pixels], minlength=len(self.keys))


def edited_pixels(before: PaintedMap, after: PaintedMap) -> tuple[Raster, Raster]:
    """The pixels of another kind, area name or density, and those of another kind alone."""
    numbers: dict[tuple[str, str], int] = {}
    old_place, new_place = (
        np.array([numbers.setdefault((r["kind"], r.get("area", "")), len(numbers))
                  for r in source.legend], np.int32)[source.row]
        for source in (before, after))
    edited = (old_place != new_place) | (before.density != after.density)
    suspects = np.flatnonzero(edited | (before.mountains != after.mountains))
    where = np.unravel_index(suspects, edited.shape)
    other_kind = before.kind(where) != after.kind(where)
    return suspects[edited[where] | other_kind], suspects[other_kind]


def count_far(centers: Raster, edited: Raster, source: PaintedMap) -> int:
    width = source.row.shape[1]
    ys, xs = np.divmod(edited, width)
    far = 0
    for x, y in centers:
        across = np.abs(xs - x)
        if source.settings.get("wrap"):
            across = np.minimum(across, width - across)
        far += not np.any(across**2 + (ys - y)**2 <= FAR_PIXELS**2)
    return far


def near(pixels: Raster, source: PaintedMap) -> Raster:
    """The pixels within two of these, some of them several times."""
    height, width = source.row.shape
    ys, xs = np.divmod(pixels, width)
    steps = [(dy, dx) for dy in range(-2, 3) for dx in range(-2, 3) if dy**2 + dx**2 <= 4]
    ys = np.concatenate([ys + dy for dy, _ in steps])
    xs = np.concatenate([xs + dx for _, dx in steps])
    xs = xs % width if source.settings.get("wrap") else xs
    inside = (ys >= 0) & (ys < height) & (xs >= 0) & (xs < width)
    return np.asarray(ys[inside] * width + xs[inside])


def count_disturbed(old: Locations, new: Locations, becomes: Raster, touched: Raster,
                    changed_hands: Raster) -> int:
    """Unlike the checker's, this figure counts a lost sliver too."""
    stirred = {old.parents[i] for i in np.flatnonzero(touched)}
    regrouped = np.array([now < 0 or (parent != new.parents[now] and parent not in stirred)
                          for parent, now in zip(old.parents, becomes)])
    return int((~touched & (regrouped | (old.count_in(changed_hands) > 0))).sum())


def edit_cost(before: PaintedMap, old: Locations,
              after: PaintedMap, new: Locations) -> dict[str, int]:
    """Each of FIGURES."""
    edited, other_kind = edited_pixels(before, after)
    position = {key: i for i, key in enumerate(new.keys)}
    becomes = np.array([position.get(key, -1) for key in old.keys], np.int32)
    retired = becomes < 0
    surviving = old.sizes - old.count_in(other_kind)
    survives = (surviving * 2 >= old.sizes) & (surviving >= before.settings.get("min_pixels", 9))

    changed_hands = np.flatnonzero(becomes[old.owner] != new.owner)
    held = surviving - old.count_in(np.setdiff1d(changed_hands, other_kind, assume_unique=True))
    spread = surviving + (new.sizes - new.count_in(other_kind))[becomes] - held
    touched = old.count_in(near(edited, before)) > 0
    return {
        "edited_pixels": len(edited),
        "new": len(new.keys) - int((~retired).sum()),
        "retired": int(retired.sum()),
        "needless": int((retired & survives).sum()),
        "far": count_far(old.centers[retired], edited, before),
        "slipped": int((~retired & (held * 2 < spread)).sum()),
        "disturbed": count_disturbed(old, new, becomes, touched, changed_hands),
        "spilled_pixels": len(np.setdiff1d(changed_hands, edited, assume_unique=True)),
    }
