"""A painted map held in memory, to edit as a designer would and save for `mapc build`."""
import csv
import importlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")

KINDS = ["land", "impassable", "sea", "lake"]
LAND, IMPASSABLE, SEA, LAKE = range(len(KINDS))

Raster = NDArray[Any]
Row = dict[str, str]


def read_picture(path: Path, mode: str) -> Raster:
    with Image.open(path) as picture:
        return np.array(picture if picture.mode == mode else picture.convert(mode))


def write_picture(path: Path, pixels: Raster) -> None:
    Image.fromarray(pixels).save(path, compress_level=1)


def read_by_color(path: Path, colors: list[str]) -> Raster:
    """Each pixel's position in `colors`."""
    with Image.open(path) as picture:
        codes = np.frombuffer(picture.convert("RGB").tobytes("raw", "BGRX"), "<u4") & 0xFFFFFF
        width, height = picture.size
    positions = np.full(1 << 24, -1, np.int32)
    positions[[int(color[1:], 16) for color in colors]] = np.arange(len(colors))
    found: Raster = positions[codes].reshape(height, width)
    if found.min() < 0:
        y, x = divmod(int(found.argmin()), width)
        raise ValueError(f"{path}: the color at {x},{y} is not listed")
    return found


def stretch(pixels: Raster, shape: tuple[int, ...]) -> Raster:
    return np.array(Image.fromarray(pixels).resize(shape[::-1], Image.NEAREST))


@dataclass
class PaintedMap:
    """All three rasters have the map's size. `row` holds positions in `legend`."""

    settings: dict[str, Any]
    legend: list[Row]
    row: Raster
    mountains: Raster
    density: Raster

    @staticmethod
    def load(path: Path) -> "PaintedMap":
        settings = json.loads(path.read_text(encoding="utf-8"))
        painted, *masks = settings.pop("layers")
        if "legend" not in painted or painted.get("snap") or any("mask" not in m for m in masks):
            raise ValueError(f"{path}: only one exact image layer and masks can be edited")
        with open(path.parent / painted["legend"], encoding="utf-8-sig", newline="") as file:
            legend = list(csv.DictReader(file))
        row = read_by_color(path.parent / painted["image"], [r["color"] for r in legend])
        mountains = np.zeros(row.shape, bool)
        for mask in masks:
            mountains |= read_picture(path.parent / mask["mask"], "L") > 127
        density = np.full(row.shape, 128, np.uint8)
        if layer := settings.pop("density", None):
            layer = layer if isinstance(layer, dict) else {"image": layer}
            grey = stretch(read_picture(path.parent / layer["image"], "L"), row.shape)
            density = np.maximum(255 - grey if layer.get("invert") else grey, 1)
        # A saved copy must never write to the original's ledger or outputs, and has only the
        # files that save() writes.
        for field in "ledger", "output", "rivers", "names", "elevation", "terrain", "preview":
            settings.pop(field, None)
        return PaintedMap(settings, legend, row, mountains, density)

    def copy(self) -> "PaintedMap":
        return PaintedMap(json.loads(json.dumps(self.settings)), [dict(r) for r in self.legend],
                          self.row.copy(), self.mountains.copy(), self.density.copy())

    def save(self, folder: Path, over: "PaintedMap | None" = None) -> Path:
        """Returns the map file. If the folder holds `over`, unchanged pictures are left alone."""
        colors = [r["color"] for r in self.legend]
        if not (over and colors == [r["color"] for r in over.legend]
                and np.array_equal(self.row, over.row)):
            palette = np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)
            write_picture(folder / "areas.png", palette.take(self.row, axis=0))
        if not (over and np.array_equal(self.mountains, over.mountains)):
            write_picture(folder / "impassable.png", self.mountains)
        if not (over and np.array_equal(self.density, over.density)):
            write_picture(folder / "density.png", self.density)
        with open(folder / "legend.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(c for r in self.legend for c in r)))
            writer.writeheader()
            writer.writerows(self.legend)
        sources = {"layers": [{"image": "areas.png", "legend": "legend.csv"},
                              {"mask": "impassable.png", "kind": "impassable"}],
                   "density": "density.png"}
        (folder / "map.json").write_text(json.dumps(self.settings | sources, indent=1))
        return folder / "map.json"

    def add_row(self, cells: Row) -> int:
        """Appends a row under a color that no other has, and returns its position."""
        taken = {r["color"].lower() for r in self.legend}
        color = next(c for c in (f"#{n:06x}" for n in range(1, 1 << 24)) if c not in taken)
        self.legend.append(cells | {"color": color})
        return len(self.legend) - 1

    def kind(self, where: Any = ...) -> Raster:
        """Positions in KINDS, for the whole map or for any index into it."""
        painted = np.array([KINDS.index(r["kind"]) for r in self.legend], np.int8)[self.row[where]]
        return np.where(self.mountains[where] & (painted == LAND), IMPASSABLE, painted)
