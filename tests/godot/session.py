"""A Godot that stays open and runs a test's lines of GDScript, and the projects and maps for it."""
import atexit
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path
from typing import Any

import numpy
from needs import need_program
from numpy.typing import NDArray
from sample_map import write_map, write_table
from workshop import expect, mapc, read_pixels, run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WINDOW = (480, 240)
LEVELS = ["locations", "provinces", "areas", "regions", "subcontinents", "continents"]
PROBLEM = re.compile(r"^(?:USER |SCRIPT |SHADER )?(?:ERROR|WARNING): (?!Could not set V-Sync)(.*)",
                     re.MULTILINE)


@functools.cache
def scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="mapc-godot-")).resolve()
    atexit.register(shutil.rmtree, folder)
    # Godot's settings and caches stay out of the user's own.
    for name in "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME":
        os.environ[name] = str(folder / "home")
    os.environ["GODOT_SILENCE_ROOT_WARNING"] = "1"
    return folder


def godot(folder: Path, *words: object) -> str:
    """Runs it without a window, and returns all that it printed."""
    result = expect(0, run(folder, os.environ["GODOT"], "--headless", *words))
    return result.stdout + result.stderr


def new_project(name: str, pack: Path) -> Path:
    """The demo and the add-on, as a user unpacks them."""
    folder = scratch() / name
    shutil.copytree(os.environ["MAPC_GODOT_PROJECT"], folder,
                    ignore=shutil.ignore_patterns(".godot"))
    # Godot may crash as it ends a short run in which it has found a new extension, of any kind.
    (folder / ".godot").mkdir()
    (folder / ".godot/extension_list.cfg").write_text("res://addons/mapc/mapc.gdextension\n")
    shutil.copy(pack, folder / "map.pack")
    shutil.copy(HERE / "driver.gd", folder)
    return folder


@functools.cache
def imported_project() -> Path:
    folder = new_project("Dünya project", anatolia() / "map.pack")
    godot(folder, "--import")
    return folder


@functools.cache
def anatolia() -> Path:
    folder = scratch() / "anatolia"
    shutil.copytree(ROOT / "testdata/anatolia", folder, ignore=shutil.ignore_patterns("build"))
    mapc(folder, "build")
    return folder / "build"


def records(build: Path, level: int = 0) -> list[dict[str, Any]]:
    return list(json.loads((build / "hierarchy.json").read_text("utf-8"))[LEVELS[level]])


@functools.cache
def sample() -> Path:
    """The sample map, which wraps. Every location but the last has data."""
    folder = scratch() / "sample"
    file = write_map(folder)
    mapc(folder, "build")
    write_table(folder / "data.csv", [("key", "people", "tax", "faith", "walled"), *(
        (each["key"], 100 * i, f"{i}.25", ["Güneş", "[b]%s"][i % 2], ["true", "false"][i % 2])
        for i, each in enumerate(records(folder / "build")[:-1]))])
    columns = {"people": {"type": "integer", "carry": "share"}, "faith": {"type": "text"},
               "tax": {"type": "decimal", "carry": "copy"}, "walled": {"type": "boolean"}}
    settings = json.loads(file.read_text("utf-8"))
    file.write_text(json.dumps(settings | {"data": [{"csv": "data.csv", "columns": columns}]}))
    mapc(folder, "build")
    return folder / "build"


def index_picture(build: Path) -> NDArray[numpy.int64]:
    """The index at each y, x, from the compiler's own picture."""
    colors = numpy.array([int(each["color"][1:], 16) for each in records(build)])
    order = numpy.argsort(colors)
    pixels = read_pixels(build / "locations.png") @ numpy.array([1 << 16, 1 << 8, 1])
    return numpy.asarray(order[numpy.searchsorted(colors[order], pixels)])


class Session:
    def __init__(self, folder: Path, *words: str, window: bool = False) -> None:
        command = [os.environ["GODOT"], *words, "--audio-driver", "Dummy", "--script", "driver.gd"]
        environment = dict(os.environ)
        if window:
            environment["DISPLAY"] = display()
            command += ["--display-driver", "x11", "--resolution", "%dx%d" % WINDOW]
        self.process = subprocess.Popen(
            command + ([] if window else ["--headless"]), cwd=folder, env=environment,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace")
        self.printed = ""

    def exchange(self, line: str) -> str | None:
        """Returns the result, or None if Godot has ended."""
        assert self.process.stdin and self.process.stdout
        limit = threading.Timer(120, self.process.kill)
        limit.start()
        try:
            print(line, file=self.process.stdin, flush=True)
            self.printed = ""
            for answer in self.process.stdout:
                if answer.startswith("RESULT "):
                    return str(answer.removeprefix("RESULT "))
                self.printed += answer
            return None
        finally:
            limit.cancel()

    def attempt(self, code: str) -> tuple[Any, list[str]]:
        """Runs the body of a function, in which `t` is the driver. Also returns Godot's errors."""
        body = textwrap.indent(textwrap.dedent(code), "    ")
        file = scratch() / "snippet.txt"
        file.write_text("extends RefCounted\nfunc run(t):\n    var map: MapcMap = t.map if "
                        f"is_instance_valid(t.map) else null\n    var pack: MapcPack = t.pack\n"
                        f"{body}\n", "utf-8")
        result = self.exchange(str(file))
        assert result is not None, f"Godot ended:\n{self.printed}"
        return json.loads(result), PROBLEM.findall(self.printed)

    def close(self) -> None:
        with self.process:
            self.exchange("")
        # Godot tells of leaks as it ends.
        assert not self.process.returncode and not PROBLEM.search(self.printed), self.printed


@functools.cache
def display() -> str:
    server = subprocess.Popen([need_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp",
                               "-screen", "0", "1280x800x24"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="ascii")
    atexit.register(server.wait)
    atexit.register(server.terminate)
    assert server.stdout
    with server.stdout:
        return ":" + server.stdout.readline().strip()


class GodotCase(unittest.TestCase):
    """Its tests share one Godot, which shows the sample map anew for each."""
    window = False
    session: Session

    @classmethod
    def setUpClass(cls) -> None:
        cls.session = Session(imported_project(), window=cls.window)
        cls.addClassCleanup(cls.session.close)

    def setUp(self) -> None:
        self.show(sample() / "map.pack")

    def show(self, pack: Path) -> None:
        self.do(f't.show_map("{pack}")')

    def do(self, code: str) -> Any:
        result, errors = self.session.attempt(code)
        self.assertEqual(errors, [], self.session.printed)
        return result

    def ask(self, expression: str) -> Any:
        return self.do(f"return {expression}")

    def for_each(self, expression: str, level: int = 0) -> Any:
        """With `i` as each index of the level."""
        return self.ask(f"range(pack.get_count({level})).map(func(i: int): return {expression})")

    def refuse(self, expression: str, words: str) -> Any:
        result, errors = self.session.attempt(expression)
        self.assertEqual(len(errors), 1, f"{expression}\n{self.session.printed}")
        self.assertIn(words, errors[0])
        return result
