"""Seeded strokes of a designer's brush on a painted map.

They depend on the sources and the seed alone, so every version of mapc meets the same edits.
"""
import math
import random
from collections.abc import Callable, Iterator

import numpy as np

from painted_map import IMPASSABLE, LAKE, LAND, SEA, PaintedMap, Raster

Pixel = tuple[int, int]  # y, x
Pixels = tuple[Raster, Raster]

ATTEMPTS = 20000
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class NoRoom(Exception):
    """The chosen spot does not suit the edit."""


def only(pixels: Pixels, chosen: Raster) -> Pixels:
    if not chosen.any():
        raise NoRoom
    return pixels[0][chosen], pixels[1][chosen]


class Designer:
    """Edits `source` in place. Each edit returns the pixel that it was aimed at."""

    def __init__(self, source: PaintedMap, seed: int) -> None:
        self.source = source
        self.random = random.Random(seed)
        self.height, self.width = source.row.shape
        self.highest_density = int(source.density.max())
        # Brushes are measured in this, 45 pixels on the world, so that any map will do.
        self.unit = math.sqrt(source.row.size) / 128
        self.edits: dict[str, Callable[[], Pixel]] = {
            "moved border": self.move_border,
            "split area": self.split_area,
            "raised island": self.raise_island,
            "flooded coast": self.flood_coast,
            "new lake": self.add_lake,
            "mountains": self.paint_mountains,
            "higher density": lambda: self.scale_density(self.random.uniform(1.5, 3)),
            "lower density": lambda: self.scale_density(1 / self.random.uniform(1.5, 3)),
        }

    def series(self) -> Iterator[tuple[str, Pixel]]:
        """Makes edits for ever, every kind once before any comes again."""
        while True:
            for name in self.random.sample(list(self.edits), len(self.edits)):
                yield name, self.attempt(name)

    def attempt(self, name: str) -> Pixel:
        for _ in range(ATTEMPTS):
            try:
                return self.edits[name]()
            except NoRoom:
                continue
        raise ValueError(f"the map has no place for an edit of the kind \"{name}\"")

    def land_pixel(self) -> Pixel:
        """Favors dense land, as designers do: few of them work on Antarctica."""
        at = self.random.randrange(self.height), self.random.randrange(self.width)
        if (self.random.randrange(self.highest_density) >= self.source.density[at]
                or self.source.kind(at) != LAND):
            raise NoRoom
        return at

    def on_map(self, ys: Raster, xs: Raster) -> Pixels:
        xs = xs % self.width if self.source.settings.get("wrap") else xs
        return only((ys, xs), (ys >= 0) & (ys < self.height) & (xs >= 0) & (xs < self.width))

    def ray(self, start: Pixel) -> Pixels:
        steps = np.arange(round(4 * self.unit) + 2)
        down, across = self.random.choice(SIDES)
        return self.on_map(start[0] + down * steps, start[1] + across * steps)

    def blob(self, at: Pixel, smallest: float, largest: float, length: float = 1) -> Pixels:
        """A ragged oval, `length` times as long as it is wide."""
        radius = max(2.0, self.unit * self.random.uniform(smallest, largest))
        reach = math.ceil(1.6 * radius * length)
        down, across = np.mgrid[-reach:reach + 1, -reach:reach + 1]
        turned = (across + 1j * down) * np.exp(1j * self.random.uniform(0, math.tau))
        oval = turned.real / length + 1j * turned.imag
        outline = np.ones(oval.shape)
        for waves in (2, 3, 5, 9):
            phase = self.random.uniform(0, math.tau)
            outline += 0.4 / waves * np.sin(waves * np.angle(oval) + phase)
        inside = np.abs(oval) <= radius * outline
        return self.on_map(at[0] + down[inside], at[1] + across[inside])

    def of_kind(self, pixels: Pixels, *kinds: int) -> Pixels:
        return only(pixels, np.isin(self.source.kind(pixels), kinds))

    def new_area(self, stem: str, like: int) -> int:
        """A row with a new name, under the parents of the row `like`."""
        name = f"{stem} {len(self.source.legend)}"
        return self.source.add_row(self.source.legend[like] | {"area": name, "key": ""})

    def move_border(self) -> Pixel:
        start = self.land_pixel()
        ray, winner = self.ray(start), self.source.row[start]
        ys, xs = only(ray, self.source.row[ray] != winner)
        at = int(ys[0]), int(xs[0])
        if self.source.kind(at) != LAND:
            raise NoRoom
        blob = self.blob(at, 0.2, 0.8)
        self.source.row[only(blob, self.source.row[blob] == self.source.row[at])] = winner
        return at

    def split_area(self) -> Pixel:
        at = self.land_pixel()
        whole = self.source.row[at]
        ys, xs = np.nonzero(self.source.row == whole)
        angle = self.random.uniform(0, math.tau)
        beyond = (xs - at[1]) * math.cos(angle) + (ys - at[0]) * math.sin(angle) > 0
        if not 0.2 < beyond.mean() < 0.8:
            raise NoRoom
        self.source.row[ys[beyond], xs[beyond]] = self.new_area("March", whole)
        return at

    def raise_island(self) -> Pixel:
        shore = self.land_pixel()
        ys, xs = self.of_kind(self.ray(shore), SEA)
        step = self.random.randrange(len(ys))
        at = int(ys[step]), int(xs[step])
        island = self.of_kind(self.blob(at, 0.1, 0.6, self.random.uniform(1, 2)), SEA)
        area = self.source.row[shore]
        is_own_area = self.random.random() < 0.5
        self.source.row[island] = self.new_area("Isle", area) if is_own_area else area
        return at

    def flood_coast(self) -> Pixel:
        ys, xs = self.of_kind(self.ray(self.land_pixel()), SEA)
        at = int(ys[0]), int(xs[0])
        flood = self.of_kind(self.blob(at, 0.2, 0.8), LAND, IMPASSABLE)
        self.source.row[flood] = self.source.row[at]
        return at

    def add_lake(self) -> Pixel:
        at = self.land_pixel()
        lake = self.blob(at, 0.1, 0.4, self.random.uniform(1, 2))
        if np.isin(self.source.kind(lake), (SEA, LAKE)).any():
            raise NoRoom
        name = self.random.choice(["", f"Mere {len(self.source.legend)}"])
        self.source.row[lake] = self.source.add_row({"kind": "lake", "area": name})
        return at

    def paint_mountains(self) -> Pixel:
        at = self.land_pixel()
        ridge = self.blob(at, 0.1, 0.3, self.random.uniform(2, 5))
        self.source.mountains[self.of_kind(ridge, LAND)] = True
        return at

    def scale_density(self, factor: float) -> Pixel:
        at = self.land_pixel()
        if not 1 <= self.source.density[at] * factor <= 255:
            raise NoRoom
        stroke = self.of_kind(self.blob(at, 0.4, 1, self.random.uniform(1, 2)), LAND)
        self.source.density[stroke] = np.clip(self.source.density[stroke] * factor, 1, 255).round()
        return at
