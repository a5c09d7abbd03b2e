"""What the benchmarks share: the world, and what a command costs."""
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

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    processor_seconds: float = 0
    megabytes: float = 0
    steps: dict[str, float] = field(default_factory=dict)  # seconds, from --timings


def find_world() -> Path:
    """The real world's folder, or else that of the generated one, which the tests use too."""
    if (SHARED / "maps" / "world").is_dir():
        return SHARED / "maps" / "world"
    folder = ROOT / "build" / "world"
    # In a process of its own, since a child's peak memory counts that of its parent.
    subprocess.run([sys.executable, "-B", Path(__file__).with_name("generate_world.py"), folder],
                   check=True)
    return folder


def measure(command: Command, expected_status: int = 0, folder: Path | None = None) -> Cost:
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if process.returncode != expected_status:
        sys.exit(f"{command[0]} ended with status {process.returncode}:\n{printed}")
    steps = re.findall(r"^ *([\d.]+) s +[\d.]+ processor s +(.+)$", printed, re.MULTILINE)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6,
                {step: float(taken) for taken, step in steps})
