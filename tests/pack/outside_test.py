"""Builds the programs in outside/ as a game would: away from the checkout, in each way."""
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, CMAKE = os.environ["MAPC_BUILD"], os.environ["CMAKE"]
PACK = ROOT / "testdata" / "formats" / "1" / "map.pack"
# A project that insists on any of these then fails to configure.
NO_COMPILER_LIBRARIES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
                         for name in ["PkgConfig", "PNG", "ZLIB", "SDL2"]]


def run(*command, **environment):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            encoding="utf-8", env=os.environ | environment)
    if result.returncode:
        raise AssertionError(f"{command}: status {result.returncode}\n{result.stdout}")
    return result.stdout


class Outside(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mapc outside ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.game = shutil.copytree(Path(__file__).with_name("outside"), self.folder / "game")

    def install(self, build):
        """Moves the tree after installing it, as a package manager might."""
        run(CMAKE, "--install", build, "--component", "loader", "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def build(self, sources, *options):
        run(CMAKE, "-S", sources, "-B", sources / "build", *options, *NO_COMPILER_LIBRARIES)
        run(CMAKE, "--build", sources / "build")
        return sources / "build"

    def assert_route_works(self, folder, program="route"):
        self.assertEqual(run(folder / program, PACK, "11", "9", "44", "10"),
                         "west_b986 in West\nwest_60k9 in West\neast_hz64 in East\n")

    def assert_both_work(self, folder):
        self.assert_route_works(folder)
        self.assertEqual(run(folder / "steps", PACK, "west_wz59", "east_hz64"), "2 steps\n")

    def test_find_package(self):
        prefix = self.install(BUILD)
        build = self.build(self.game, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assert_route_works(build, "route_shared")
        for library in prefix.rglob("libmapc_pack.so*"):
            library.unlink()
        self.assert_both_work(build)
        self.assertRaises(AssertionError, self.assert_route_works, build, "route_shared")

    def test_pkg_config_and_the_loaders_folder_alone(self):
        loader = shutil.copytree(ROOT / "lib" / "pack", self.folder / "loader")
        prefix = self.install(self.build(loader))
        flags = run("pkg-config", "--cflags", "--libs", "mapc-pack",
                    PKG_CONFIG_LIBDIR=str(next(prefix.rglob("pkgconfig"))))
        run(os.environ.get("CC", "cc"), self.game / "route.c", *shlex.split(flags),
            "-o", self.folder / "route")
        self.assert_route_works(self.folder)

    def test_fetch_content_builds_only_the_loader(self):
        build = self.build(self.game, f"-DMAPC_SOURCES={ROOT}")
        self.assert_both_work(build)
        self.assertEqual([path.name for path in build.rglob("*.a")], ["libmapc_pack.a"])
        self.assertEqual(list(build.rglob("*.so")), [])
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())

    def test_the_loader_has_no_globals_and_only_names_of_its_own(self):
        library = next(self.install(BUILD).rglob("libmapc_pack.a"))
        symbols = [[cell.strip() for cell in line.split("|")]
                   for line in run("nm", "--format=sysv", library).splitlines() if "|" in line]
        exported = [name for name, _, kind, *_ in symbols if kind in "TDBRC"]
        self.assertIn("mapc_open_file", exported)
        self.assertEqual([name for name in exported if not name.startswith("mapc_")], [])
        self.assertEqual([name for name, *_, section in symbols if section in (".data", ".bss")],
                         [])
