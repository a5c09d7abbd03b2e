"""Runs the tests in a Python file, and prints each skip as run_suite.py expects it.

usage: run_unittest.py FILE [CLASS or CLASS.TEST ...]
"""
import gc
import importlib
import sys
import unittest
from pathlib import Path


def main(file: Path, names: list[str]) -> int:
    # Or the collector walks the records of a large map again and again while they are read.
    gc.set_threshold(100_000)
    sys.path.insert(0, str(file.parent))
    try:
        module = importlib.import_module(file.stem)
    except unittest.SkipTest as reason:
        print(f"SKIPPED every test: {reason}")
        return 0
    result = unittest.main(module, argv=[file.name, *names], exit=False).result
    for test, why in result.skipped:
        print(f"SKIPPED {test.id().replace(file.stem + '.', '')}: {why}")
    return 0 if result.wasSuccessful() and (result.testsRun or result.skipped) else 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
