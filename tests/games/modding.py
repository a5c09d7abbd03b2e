"""What the tests of import and export share: a scratch folder, mapc, and readers of their own."""
import importlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np

LEVELS = ["location", "province", "area", "region", "subcontinent", "continent"]
PICTURES = {"eu5": "in_game/map_data/locations.png", "ck3": "map_data/provinces.png",
            "hoi4": "map/provinces.bmp", "eu4": "map/provinces.bmp",
            "imperator": "map_data/provinces.png"}
MAPC = os.environ["MAPC"]

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image: Any = importlib.import_module("PIL.Image")
Image.MAX_IMAGE_PIXELS = None

Script = list[tuple[str, Any]]


def parse(text: str) -> Script:
    """Pairs of a name and its value: text, a list of pairs, or None for a bare word."""
    tokens = re.findall(r'"[^"]*"|[{}=]|[^\s{}="]+', re.sub(r"#.*", "", text))[::-1]

    def block() -> Script:
        entries: Script = []
        while tokens and (name := tokens.pop()) != "}":
            value: Any = None
            if tokens and tokens[-1] == "=":
                tokens.pop()
                value = tokens.pop()
                if value == "RANGE":
                    tokens.pop()
                    first, last = (int(word) for word, _ in block())
                    value = [(str(number), None) for number in range(first, last + 1)]
                elif value == "{" or (value == "LIST" and tokens.pop()):
                    value = block()
            entries.append((name, value))
        return entries

    return block()


def members(script: Script, name: str) -> set[str]:
    return {word for key, block in script if key == name for word, value in block if not value}


def four_way_corners(pixels: Any) -> int:
    a, c = pixels[:-1], pixels[1:]
    b, d = np.roll(a, -1, axis=1), np.roll(c, -1, axis=1)
    return int(((a != b) & (a != c) & (a != d) & (b != c) & (b != d) & (c != d)).sum())


class ModdingCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def mapc(self, *words: object, status: int | None = 0) -> "subprocess.CompletedProcess[str]":
        """With no status, a gate may stop it or not."""
        result = subprocess.run([MAPC, *map(str, words)], cwd=self.folder, capture_output=True,
                                encoding="utf-8", errors="replace")
        self.assertIn(result.returncode, [0, 1] if status is None else [status],
                      result.stderr[-3000:])
        return result

    def adopt(self, picture: object, *flags: object, out: str = "p") -> str:
        """Imports and builds, checks that a second build adds nothing, and returns the warnings."""
        warnings = self.mapc("import", picture, "--out", out, *flags).stderr
        self.mapc("build", f"{out}/map.json")
        self.mapc("build", f"{out}/map.json", "--locked", "--dry-run")
        return warnings

    def write(self, name: str, contents: str | bytes) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(
            contents.encode() if isinstance(contents, str) else contents)

    def text(self, name: str) -> str:
        return (self.folder / name).read_bytes().decode()

    def files(self, folder: str) -> dict[str, bytes]:
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes()
                for path in top.rglob("*") if path.is_file()}

    def changed(self, before: dict[str, bytes], folder: str) -> list[str]:
        """The files of the folder that are no longer as they were."""
        after = self.files(folder)
        return sorted(name for name in before | after if before.get(name) != after.get(name))

    def script(self, name: str) -> Script:
        return parse(self.text(name).lstrip("\ufeff"))

    def paint(self, name: str, pixels: Any) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        channels = np.dstack([pixels >> 16, pixels >> 8 & 255, pixels & 255])
        Image.fromarray(channels.astype("uint8")).save(self.folder / name)

    def pixels(self, name: object) -> Any:
        with Image.open(self.folder / str(name)) as picture:
            rgb = np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
        packed = rgb[..., 0].astype("uint32")
        for channel in (1, 2):
            packed <<= 8
            packed |= rgb[..., channel]
        return packed

    def places(self, build: str = "p/build") -> dict[str, dict[str, Any]]:
        """The records of each level, by key."""
        hierarchy = json.loads(self.text(f"{build}/hierarchy.json"))
        return {level: {r["key"]: r for r in hierarchy[level + "s"]} for level in LEVELS}

    def by_id(self, field: str, build: str = "p/build") -> dict[int, Any]:
        return {r["id"]: r[field] for r in self.places(build)["location"].values()}

    def lineages(self, build: str = "p/build") -> dict[int, list[str]]:
        """For each location's id, its key and those of its parents."""
        places = self.places(build)
        lineages = {}
        for record in places["location"].values():
            keys = lineages[record["id"]] = [record["key"]]
            for level in LEVELS[1:]:
                if record["parent"]:
                    record = places[level][record["parent"]]
                    keys.append(record["key"])
        return lineages

    def assert_same(self, one: dict[Any, Any], other: dict[Any, Any]) -> None:
        """Like assertEqual, whose diff of two large maps would take hours."""
        self.assertEqual([(key, one.get(key), other.get(key)) for key in one.keys() | other.keys()
                          if one.get(key) != other.get(key)][:5], [])

    def check_round_trip(self, game: str, build: str, *source: object) -> None:
        """Exports a built map to x/, and imports that as p/."""
        report = self.mapc("export", game, *source, "--to", "x").stdout
        self.adopt(f"x/{PICTURES[game]}")
        exported = self.pixels(f"x/{PICTURES[game]}")
        changed = int((exported != self.pixels(f"{build}/locations.png")).sum())
        if game == "hoi4":
            self.assertIn(f"changing {changed} pixel", report)
            self.assertEqual(four_way_corners(exported), 0)
        else:
            self.assertEqual(changed, 0)
        self.assertTrue((exported == self.pixels("p/build/locations.png")).all())
        for field in ("kind", "color"):
            self.assert_same(self.by_id(field, build), self.by_id(field))
        levels = {"eu5": range(6), "eu4": [0, 2, 3, 4, 5], "ck3": [0], "hoi4": [2, 3, 5],
                  "imperator": [0, 2, 3]}[game]
        kinds = self.by_id("kind")
        self.assert_same(*(
            {number: [keys[level] for level in levels if level < len(keys)]
             for number, keys in self.lineages(folder).items()
             if game != "hoi4" or kinds[number] in ("land", "impassable")}
            for folder in (build, "p/build")))


def tiles(*rows: list[int]) -> Any:
    """A picture of squares of 8 pixels, in which the number n has the color n, n, n."""
    return np.kron(np.array(rows) * 0x010101, np.ones((8, 8), dtype=int))
