"""The installed shared library: what it exports, and the manual's programs in other languages."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from needs import need_program

ROOT = Path(__file__).resolve().parents[2]
LOADER, FORMATS = ROOT / "lib" / "pack", ROOT / "testdata" / "formats"
PAGE = (ROOT / "docs" / "languages.md").read_text("utf-8")
CC = os.environ.get("CC", "cc")


def run(*command, status=0, cwd=None, **environment):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd,
                            env=os.environ | environment)
    if result.returncode != status:
        raise AssertionError(f"{command}: status {result.returncode}\n"
                             f"{result.stdout}{result.stderr}")
    return result.stderr if status else result.stdout


def exports(library):
    return {line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()}


def dynamic(file, tag):
    return re.findall(rf"^ +{tag} +(\S+)", run("objdump", "--private-headers", file), re.MULTILINE)


def query(pack, *question):
    return json.loads(run(os.environ["MAPC"], "query", pack, *question, "--json"))


class Shared(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="mapc shared ")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        run(os.environ["CMAKE"], "--install", os.environ["MAPC_BUILD"], "--component", "loader",
            "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "prefix")
        cls.library = next(cls.prefix.rglob("libmapc_pack.so"))
        # As the compiler sees it, so that a function which lacks MAPC_API counts too.
        header = run(CC, "-E", "-P", cls.prefix / "include" / "mapc" / "pack.h")
        cls.public = set(re.findall(r"\b(mapc_\w+)\(", header))

    def test_it_exports_just_what_the_header_declares(self):
        self.assertIn("mapc_open_file", self.public)
        self.assertEqual(exports(self.library), self.public)

    def test_it_has_a_soname_and_needs_only_the_c_library(self):
        self.assertEqual(dynamic(self.library, "SONAME"), ["libmapc_pack.so.0"])
        self.assertTrue(self.library.with_name("libmapc_pack.so.0").samefile(self.library))
        self.assertEqual([name for name in dynamic(self.library, "NEEDED")
                          if not name.startswith(("libc.", "ld-"))], [])

    def test_the_manuals_command_makes_the_same_by_hand(self):
        page = (ROOT / "docs" / "loader.md").read_text("utf-8")
        made = self.folder / "by hand"
        shutil.copytree(LOADER, made / "lib" / "pack")
        command = re.search(r"^cc -shared .*", page, re.MULTILINE)[0]
        run("sh", "-c", command + " -O0", cwd=made)
        self.assertEqual(exports(made / "libmapc_pack.so"), self.public)

    def test_each_pkg_config_file_links_its_own_library(self):
        for package, needed in ("mapc-pack", False), ("mapc-pack-shared", True):
            flags = run("pkg-config", "--cflags", "--libs", package,
                        PKG_CONFIG_LIBDIR=str(self.library.with_name("pkgconfig")))
            program = self.folder / package
            run(CC, Path(__file__).with_name("outside") / "route.c", *shlex.split(flags),
                "-o", program)
            self.assertEqual("libmapc_pack.so.0" in dynamic(program, "NEEDED"), needed, package)
            self.assertIn("east_hz64 in East", run(
                program, FORMATS / "1" / "map.pack", "11", "9", "44", "10",
                LD_LIBRARY_PATH=str(self.library.parent) if needed else ""))

    def check_program(self, language, name):
        """Saves the page's program, and runs the line that follows it in a folder with a map."""
        source, line = re.search(rf"```{language}\n(.*?)```\s+```sh\n(.*?)\n```", PAGE,
                                 re.DOTALL).groups()
        game = shutil.copytree(FORMATS / "1-rivers", self.folder / language)
        (game / name).write_text(source, "utf-8")
        rivers = game / "rivers.geojson"
        rivers.write_text(rivers.read_text("utf-8").replace("Long", "Kızılırmak"), "utf-8")
        run(os.environ["MAPC"], "build", cwd=game)
        line = line.replace("python3", shlex.quote(sys.executable))

        def answer(command, status=0):
            return run("sh", "-c", command, status=status, cwd=game, LC_ALL="C.UTF-8",
                       LD_LIBRARY_PATH=str(self.library.parent))

        def expected(pack):
            here = query(pack, "--at", "20,8")
            lines = [f"location: {here['key']}"]
            for key in here["neighbors"]:
                path = query(pack, "--path", here["key"], key, "--by", "both")
                lines.append(f"neighbor: {key}, {path['distance']} px")
            return lines + ([f"height: {here['height']} m"] if "height" in here else [])

        self.assertEqual(answer(line).splitlines(),
                         [*expected(game / "build" / "map.pack"), "largest river: Kızılırmak"])
        start = line.split("&& ")[-1]
        old = shutil.copy(FORMATS / "1" / "map.pack", game / "größe.pack")
        self.assertEqual(answer(start.replace("build/map", "größe")).splitlines(), expected(old))
        self.assertEqual(answer(start.replace("build/map.pack", "map.json"), status=1),
                         "map.json: this is not a map pack; "
                         "give the map.pack that mapc build writes\n")

    def test_the_manuals_python(self):
        self.check_program("python", "where.py")

    def test_the_manuals_c_sharp(self):
        need_program("mcs")
        need_program("mono")
        self.check_program("csharp", "Where.cs")
