#!/usr/bin/python3
"""Pans the sample game across the world and the tenfold world, and prints what its frames cost.

Without ../shared, the world is a generated one. Where a cell has two figures, the first is the
plain world's.
"""
import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import ROOT, find_world, measure

WORLDS = {"plain": "painted", "tenfold": "large-painted"}


def build_packs(mapc: Path, world: Path, folder: Path) -> list[Path]:
    measure([sys.executable, "-B", Path(__file__).with_name("world_variants.py"), world, folder,
             "--large"])
    for name in WORLDS.values():
        measure([mapc, "build", folder / f"{name}.json", "--ledger", folder / f"{name}.jsonl",
                 "--out", folder / name])
    return [folder / name / "map.pack" for name in WORLDS.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--seconds", type=int, default=10, help="of play, for each course")
    args = parser.parse_args()
    bench = args.mapc.with_name("bench_streaming")
    if missing := [program for program in [args.mapc, bench] if not program.is_file()]:
        parser.error(f"there is no {missing[0]}")
    if not 1 <= args.seconds <= 1000:
        parser.error("--seconds must be from 1 to 1000")
    world = find_world()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder:
        packs = build_packs(args.mapc, world, Path(folder))
        print(f"{world} on {len(os.sched_getaffinity(0))} processors\n", flush=True)
        subprocess.run([bench, str(args.seconds), *packs], check=True)
        print("\n| world | pack MB | the whole game's peak MB |\n|---|---|---|")
        for name, pack in zip(WORLDS, packs):
            print(f"| {name} | {pack.stat().st_size / 1e6:.0f} "
                  f"| {measure([bench, '1', pack]).megabytes:.0f} |")


if __name__ == "__main__":
    main()
