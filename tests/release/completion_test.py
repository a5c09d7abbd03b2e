"""Presses Tab in real shells."""
import os
import pty
import re
import select
import subprocess

from needs import need_program
from product import MAPC, Case, commands, options_in, run

# Each line has one completion.
LINES = {
    "mapc bui": "mapc build",
    "mapc --ver": "mapc --version",
    "mapc help mer": "mapc help merge",
    "mapc build --lock": "mapc build --locked",
    "mapc build wor": "mapc build world.json",
    "mapc build --locked wor": "mapc build --locked world.json",
    "mapc build --ledger ke": "mapc build --ledger keys.jsonl",
    "mapc build --ledger=ke": "mapc build --ledger=keys.jsonl",
    "mapc build --out ou": "mapc build --out outputs/",
    "mapc build --threads ke": "mapc build --threads ke",
    "mapc diff keys.jsonl ke": "mapc diff keys.jsonl keys.jsonl",
    "mapc diff --lock": "mapc diff --lock",
    "mapc query x --by se": "mapc query x --by sea",
    "mapc show --level sub": "mapc show --level subcontinent",
    "mapc completion z": "mapc completion zsh",
}
PATIENCE_SECONDS = 60


class Completion(Case):
    def setUp(self):
        super().setUp()
        for name in "world.json", "keys.jsonl", "outline.txt":
            (self.folder / name).touch()
        (self.folder / "outputs").mkdir()
        self.env = {"HOME": str(self.folder), "TERM": "dumb", "PATH": os.environ["PATH"]}

    def script(self, shell, name):
        need_program(shell)
        (self.folder / name).write_text(run(MAPC, "completion", shell).stdout)

    def assert_tab_completes(self, command, setup):
        """Each line is completed, and then turned into one that prints itself."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        shell = subprocess.Popen(command, cwd=self.folder, env=self.env, start_new_session=True,
                                 stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)

        def answer(keys):
            os.write(ours, keys.encode())
            seen = b""
            while not (found := re.search(rb"<<(.*)>>.*ready>", seen, re.DOTALL)):
                self.assertTrue(select.select([ours], [], [], PATIENCE_SECONDS)[0], seen)
                seen += os.read(ours, 4096)
            return found[1].decode()

        answer(f"{setup}; PS1='ready> '; say() {{ echo \"<\"\"<$*>\"\">\"; }}; say\n")
        for line, expected in LINES.items():
            with self.subTest(line):
                self.assertEqual(answer(f"{line}\t\x01say \n").rstrip("/"), expected.rstrip("/"))

    def test_bash(self):
        self.script("bash", "script")
        self.assert_tab_completes(["bash", "--norc", "-i"], "source ./script")

    def test_zsh_sourced(self):
        self.script("zsh", "script")
        self.assert_tab_completes(["zsh", "-fi"],
                                  "bindkey -e; autoload compinit; compinit -i -D; source ./script")

    def test_zsh_installed(self):
        self.script("zsh", "outputs/_mapc")
        self.assert_tab_completes(
            ["zsh", "-fi"], "bindkey -e; fpath+=($PWD/outputs); autoload compinit; compinit -i -D")

    def fish_offers(self, line):
        result = run("fish", "--no-config", "-c", "source ./script; complete -C $argv[1]", line,
                     cwd=self.folder, env=self.env)
        self.assertEqual(result.stderr, "")
        return [row.split("\t")[0] for row in result.stdout.splitlines()]

    def test_fish(self):
        self.script("fish", "script")
        for line, expected in LINES.items():
            with self.subTest(line):
                word = line.split()[-1]
                offers = [offer for offer in self.fish_offers(line) if offer.startswith(word)]
                self.assertEqual(offers, [expected.split()[-1]] if expected != line else [])
        for name, text in commands().items():
            self.assertCountEqual(self.fish_offers(f"mapc {name} --"), options_in(text))
