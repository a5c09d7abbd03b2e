"""The built product, as the tests in this folder reach it. MAPC_BUILD names the build folder."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Mapping, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MAPC_BUILD", ROOT / "build")).resolve()
MAPC = BUILD / "bin" / "mapc"
PLAY = BUILD / "bin" / "mapc-play"


def run(*command: Union[str, Path], cwd: Optional[Path] = None, status: int = 0,
        env: Optional[Mapping[str, str]] = None) -> "subprocess.CompletedProcess[str]":
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})},
                            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    if result.returncode != status:
        raise AssertionError(f"{command}: status {result.returncode}\n"
                             f"{result.stdout}{result.stderr}")
    return result


def options_in(help_text: str) -> list[str]:
    return re.findall(r"^  (--[a-z0-9-]+)", help_text, re.MULTILINE)


def commands() -> dict[str, str]:
    """Each command's name, and its help."""
    names = re.findall(r"^  ([a-z][a-z-]*) ", run(MAPC, "--help").stdout, re.MULTILINE)
    assert "build" in names
    return {name: run(MAPC, name, "--help").stdout for name in names}


class Case(unittest.TestCase):
    """A test with a scratch folder."""
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="mapc-release-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def install(self) -> Path:
        prefix = self.folder / "prefix"
        run("cmake", "--install", BUILD, "--prefix", prefix)
        return prefix
