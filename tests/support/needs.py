"""What a test may need from outside the repository. Each need_ skips the test without it."""
import importlib
import os
import shutil
from pathlib import Path
from types import ModuleType
from unittest import SkipTest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def need_program(name: str, *other_names: str) -> str:
    for each in name, *other_names:
        if path := shutil.which(each):
            return path
    raise SkipTest(f"{name} is not installed")


def need_module(name: str, package: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        raise SkipTest(f"{package} is not installed") from None


def need_shared(name: str) -> Path:
    if not (SHARED / name).exists():
        raise SkipTest(f"there is no ../shared/{name}")
    return SHARED / name


def world_folder() -> Path:
    """The real world's maps, or else the generated ones. See needs_world() in CMakeLists.txt."""
    return Path(os.environ["MAPC_WORLD"])
