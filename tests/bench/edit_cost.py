"""What an edit cost in location keys, by the definitions of the outside checker, mapcheck.py.

The checker measures distances and overlaps over the whole map. An edit changes few pixels, so the
same figures follow from each location's size, less what it had among those few.
"""
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from painted_map import PaintedMap, Raster, read_by_color

FIGURES = ["edited_pixels", "new", "retired", "needless", "far", "drifted"]
FAR_PIXELS = 50


@dataclass
class Locations:
    """The locations of one build. `owner` holds each pixel's position in the other fields."""

    keys: list[str]
    centers: Raster
    sizes: Raster
    owner: Raster

    @staticmethod
    def load(folder: Path) -> "Locations":
        records = json.loads((folder / "hierarchy.json").read_text(encoding="utf-8"))["locations"]
        owner = read_by_color(folder / "locations.png", [r["color"] for r in records])
        return Locations([r["key"] for r in records], np.array([r["center"] for r in records]),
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
    old_unedited = old.sizes - old.count_in(edited)
    new_unedited = new.sizes - new.count_in(edited)
    shared = old_unedited - old.count_in(np.setdiff1d(changed_hands, edited, assume_unique=True))
    union = old_unedited + new_unedited[becomes] - shared
    return {
        "edited_pixels": len(edited),
        "new": len(new.keys) - int((~retired).sum()),
        "retired": int(retired.sum()),
        "needless": int((retired & survives).sum()),
        "far": count_far(old.centers[retired], edited, before),
        "drifted": int((~retired & (shared * 2 < union)).sum()),
    }
