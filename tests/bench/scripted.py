"""Times the scripted game and the built-in one on the world.

usage: scripted.py FOLDER_OF_MAPC_AND_MAPC_PLAY
"""
import statistics
import sys
import tempfile
from pathlib import Path

from timing import ROOT, Command, find_world, measure

TICKS, RUNS = 5000, 3


def main(programs: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        measure([programs / "mapc", "build", find_world() / "painted.json", "--out", scratch,
                 "--ledger", Path(scratch, "keys.jsonl")])
        play: Command = [programs / "mapc-play", Path(scratch, "map.pack"), "--headless"]
        games: dict[str, Command] = {
            "built in": play, "game.lua": [*play, "--rules", ROOT / "testdata/rules/game.lua"]}
        rates = {}
        for name, game in games.items():
            start = statistics.median(measure([*game, "--ticks=0"]).seconds for _ in range(RUNS))
            costs = [measure([*game, f"--ticks={TICKS}"]) for _ in range(RUNS)]
            rates[name] = TICKS / (statistics.median(cost.seconds for cost in costs) - start)
            print(f"{name}: starts in {start:.2f} s, {rates[name]:,.0f} ticks a second, "
                  f"{max(cost.megabytes for cost in costs):.0f} MB")
        print(f"a scripted tick takes {rates['built in'] / rates['game.lua']:.1f} times as long")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
