"""The sample map, built once, and what the server's tests ask of it."""
import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager

import sample_map as sample
from served import Server
from workshop import Workshop, mapc


class Project(Workshop):
    def setUp(self) -> None:
        super().setUp()
        sample.write_map(self.folder)
        mapc(self.folder, "build")

    def serve(self, *words: str) -> Server:
        return Server(self, self.folder, *words)

    def lines(self) -> list[str]:
        """Those of the edits file that are edits."""
        path = self.folder / "edits.txt"
        lines = path.read_text("utf-8").split("\n") if path.exists() else []
        return [line for line in lines if line and not line.startswith("#")]

    @contextmanager
    def ledger_locked(self) -> Iterator[None]:
        """As a build in a shell has it."""
        with open(self.folder / "keys.jsonl.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def change_map(self, **settings: object) -> None:
        path = self.folder / "map.json"
        path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | settings), "utf-8")
