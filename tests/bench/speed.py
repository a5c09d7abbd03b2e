#!/usr/bin/python3
"""Times `mapc build` on the world in ../shared, against that folder's baseline and GDAL.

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
from pathlib import Path

from timing import ROOT, SHARED, WORLD, Command, Cost, measure

Round = dict[str, Cost]

# Each is the first run's figure divided by the second's.
RATIOS = [
    ("seconds", "baseline.py", "painted, rebuild"),
    ("seconds", "baseline.py", "painted, first build"),
    ("seconds", "gdal_rasterize", "vector, rebuild"),
    ("seconds", "geography, first build", "vector, first build"),
    ("seconds", "geography, rebuild", "vector, rebuild"),
    ("seconds", "painted, rebuild on one thread", "painted, rebuild"),
    ("seconds", "painted, portable rebuild", "painted, rebuild"),
    ("seconds", "painted, rebuild after 1,000 revisions", "painted, rebuild"),
    ("seconds", "--watch, from a save to the preview", "painted, rebuild"),
    ("seconds", "--watch, from a save to the whole draft", "painted, rebuild"),
    *[(figure, f"large-{name}, {run}", f"{name}, {run}") for name in ["painted", "vector"]
      for run in ["first build", "rebuild"] for figure in ["seconds", "megabytes"]],
]


class Bench:
    def __init__(self, mapc: Path, folder: Path, large: bool) -> None:
        self.mapc, self.folder = mapc, folder
        self.maps = ["painted", "vector", "geography"] + ["large-painted", "large-vector"] * large
        script: Command = [sys.executable, "-B", Path(__file__).with_name("worlds.py"), folder]
        measure(script + ["--large"] * large)
        measure(self.build("painted", "long"))
        measure([mapc.with_name("bench_revisions"), folder / "long.jsonl", "1000"])

    def build(self, map_name: str, name: str) -> Command:
        return [self.mapc, "build", self.folder / f"{map_name}.json", "--timings",
                "--ledger", self.folder / f"{name}.jsonl", "--out", self.folder / name]

    def peers(self) -> Round:
        count = sum(json.loads((WORLD / "painted.json").read_text())["locations"].values())
        costs = {"baseline.py": measure([
            sys.executable, SHARED / "baseline.py", WORLD / "areas.png", WORLD / "density.png",
            str(count), self.folder / "baseline.png"])}
        if shutil.which("gdal_rasterize"):
            (self.folder / "gdal.tif").unlink(missing_ok=True)
            options = "-q -burn 1 -ot Byte -te -180 -90 180 90 -ts 8192 4096".split()
            costs["gdal_rasterize"] = measure(
                ["gdal_rasterize", *options, WORLD / "areas.geojson", self.folder / "gdal.tif"])
        return costs

    def watch(self) -> Round:
        watched, preview = self.folder / "watched.png", self.folder / "painted/draft/preview.png"
        shutil.copy(self.folder / "stroke-0.png", watched)
        with subprocess.Popen([*self.build("watched", "painted"), "--watch"], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            def wait_for_draft() -> None:
                if not any(line.startswith("Watching") for line in process.stderr or []):
                    sys.exit("mapc build --watch has stopped")
            wait_for_draft()
            old = preview.stat().st_ino
            shutil.copy(self.folder / "stroke-1.png", watched)
            saved = time.perf_counter()
            while preview.stat().st_ino == old and time.perf_counter() < saved + 60:
                time.sleep(0.002)
            shown = time.perf_counter()
            wait_for_draft()
            done = time.perf_counter()
            process.terminate()
        return {"--watch, from a save to the preview": Cost(shown - saved),
                "--watch, from a save to the whole draft": Cost(done - saved)}

    def one_round(self) -> Round:
        costs = self.peers()
        for name in self.maps:
            (self.folder / f"{name}.jsonl").unlink(missing_ok=True)
            shutil.rmtree(self.folder / name, ignore_errors=True)
            costs[f"{name}, first build"] = measure(self.build(name, name))
            costs[f"{name}, rebuild"] = measure(self.build(name, name))
            if name == "painted":
                again = self.build(name, name)
                costs["painted, rebuild on one thread"] = measure([*again, "--threads", "1"])
                costs["painted, portable rebuild"] = measure(["env", "MAPC_PORTABLE=1", *again])
                costs["painted, rebuild after 1,000 revisions"] = measure(
                    [*self.build(name, "long"), "--locked"])
                costs |= self.watch()
        return costs


def median(rounds: list[Round], name: str, figure: str) -> float:
    return statistics.median(float(getattr(costs[name], figure)) for costs in rounds)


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
        [f"{one} / {other}", figure,
         f"{median(rounds, one, figure) / median(rounds, other, figure):.2f}"]
        for figure, one, other in RATIOS if one in rounds[0]])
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
    args = parser.parse_args()
    if not WORLD.is_dir():
        print(f"Skipped: there is no {WORLD}")
        return
    for program in [args.mapc, args.mapc.with_name("bench_revisions")]:
        if not program.is_file():
            parser.error(f"there is no {program}; `./setup.sh test` builds it")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not shutil.which("gdal_rasterize"):
        print("gdal_rasterize is skipped: it is in the package gdal-bin\n")
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
        bench = Bench(args.mapc.resolve(), Path(folder), not args.quick)
        rounds = [bench.one_round() for _ in range(args.rounds)]
    print(f"{args.rounds} rounds on {len(os.sched_getaffinity(0))} processors\n")
    print_report(rounds)


if __name__ == "__main__":
    main()
