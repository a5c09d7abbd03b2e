#!/usr/bin/python3
"""Runs each command on an input of size N and on one of 10 N, and compares the processor times.

Ten times the input should take at most about twelve times the time. A case is a function in one of
the modules scaling_*.py that writes its input into a project, and returns the arguments to time.
"""
import argparse
import tempfile
from pathlib import Path

import scaling_builds
import scaling_games
import scaling_ledgers
from scaling_inputs import Case, Project
from speed import print_table
from timing import ROOT

CASES = scaling_builds.CASES | scaling_ledgers.CASES | scaling_games.CASES


def seconds_of(mapc: Path, one: Case, n: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(mapc, Path(folder))
        return project.run(one.make(project, n), one.status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="by default all: %s"
                        % ", ".join(CASES))
    parser.add_argument("--mapc", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--scale", type=int, default=1, help="multiplies each N")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {', '.join(sorted(unknown))}")
    mapc = options.mapc.resolve()
    rows = []
    for name in options.cases or CASES:
        n = CASES[name].n * options.scale
        small, large = (seconds_of(mapc, CASES[name], size) for size in (n, 10 * n))
        rows.append([name, str(n), f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"])
    print_table(["case", "N", "processor s at N", "at 10 N", "ratio"], rows)


if __name__ == "__main__":
    main()
