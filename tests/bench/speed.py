#!/usr/bin/python3
"""Times `mapc build` on the world in ../shared against that folder's Python baseline.

The programs take turns, so that a busy moment slows them alike.
"""
import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
WORLD = SHARED / "maps" / "world"
BASELINE = "baseline.py"

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(command: Command) -> Cost:
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command[0]} ended with status {process.returncode}:\n"
                     + log.read().decode(errors="replace"))
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def one_round(mapc: Path, flags: list[str], folder: Path) -> dict[str, Cost]:
    count = sum(json.loads((WORLD / "painted.json").read_text())["locations"].values())
    costs = {BASELINE: measure([sys.executable, SHARED / BASELINE, WORLD / "areas.png",
                                WORLD / "density.png", str(count), folder / "baseline.png"])}
    for name in ["painted", "vector"]:
        command: Command = [mapc, "build", WORLD / f"{name}.json", *flags,
                            "--ledger", folder / f"{name}.jsonl", "--out", folder / name]
        costs[f"{name}, first build"] = measure(command)
        costs[f"{name}, rebuild"] = measure(command)
    return costs


def print_table(rounds: list[dict[str, Cost]]) -> None:
    baseline = statistics.median(costs[BASELINE].seconds for costs in rounds)
    print("| run | median s | range s | processor s | baseline / run | peak MB |")
    print("|---|---|---|---|---|---|")
    for name in rounds[0]:
        seconds = [costs[name].seconds for costs in rounds]
        median = statistics.median(seconds)
        processor = statistics.median(costs[name].processor_seconds for costs in rounds)
        peak = max(costs[name].megabytes for costs in rounds)
        print(f"| {name} | {median:.2f} | {min(seconds):.2f} to {max(seconds):.2f} "
              f"| {processor:.2f} | {baseline / median:.1f} | {peak:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--threads", help="for mapc; by default, one for each processor")
    args = parser.parse_args()
    if not WORLD.is_dir():
        print(f"Skipped: there is no {WORLD}")
        return
    if not args.mapc.is_file():
        parser.error(f"there is no {args.mapc}; `./setup.sh example` builds it")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    flags = ["--threads", args.threads] if args.threads else []
    rounds = []
    for _ in range(args.rounds):
        with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
            rounds.append(one_round(args.mapc.resolve(), flags, Path(folder)))
    print(f"{args.rounds} rounds on {len(os.sched_getaffinity(0))} processors\n")
    print_table(rounds)


if __name__ == "__main__":
    main()
