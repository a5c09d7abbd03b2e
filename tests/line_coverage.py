"""Measures with gcov which lines of ledger/ and lib/pack/ their suites run, and fails below 90%.

usage: line_coverage.py BUILD_FOLDER
"""
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ["ledger", "lib/pack"]
SUITES = ["ledger", "slug", "history", "pack", "geography"]
LEAST_PERCENT = 90


def run_suites(build: Path) -> None:
    # Only the folders that are judged, since a program writes a file for each object as it ends.
    flags = f"-O0 --coverage -fprofile-filter-files='/({'|'.join(FOLDERS)})/'"
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "--log-level=WARNING",
                    "-DCMAKE_C_COMPILER=gcc", "-DCMAKE_BUILD_TYPE=None",
                    f"-DCMAKE_C_FLAGS={flags}"], check=True)
    subprocess.run(["cmake", "--build", build, "--target", *(f"test_{name}" for name in SUITES)],
                   check=True)
    for counts in build.rglob("*.gcda"):
        counts.unlink()
    subprocess.run([ROOT / "tests/run.sh", build, "-R", f"^({'|'.join(SUITES)})$"], check=True)


def read_lines(build: Path, folder: str) -> dict[tuple[Path, int], bool]:
    """Whether each line ran. A header's may stand in several objects, and one is enough."""
    ran: dict[tuple[Path, int], bool] = defaultdict(bool)
    for notes in (build / folder).rglob("*.gcno"):
        report = subprocess.run(["gcov", "--json-format", "--stdout", notes], check=True,
                                capture_output=True).stdout
        for file in json.loads(report)["files"]:
            path = Path(file["file"]).resolve()
            if path.is_relative_to(ROOT / folder):
                for line in file["lines"]:
                    ran[path.relative_to(ROOT), line["line_number"]] |= line["count"] > 0
    return ran


def judge(folder: str, ran: dict[tuple[Path, int], bool]) -> bool:
    missed = defaultdict(list)
    for path, number in sorted(line for line in ran if not ran[line]):
        missed[path].append(str(number))
    for path, numbers in missed.items():
        print(f"  never run: {path}:{','.join(numbers)}")
    percent = 100 * sum(ran.values()) / max(len(ran), 1)
    print(f"{folder}: {sum(ran.values())} of {len(ran)} lines, {percent:.1f}%")
    return percent >= LEAST_PERCENT


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    run_suites(build)
    if not all([judge(folder, read_lines(build, folder)) for folder in FOLDERS]):
        sys.exit(f"Each needs at least {LEAST_PERCENT}%.")


if __name__ == "__main__":
    main()
