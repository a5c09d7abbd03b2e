"""Runs a command, and tells what it cost."""
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
WORLD = SHARED / "maps" / "world"

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    processor_seconds: float = 0
    megabytes: float = 0
    steps: dict[str, float] = field(default_factory=dict)  # seconds, from --timings


def measure(command: Command) -> Cost:
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if process.returncode:
        sys.exit(f"{command[0]} ended with status {process.returncode}:\n{printed}")
    steps = re.findall(r"^ *([\d.]+) s +[\d.]+ processor s +(.+)$", printed, re.MULTILINE)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6,
                {step: float(taken) for taken, step in steps})
