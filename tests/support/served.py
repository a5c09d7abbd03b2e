"""Runs `mapc serve` for a test, and talks to it as the page does."""
import http.client
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

PATIENCE = 60  # seconds

Json = dict[str, Any]


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Server:
    """It ends with the test at the latest. `wrapper` is a command that runs the rest."""

    def __init__(self, test: unittest.TestCase, folder: Path, *words: str,
                 port: int | None = 0, wrapper: Sequence[str] = ()) -> None:
        self.errors = tempfile.TemporaryFile("w+", encoding="utf-8")
        test.addCleanup(self.errors.close)
        self.process = subprocess.Popen(
            [*wrapper, os.environ["MAPC"], "serve", *words,
             *([] if port is None else ["--port", str(port)])],
            cwd=folder, encoding="utf-8", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=self.errors)
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self.stop)
        assert self.process.stdout
        self.output = self.process.stdout
        self.address = self.output.readline().rstrip("\n")
        parts = urlsplit(self.address)
        assert parts.hostname == "127.0.0.1" and parts.port, self.complaints()
        self.port = parts.port
        self.token = parts.query.removeprefix("token=")

    def complaints(self) -> str:
        self.errors.seek(0)
        return self.errors.read()

    def stop(self, by: signal.Signals = signal.SIGTERM) -> None:
        """A normal end, so that leaks are found and coverage is written."""
        if self.process.returncode is None:
            self.process.send_signal(by)
            try:
                assert self.process.wait(PATIENCE) == 0, self.complaints()
            finally:
                self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def request(self, method: str, target: str, body: bytes | None = None,
                headers: Mapping[str, str] = {}) -> Reply:
        """TOKEN in `target` stands for the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, target.replace("TOKEN", self.token), body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, action: str, body: bytes) -> Reply:
        return self.request("POST", f"/{action}?token=TOKEN", body,
                            {"Content-Type": "application/json"})

    def state(self) -> Json:
        return parsed(self.request("GET", "/state?token=TOKEN"))

    def wait_for(self, holds: Callable[[Json], object]) -> Json:
        """Asking for the state is what makes the server look at the files."""
        deadline = time.monotonic() + PATIENCE
        while not holds(state := self.state()):
            assert time.monotonic() < deadline, state
            time.sleep(0.01)
        return state

    def act(self, action: str, **fields: object) -> Json:
        """On the state of this moment, unless `seen` is given."""
        if "seen" not in fields:
            fields["seen"] = self.state()["version"]
        return parsed(self.post(action, json.dumps(fields).encode()))


def parsed(reply: Reply) -> Json:
    assert reply.status == 200, (reply.status, reply.body)
    value: Json = json.loads(reply.body)
    return value
