"""Runs one suite for ctest, so that a skip is never shown as a pass.

usage: run_suite.py LOG COMMAND...

A test in any language tells of a skip by printing the line "SKIPPED test: reason". A suite that has
one, and no failure, ends with the status that ctest shows as "Skipped", or fails if MAPC_NO_SKIPS
is set. ctest's own SKIP_REGULAR_EXPRESSION would let a skip hide a failure.
"""
import os
import subprocess
import sys
from pathlib import Path

MARK = b"SKIPPED "
SKIP_STATUS = 77


def main(log: Path, command: list[str]) -> int:
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as suite:
        assert suite.stdout
        for line in suite.stdout:
            lines.append(line)
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    log.parent.mkdir(exist_ok=True)
    log.write_bytes(b"".join(lines))
    skips = any(line.startswith(MARK) for line in lines)
    if suite.returncode:
        print(f"The suite ended with status {suite.returncode}.")
        return 1
    if skips and os.environ.get("MAPC_NO_SKIPS"):
        print("MAPC_NO_SKIPS is set, so a skip is a failure.")
        return 1
    return SKIP_STATUS if skips else 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
