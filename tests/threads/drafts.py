"""Saves a source under `mapc build --watch`, and makes strokes in `mapc serve`.

The argument is the program. It runs in a built copy of the Anatolia map.
"""
import json
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


def watch(mapc: str) -> None:
    legend = Path("legend.csv")
    with subprocess.Popen([mapc, "build", "--watch", "--threads", "4"], encoding="utf-8",
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        assert watcher.stderr
        saves = 1
        for line in watcher.stderr:
            print(line, end="")
            if line.startswith("Watching") and saves:
                saves -= 1
                legend.write_bytes(legend.read_bytes() + b"\n")
            elif line.startswith("Watching"):
                watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == -signal.SIGINT, watcher.returncode


def serve(mapc: str) -> None:
    opener = build_opener(ProxyHandler({}))
    with subprocess.Popen([mapc, "serve", "--port", "0", "--no-open", "--threads", "4"],
                          encoding="utf-8", stdout=subprocess.PIPE) as server:
        assert server.stdout
        root, token = server.stdout.readline().strip().split("?")

        def act(action: str, **fields: object) -> None:
            seen = json.load(opener.open(f"{root}state?{token}"))["version"]
            body = json.dumps({"seen": seen, **fields}).encode()
            answer = json.load(opener.open(
                Request(f"{root}{action}?{token}", body, {"Content-Type": "application/json"})))
            assert answer["outcome"] == "done", answer["diagnostics"]

        try:
            act("edit", words=["split", "location/ankara"])
            act("edit", words=["kind", "location/ankara", "impassable"])
            act("undo")
            act("apply")
        finally:
            server.terminate()
    assert server.returncode == 0, server.returncode


if __name__ == "__main__":
    watch(sys.argv[1])
    serve(sys.argv[1])
