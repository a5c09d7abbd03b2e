#!/usr/bin/python3
"""Times `mapc build` on the world, against GDAL, ../shared/baseline.py and another mapc.

Without ../shared, the world is a generated one. A peer that is missing is left out, and named.
The programs take turns, so that a busy moment slows them alike.
"""
import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from timing import ROOT, SHARED, Command, Cost, find_world, measure

Round = dict[str, Cost]

BASELINE = SHARED / "baseline.py"
OTHER = " (other mapc)"  # ends the name of a run by the program that --against names

# Each is the first run's figure divided by the second's.
RATIOS = [
    ("seconds", "baseline.py", "painted, rebuild"),
    ("seconds", "baseline.py", "painted, first build"),
    ("seconds", "baseline.py", "painted, nothing to do"),
    ("seconds", "baseline.py", "--watch, from a save to the preview"),
    ("seconds", "baseline.py", "--watch, from a save to the whole draft"),
    ("seconds", "gdal_rasterize", "vector, rebuild"),
    ("seconds", "painted, rebuild on one thread", "painted, rebuild"),
    ("seconds", "painted, rebuild after 1,000 revisions", "painted, rebuild"),
    *[(figure, f"large-{name}, {run}", f"{name}, {run}") for name in ["painted", "vector"]
      for run in ["first build", "rebuild"] for figure in ["seconds", "megabytes"]],
]


class Program:
    """One mapc, with ledgers and outputs of its own, since another's may have another format."""

    def __init__(self, mapc: Path, sources: Path, label: str) -> None:
        self.mapc, self.sources, self.label = mapc, sources, label
        self.folder = Path(tempfile.mkdtemp(dir=sources))

    def build(self, map_name: str, name: str) -> Command:
        return [self.mapc, "build", self.sources / f"{map_name}.json", "--timings",
                "--ledger", self.folder / f"{name}.jsonl", "--out", self.folder / name]

    def rebuild(self, map_name: str, name: str, *flags: str) -> Cost:
        """From the ledger into an empty folder."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return measure([*self.build(map_name, name), *flags])

    def lengthen_a_ledger(self) -> None:
        revisions = self.mapc.with_name("bench_revisions")
        if not revisions.is_file():
            print(f"Left out: 1,000 revisions{self.label}, since there is no {revisions}")
            return
        measure(self.build("painted", "long"))
        measure([revisions, self.folder / "long.jsonl", "1000"])

    def watch(self) -> Round:
        watched, preview = self.sources / "watched.png", self.folder / "painted/draft/preview.png"
        shutil.copy(self.sources / "stroke-0.png", watched)
        with subprocess.Popen([*self.build("watched", "painted"), "--watch"], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            def wait_for_draft() -> None:
                if not any(line.startswith("Watching") for line in process.stderr or []):
                    sys.exit("mapc build --watch has stopped")
            wait_for_draft()
            old = preview.stat().st_ino
            shutil.copy(self.sources / "stroke-1.png", watched)
            saved = time.perf_counter()
            while preview.stat().st_ino == old and time.perf_counter() < saved + 60:
                time.sleep(0.002)
            shown = time.perf_counter()
            wait_for_draft()
            done = time.perf_counter()
            process.terminate()
        return {"--watch, from a save to the preview": Cost(shown - saved),
                "--watch, from a save to the whole draft": Cost(done - saved)}

    def runs(self, maps: list[str]) -> Iterator[Round]:
        """Pauses after each run, so that another program can take its turn."""
        for name in maps:
            (self.folder / f"{name}.jsonl").unlink(missing_ok=True)
            yield {f"{name}, first build": self.rebuild(name, name)}
            if name == "painted":
                yield {"painted, nothing to do": measure(self.build(name, name))}
            yield {f"{name}, rebuild": self.rebuild(name, name)}
            if name == "painted":
                yield {"painted, rebuild on one thread": self.rebuild(name, name, "--threads", "1")}
                yield ({"painted, rebuild after 1,000 revisions":
                        self.rebuild(name, "long", "--locked")}
                       if (self.folder / "long.jsonl").exists() else {})
                yield self.watch()


def find_peers(folder: Path) -> dict[str, Command]:
    peers: dict[str, Command] = {}
    if BASELINE.is_file():
        count = sum(json.loads((folder / "painted.json").read_text())["locations"].values())
        peers["baseline.py"] = [sys.executable, BASELINE, folder / "areas.png",
                                folder / "density.png", str(count), folder / "peer.png"]
    else:
        print("Left out: baseline.py, since there is no ../shared")
    if shutil.which("gdal_rasterize"):
        options = "-q -burn 1 -ot Byte -te -180 -90 180 90 -ts 8192 4096".split()
        peers["gdal_rasterize"] = ["gdal_rasterize", *options, folder / "areas.geojson",
                                   folder / "peer.tif"]
    else:
        print("Left out: gdal_rasterize, which is in the package gdal-bin")
    return peers


def run_rounds(args: argparse.Namespace, world: Path, folder: Path) -> Iterator[Round]:
    script: Command = [sys.executable, "-B", Path(__file__).with_name("world_variants.py")]
    measure([*script, world, folder, *([] if args.quick else ["--large"])])
    maps = ["painted", "vector", "geography"]
    if not args.quick:
        maps += ["large-painted", "large-vector"]
    peers = find_peers(folder)
    programs = [Program(mapc.resolve(), folder, label)
                for mapc, label in [(args.mapc, ""), (args.against, OTHER)] if mapc]
    for program in programs:
        program.lengthen_a_ledger()
    for _ in range(args.rounds):
        (folder / "peer.tif").unlink(missing_ok=True)
        costs = {name: measure(command) for name, command in peers.items()}
        for turn in zip(*(program.runs(maps) for program in programs)):
            for program, run in zip(programs, turn):
                costs |= {name + program.label: cost for name, cost in run.items()}
        yield costs
        programs.reverse()  # so that neither always finds the sources in the processor's cache


def median(rounds: list[Round], name: str, figure: str) -> float:
    return statistics.median(float(getattr(costs[name], figure)) for costs in rounds)


def ratio(rounds: list[Round], one: str, other: str, figure: str) -> str:
    below = median(rounds, other, figure)
    return f"{median(rounds, one, figure) / below:.2f}" if below else ""


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for cells in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(cells)} |")
    print()


def print_report(rounds: list[Round]) -> None:
    rows = []
    for name, cost in rounds[0].items():
        seconds = [costs[name].seconds for costs in rounds]
        usage = [f"{median(rounds, name, 'processor_seconds'):.2f}",
                 f"{max(costs[name].megabytes for costs in rounds):.0f}"]
        rows.append([name, f"{statistics.median(seconds):.2f}",
                     f"{min(seconds):.2f} to {max(seconds):.2f}",
                     *(usage if cost.megabytes else ["", ""])])
    print_table(["run", "median s", "range s", "processor s", "peak MB"], rows)
    print_table(["ratio of medians", "in", "is"], [
        [f"{one} / {other}", figure, ratio(rounds, one, other, figure)]
        for figure, one, other in RATIOS if one in rounds[0]])
    if compared := [name for name in rounds[0] if name + OTHER in rounds[0]]:
        print_table(["this mapc / the other, of medians", "seconds", "processor s", "peak MB"], [
            [name, *(ratio(rounds, name, name + OTHER, figure)
                     for figure in ["seconds", "processor_seconds", "megabytes"])]
            for name in compared])
    names = [name for name in ["painted, first build", "painted, rebuild", "vector, rebuild",
                               "geography, rebuild", "large-painted, rebuild"] if name in rounds[0]]
    print_table(["step, median s", *names], [
        [step, *(f"{statistics.median(costs[name].steps[step] for costs in rounds):.3f}"
                 for name in names)] for step in rounds[0][names[0]].steps])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out the tenfold world")
    parser.add_argument("--against", type=Path, metavar="MAPC",
                        help="another mapc, such as the last release, to take turns with")
    args = parser.parse_args()
    for program in [args.mapc, args.against]:
        if program and not program.is_file():
            parser.error(f"there is no {program}")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    world = find_world()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
        rounds = list(run_rounds(args, world, Path(folder)))
    print(f"{args.rounds} rounds of {world} on {len(os.sched_getaffinity(0))} processors\n")
    print_report(rounds)


if __name__ == "__main__":
    main()
