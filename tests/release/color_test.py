"""Color is for terminals alone, and changes no word."""
import os
import pty
import re
import shutil
import subprocess

from product import MAPC, ROOT, Case, run

COLOR = re.compile(r"\x1b\[[0-9;]*m")


class Color(Case):
    def setUp(self):
        super().setUp()
        for name in "map.json", "areas.png", "legend.csv":
            shutil.copy(ROOT / "testdata/formats/1" / name, self.folder)

    def on_terminal(self, stream, *words, **variables):
        """What the terminal on `stream` shows. The other stream is a pipe, and has no color."""
        ours, theirs = pty.openpty()
        with os.fdopen(ours, "rb", buffering=0) as terminal:
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: theirs}
            program = subprocess.Popen([MAPC, *words], cwd=self.folder, **streams,
                                       env={"TERM": "xterm", **variables})
            os.close(theirs)
            shown = b""
            try:
                while more := terminal.read(4096):
                    shown += more
            except OSError:  # how Linux says that the other end has closed
                pass
            self.assertNotIn(b"\x1b", b"".join(piped or b"" for piped in program.communicate()))
        return shown.decode().replace("\r\n", "\n")

    def test_the_summary(self):
        shown = self.on_terminal("stdout", "build", "--dry-run")
        self.assertRegex(shown, r"\x1b\[1mlevel.*\n.*\x1b\[32m +[1-9]\d*\x1b\[0m")
        self.assertEqual(COLOR.sub("", shown),
                         run(MAPC, "build", "--dry-run", cwd=self.folder).stdout)

    def test_an_error(self):
        shown = self.on_terminal("stderr", "biuld")
        self.assertTrue(shown.startswith("\x1b[1;31mmapc: \x1b[0m"), shown)
        self.assertEqual(COLOR.sub("", shown), run(MAPC, "biuld", status=2).stderr)

    def test_a_warning(self):
        (self.folder / "map.json").write_text(
            '{"format": 1, "layers": [{"image": "areas.png", "legend": "legend.csv"}],'
            ' "locations": {"land": 1}}')
        self.assertRegex(self.on_terminal("stderr", "build"), r"\x1b\[33m.*warning: \x1b\[0m")

    def test_turning_it_off(self):
        for variables in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
            self.assertNotRegex(self.on_terminal("stdout", "build", **variables), COLOR)
            self.assertNotRegex(self.on_terminal("stderr", "biuld", **variables), COLOR)
        self.assertRegex(self.on_terminal("stderr", "biuld", NO_COLOR=""), COLOR)

    def test_forms_for_programs_have_none(self):
        self.assertNotRegex(self.on_terminal("stdout", "build", "--json"), COLOR)
        self.assertNotRegex(self.on_terminal("stderr", "diff", "a", "b", "--github"), COLOR)
        for form in "--json", "--markdown":
            self.assertNotRegex(
                self.on_terminal("stdout", "diff", "keys.jsonl", "keys.jsonl", form), COLOR)
