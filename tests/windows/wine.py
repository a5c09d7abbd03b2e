"""What the tests under Wine share. run.sh sets the variables, and MAPC runs mapc.exe."""
import os
import re
import shutil
import socketserver
import struct
import subprocess
import threading
from pathlib import Path

import sample_map
from workshop import Result, Workshop, expect, mapc, run, snapshot

TOOLS = Path(os.environ["MAPC_TOOLS"])


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def on_linux(word: str) -> str:
    return word[2:].replace("\\", "/") if re.match(r"(?i)z:[/\\]", word) else word


def linux_mapc(folder: Path, *words: object, status: int = 0) -> Result:
    return expect(status, run(folder, os.environ["MAPC_LINUX"], *words))


class GitRequest(socketserver.StreamRequestHandler):
    """The other half of git.c."""

    def handle(self) -> None:
        folder, *words = self.rfile.read().decode().split("\0")[:-1]
        start = words.index("git")
        variables = {name: on_linux(value)
                     for name, _, value in (word.partition("=") for word in words[:start])}
        result = subprocess.run([*map(on_linux, words[start:])], cwd=on_linux(folder),
                                env={"PATH": os.environ["PATH"], **variables}, capture_output=True)
        out = re.sub(rb"(?m)^/", b"Z:/", result.stdout) if "rev-parse" in words else result.stdout
        self.wfile.write(struct.pack("<3I", result.returncode, len(result.stderr), len(out))
                         + result.stderr + out)


class WineTest(Workshop):
    """`folder` has the sample map, and git.exe is on the PATH."""

    def setUp(self) -> None:
        super().setUp()
        sample_map.write_map(self.folder)
        server = socketserver.TCPServer(("127.0.0.1", 0), GitRequest)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        os.environ.update(WINEPATH=on_windows(TOOLS), MAPC_GIT_PORT=str(server.server_address[1]))

    def assert_files(self, expected: dict[str, bytes | None]) -> None:
        found = snapshot(self.folder)
        self.assertEqual([name for name in sorted(found.keys() | expected.keys())
                          if found.get(name, 0) != expected.get(name, 0)
                          and Path(name).parts[0] != ".git"], [])

    def on_both(self, *words: str, status: int = 0) -> Result:
        """mapc.exe, which is given backslashes, prints and writes just what mapc does."""
        saved = shutil.copytree(self.folder, self.scratch / "saved")
        linux = linux_mapc(self.folder, *(word.replace("\\", "/") for word in words), status=status)
        expected = snapshot(self.folder)
        shutil.rmtree(self.folder)
        saved.rename(self.folder)
        windows = subprocess.run([os.environ["MAPC"], *words], cwd=self.folder, capture_output=True,
                                 stdin=subprocess.DEVNULL, timeout=120)
        self.assertEqual((windows.returncode, windows.stderr.decode(), windows.stdout.decode()),
                         (status, linux.stderr, linux.stdout))
        self.assert_files(expected)
        return linux

    def files_after(self, *words: str) -> dict[str, bytes | None]:
        """What an undisturbed run would leave."""
        twin = shutil.copytree(self.folder, self.scratch / "twin")
        linux_mapc(twin, *words)
        files = snapshot(twin)
        shutil.rmtree(twin)
        return files

    def start(self, *words: object) -> "subprocess.Popen[str]":
        process = subprocess.Popen([str(word) for word in words], cwd=self.folder, encoding="utf-8",
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def start_mapc(self, *words: object) -> "subprocess.Popen[str]":
        return self.start(os.environ["MAPC"], *words)

    def hold(self, holder: str, name: str) -> "subprocess.Popen[str]":
        """Until communicate() is called on the result."""
        process = self.start("wine", TOOLS / "hold.exe", holder, name)
        assert process.stdout
        self.assertEqual(process.stdout.readline(), "held\n")
        return process

    def build_and_repaint(self) -> None:
        mapc(self.folder, "build")
        sample_map.write_ground(self.folder, sample_map.flooded)
