"""What the tests that drive mapc from Python share. CMake's add_script_test() sets MAPC."""
import importlib
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy
from numpy.typing import NDArray

# Whether Pillow has type stubs depends on the machine, and mypy's verdict must not.
Image = importlib.import_module("PIL.Image")

Result = subprocess.CompletedProcess[str]


def run(folder: Path, *words: object, **environment: str) -> Result:
    return subprocess.run([str(word) for word in words], cwd=folder, env=os.environ | environment,
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                          errors="surrogateescape", timeout=120)


def expect(status: int, result: Result) -> Result:
    if result.returncode != status:
        raise AssertionError(f"{result.args}: status {result.returncode}, not {status}\n"
                             f"{result.stdout}{result.stderr}")
    return result


def mapc(folder: Path, *words: object, status: int = 0, **environment: str) -> Result:
    return expect(status, run(folder, os.environ["MAPC"], *words, **environment))


def git(folder: Path, *words: object) -> Result:
    """Cut off from the user's settings, and from a hook's repository."""
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"]:
        os.environ.pop(name, None)
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    return expect(0, run(folder, "git", "-c", "user.name=Designer", "-c",
                         "user.email=designer@example.com", *words))


def snapshot(folder: Path) -> dict[str, bytes | None]:
    """All that lies below, by its path from there. A folder has no bytes."""
    return {str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes()
            for path in sorted(folder.rglob("*"))}


def read_pixels(path: Path) -> NDArray[numpy.uint8]:
    """Red, green and blue at each y, x. Compare these: a PNG's bytes change with its encoder."""
    with Image.open(path) as picture:
        return numpy.array(picture.convert("RGB"))


class Workshop(unittest.TestCase):
    """Each test has an empty `folder`, alone in `scratch`."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="mapc-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.folder = self.scratch / "work"
        self.folder.mkdir()
