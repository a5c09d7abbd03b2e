"""What a test may need from outside the repository. Each function skips the test without it."""
import importlib
import os
import shutil
from pathlib import Path
from typing import Any
from unittest import SkipTest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def need_program(name: str, *other_names: str) -> str:
    for each in name, *other_names:
        if path := shutil.which(each):
            return path
    raise SkipTest(f"{name} is not installed")


def need_module(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise SkipTest(f"Python's {error.name} is not installed") from error


def need_shared(name: str) -> Path:
    if not (SHARED / name).exists():
        raise SkipTest(f"there is no ../shared/{name}")
    return SHARED / name


def need_world() -> Path:
    """The folder of the real world's maps, or else of the generated ones. See needs_world() in
    tests/CMakeLists.txt."""
    folder = Path(os.environ["MAPC_WORLD"])
    if not (folder / "painted.json").exists():
        raise SkipTest(f"there is no world in {folder}")
    return folder
