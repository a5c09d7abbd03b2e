"""The libraries in the zip of `./setup.sh godot`, which is unpacked in MAPC_GODOT_PROJECT."""
import os
import re
from pathlib import Path

from needs import need_program
from workshop import Workshop, expect, run

ADDON = Path(os.environ["MAPC_GODOT_PROJECT"], "addons/mapc")
DLL, SHARED_OBJECT = ADDON / "bin/mapc_godot.dll", ADDON / "bin/mapc_godot.so"


class Libraries(Workshop):
    def output(self, program, *words, **environment):
        return expect(0, run(self.folder, need_program(program), *words, **environment)).stdout

    def test_both_are_where_godot_is_told_with_their_licenses(self):
        named = re.findall(r'= "(bin/.*)"', (ADDON / "mapc.gdextension").read_text("utf-8"))
        self.assertEqual({ADDON / name for name in named}, set((ADDON / "bin").iterdir()))
        self.assertIn("Yann Collet", (ADDON / "licenses/xxhash.txt").read_text("utf-8"))

    def test_each_exports_its_entry_alone_and_needs_only_the_system(self):
        self.assertEqual(self.output("nm", "-Dj", "--defined-only", SHARED_OBJECT).split(),
                         ["mapc_godot_init"])
        self.assertEqual(set(re.findall(r"NEEDED +(\w+)",
                                        self.output("objdump", "-p", SHARED_OBJECT))),
                         {"libc", "libm"})
        headers = self.output("x86_64-w64-mingw32-objdump", "-p", DLL)
        self.assertEqual(re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", headers), ["mapc_godot_init"])
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", headers)),
                         {"KERNEL32.dll", "msvcrt.dll"})

    def test_the_dll_starts_under_wine(self):
        self.output("x86_64-w64-mingw32-gcc", "-Wall", "-Werror", "-o", "load.exe",
                    Path(__file__).with_name("windows") / "load.c")
        wine = {"WINEPREFIX": str(self.scratch / "wine"), "WINEDEBUG": "-all", "DISPLAY": "",
                "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        for ending in "-w", "-k":
            self.addCleanup(run, self.folder, need_program("wineserver"), ending, **wine)
        self.assertEqual(self.output("wine", "load.exe", f"Z:{DLL}", **wine), "level 2\n")
