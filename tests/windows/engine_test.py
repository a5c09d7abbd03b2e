"""The loader's DLL, the runtime and the sample game under Wine, against the same on Linux."""
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from needs import need_program
from wine import TOOLS, on_windows

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FROZEN = ROOT / "testdata/formats/1"
WINDOWS = Path(os.environ["MAPC_WINDOWS"]).resolve()
DLL = WINDOWS / "mapc_pack.dll"
WINE, GCC = need_program("wine"), need_program("x86_64-w64-mingw32-gcc")
ON_LINUX = [Path(os.environ["MAPC_LINUX"]).resolve().with_name("mapc-play"), "--headless"]
ON_WINDOWS = [WINE, WINDOWS / "mapc-play.exe", "--headless"]
TURKISH = "Şişli ığdır İÇÖÜ"
LONG = "/".join([TURKISH * 4] * 5)
PATIENCE = 60


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mapc-windows-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.folder = shutil.copytree(FROZEN, self.scratch / TURKISH)

    def finish(self, *words, status=0, lines=()):
        result = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=PATIENCE,
                                input="".join(line + "\n" for line in lines).encode())
        self.assertEqual(result.returncode, status, result)
        return result.stdout.decode(), result.stderr.decode()

    def start(self, *words):
        process = self.enterContext(subprocess.Popen(
            words, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, encoding="utf-8", bufsize=1))
        self.addCleanup(process.kill)
        return process

    def compile(self, name, *inputs):
        program = self.scratch / f"{name}.exe"
        self.finish(GCC, "-Wall", "-Wextra", "-Werror", HERE / f"{name}.c", *inputs, "-o", program)
        return program


class Game(Case):
    def alike(self, *words, status=0):
        """Returns what both systems print."""
        printed = self.finish(*ON_LINUX, *words, status=status)
        self.assertEqual(self.finish(*ON_WINDOWS, *words, status=status), printed)
        return printed

    def test_the_frozen_replay_and_save(self):
        for start in ["--replay", "game.replay"], ["--load", "game.save", "--ticks=0"]:
            self.assertTrue(self.alike("map.pack", *start)[0].endswith("\nabadc7144ae1bd21\n"))

    def test_scripts_play_alike_whatever_their_line_ends(self):
        shutil.copy(FROZEN.with_name("1-edits") / "map.pack", self.folder)
        shutil.copy(FROZEN.with_name("2") / "rules.replay", self.folder)
        for script, start in [(FROZEN.with_name("2") / "rules.lua", "--replay=rules.replay"),
                              (ROOT / "testdata/rules/game.lua", "--ticks=2000")]:
            (self.folder / "ığ.lua").write_text(script.read_text("utf-8"), "utf-8-sig",
                                                newline="\r\n")
            self.alike("map.pack", "--rules=ığ.lua", start)
        (self.folder / "ığ.lua").write_text("\nwhile true do end")
        self.assertIn("ığ.lua:2: ", self.alike("map.pack", "--rules=ığ.lua", status=2)[1])

    def test_saves_and_replays_go_both_ways_in_a_long_path(self):
        deep = shutil.copytree(FROZEN, self.folder / LONG)
        self.assertGreater(len(LONG), 260)
        printed = []
        for name, game, at in [("linux", ON_LINUX, f"{deep}/"),
                               ("windows", ON_WINDOWS, on_windows(deep) + "\\")]:
            printed.append(self.finish(*game, at + "map.pack", "--ticks=500", "--threads=3",
                                       f"--save={at}{name}.save", f"--record={at}{name}.replay"))
        self.assertEqual(printed[0], printed[1])
        for kind in "save", "replay":
            self.assertEqual(*((deep / f"{name}.{kind}").read_bytes()
                               for name in ("linux", "windows")))
        pack = f"{LONG}/map.pack"
        out, _ = self.alike(pack, "--replay", f"{LONG}/windows.replay")
        self.assertEqual(out.split()[-1], printed[0][0].split()[-1])
        self.alike(pack, "--load", f"{LONG}/linux.save", "--ticks=100", "--save",
                   f"{LONG}/windows.save")
        self.assertEqual(list(deep.glob("*.partial")), [])

    def test_messages_are_the_same_bytes(self):
        self.assertIn("ığ.save: cannot read it",
                      self.alike("map.pack", "--load", "ığ.save", status=2)[1])
        (self.folder / "İ").mkdir()
        self.assertIn("Is a directory", self.alike("İ", status=2)[1])
        self.assertIn("not a file's path", self.alike("map.pack", "--save", "İ", status=2)[1])

    def test_a_save_waits_for_a_scanner_but_not_for_good(self):
        save = self.folder / "game.save"
        scanner = self.start(WINE, TOOLS / "hold.exe", "scanner", save.name)
        self.assertEqual(scanner.stdout.readline(), "held\n")
        words = *ON_WINDOWS, "map.pack", "--ticks=5", "--save", save.name
        self.assertIn("game.save: cannot write it: another program has it open",
                      self.finish(*words, status=3)[1])
        self.assertEqual(save.read_bytes(), (FROZEN / save.name).read_bytes())
        self.assertEqual(list(self.folder.glob("*.partial")), [])

        game = self.start(*words)
        # An empty one is only the game's trial of the folder, and may be gone at any moment.
        while not self.finish("find", "-ignore_readdir_race", "-name", "*.partial", "!",
                              "-empty")[0]:
            self.assertIsNone(game.poll())
        time.sleep(0.2)
        scanner.stdin.close()
        self.assertEqual(game.wait(PATIENCE), 0)
        self.assertIn("tick 5,", self.finish(*ON_LINUX, "map.pack", "--load", save, "--ticks=0")[0])

    def test_ctrl_c_ends_the_game_with_its_save(self):
        # The note on a retired key tells that the game has begun.
        (self.folder / "realms.txt").write_text("realm #ff0000 Red\nown area old_isle\n")
        game = self.start(*ON_WINDOWS, "map.pack", "--scenario=realms.txt", "--save=new.save")
        self.assertIn("old_isle is retired", game.stderr.readline())
        time.sleep(0.2)
        game.send_signal(signal.SIGINT)
        self.assertEqual(game.wait(PATIENCE), 0)
        out, _ = self.finish(*ON_LINUX, "map.pack", "--load=new.save", "--ticks=0")
        self.assertEqual(game.stdout.read().split()[-1], out.split()[-1])


class Loader(Case):
    def test_the_dll_exports_its_header_and_needs_only_windows(self):
        listing, _ = self.finish(GCC.removesuffix("gcc") + "objdump", "-p", DLL)
        header = (ROOT / "lib/pack/include/mapc/pack.h").read_text("utf-8")
        public = set(re.findall(r"\b(mapc_\w+)\(", re.sub("//.*", "", header)))
        self.assertIn("mapc_open_file", public)
        names = listing.split("[Ordinal/Name Pointer] Table\n")[1].split("\n\n")[0]
        self.assertEqual({line.split()[-1] for line in names.splitlines()}, public)
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", listing)),
                         {"KERNEL32.dll", "msvcrt.dll"})

    def test_paths_take_the_long_form(self):
        here = re.sub(r"[^ -~]", lambda found: f"<{ord(found[0]):x}>", on_windows(self.scratch))
        forms = {"C:/a/./b/../ı.pack": r"\\?\C:\a\<131>.pack",
                 "../a": rf"\\?\{here}\a",
                 "C:/" + "long/" * 99: "\\\\?\\C:\\" + "long\\" * 99,
                 r"\\server\share\a": r"\\?\UNC\server\share\a",
                 "//server/share/a/../b": r"\\?\UNC\server\share\b",
                 r"\\?\C:\a": r"\\?\C:\a",
                 r"\\?\UNC\server\share\a": r"\\?\UNC\server\share\a",
                 "NUL": r"\\.\NUL",
                 "": "none"}
        program = self.compile("long_path", ROOT / "lib/pack/files.c")
        self.assertEqual(self.finish(WINE, program, lines=forms)[0].splitlines(),
                         list(forms.values()))

    def test_a_running_game_does_not_block_a_rebuild(self):
        game = self.start(WINE, self.compile("pack_user", shutil.copy(DLL, self.scratch)))
        deep = shutil.copytree(FROZEN, self.folder / LONG)

        def ask(path):
            print(path, file=game.stdin)
            return game.stdout.readline()

        pack = "\\\\?\\" + on_windows(deep / "map.pack")
        first = int(ask(f"{LONG}/map.pack").split()[0])
        self.assertIn("No such file", ask("ı.pack"))
        project = json.loads((FROZEN / "map.json").read_bytes())
        project["locations"]["land"] += 10
        (self.folder / "map.json").write_text(json.dumps(project))
        self.finish(WINE, WINDOWS / "mapc.exe", "build", "map.json", "--out", LONG)
        count = len(json.loads((deep / "hierarchy.json").read_bytes())["locations"])
        self.assertGreater(count, first)
        self.assertEqual(ask(pack), f"{count} locations, at first {first}; "
                                    "movable while read, free afterwards\n")
