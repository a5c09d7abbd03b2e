"""What mapc.exe does in a console, which Wine makes of a terminal."""
import os
import pty
import select
import subprocess
import time

from wine import WineTest


class Console(WineTest):
    def start_in_console(self, *words, **environment):
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        process = subprocess.Popen(["setsid", "--ctty", os.environ["MAPC"], *words],
                                   env=os.environ | {"TERM": "xterm"} | environment,
                                   cwd=self.folder, stdin=terminal, stdout=terminal,
                                   stderr=terminal)
        self.addCleanup(os.close, terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def read_until(self, text):
        shown = b""
        while text.encode() not in shown:
            self.assertTrue(select.select([self.screen], [], [], 60)[0], shown)
            shown += os.read(self.screen, 1 << 16)
        return shown.decode(errors="replace")

    def test_names_keep_their_letters_and_errors_have_color(self):
        self.start_in_console("build", "Iğdır東京.json", NO_COLOR="")
        shown = self.read_until("check")
        self.assertIn("Iğdır東京.json", shown)
        self.assertIn("[1;31m", shown)

    def test_the_editor_opens_a_browser_and_ends_on_ctrl_c(self):
        opened, opener = self.scratch / "opened", self.scratch / "xdg-open"
        opener.write_text('#!/bin/sh\ncd "$(dirname "$0")" && echo "$1" >new && mv new opened\n')
        opener.chmod(0o755)
        server = self.start_in_console("serve", "--port", "0",
                                       PATH=f"{self.scratch}:{os.environ['PATH']}")
        self.read_until("Ctrl-C")
        deadline = time.monotonic() + 60
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertRegex(opened.read_text(), r"^http://127.0.0.1:\d+/\?token=\w+$")
        os.write(self.screen, b"\3")
        self.assertEqual(server.wait(60), 0)
