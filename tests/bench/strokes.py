#!/usr/bin/python3
"""Times each tool of the editor on the world, in a browser, against a rebuild or baseline.py.

A stroke lasts from the key or the click that ends it to the frame that has the whole draft. It is
divided by the run just before it, which a busy moment slows alike: a rebuild into an empty folder,
or ../shared/baseline.py once in each round.
"""
import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any

sys.path += [str(Path(__file__).parents[1] / name) for name in ("support", "viewer")]

from browser import Browser, Point  # noqa: E402
from driver import Driver  # noqa: E402
from speed import BASELINE, print_table  # noqa: E402
from timing import ROOT, find_world, measure  # noqa: E402
from verbs import pairs_of_neighbors  # noqa: E402

TOOLS = ["rename", "rekey", "split", "join", "brush", "move", "group", "kind", "link", "undo"]
ZOOM = 4

# `shown` is made anew by each request that edits.
STOPWATCH = """{
  let lastInput = 0;
  for (const type of ['keydown', 'pointerup'])
    addEventListener(type, (event) => (lastInput = event.timeStamp), true);
  const busy = ['#draft', '#map'].map((id) => document.querySelector(id));
  const ask = fetch;
  window.fetch = (address, init) => {
    const start = lastInput;
    if (init?.method === 'POST') window.shown = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (busy.some((each) => each.ariaBusy === 'true')) return;
        observer.disconnect();
        setTimeout(() => resolve((performance.now() - start) / 1000));
      });
      for (const each of busy) observer.observe(each, {attributeFilter: ['aria-busy']});
    });
    return ask(address, init);
  };
}"""


def use(browser: Browser, tool: str, name: str, start: Point, end: Point) -> None:
    """The selected location lies at `start`, and a neighbor of another province at `end`."""
    if tool in ("rename", "rekey", "group"):
        browser.click(f"#do-{tool}")
        browser.type(name)
        browser.press("Enter")
    elif tool == "split":
        browser.press("x", "x")
    elif tool == "brush":
        browser.press("p")
        browser.drag([start, end])
    elif tool == "kind":
        browser.click("#do-kind")
        browser.click("#tool [value=impassable]")
    elif tool == "undo":
        browser.press("Control+z")
    else:
        browser.click(f"#do-{tool}")
        browser.drag([end])
        if tool != "move":
            browser.click("#tool-submit" if tool == "join" else "#tool [value=closed]")


def time_stroke(browser: Browser, tool: str, one: Any, other: Any) -> float:
    (x, y), (to_x, to_y) = one["center"], other["center"]
    browser.press("Escape", "Escape")
    browser.run(f"window.shown = undefined; location.hash = 'location/{one['key']}"
                f"&at={x + 0.5},{y + 0.5},{ZOOM}'")
    browser.wait_for(f"document.querySelector('#card').textContent.includes('{one['key']}')")
    browser.settle()
    left, top = browser.run("""{ const box = document.querySelector('#map').getBoundingClientRect();
                                [box.x + box.width / 2, box.y + box.height / 2]; }""")
    count = "document.querySelector('#strokes').children.length"
    lines = browser.run(count)
    use(browser, tool, f"new_{one['id']}", (left, top),
        (left + (to_x - x) * ZOOM, top + (to_y - y) * ZOOM))
    browser.wait_for("shown")
    seconds = browser.run("shown")
    if browser.run(count) != lines + (-1 if tool == "undo" else 1):
        sys.exit(f"{tool} at {one['key']} was not done: {browser.text('body')}")
    return float(seconds)


def time_rebuild(mapc: Path, folder: Path) -> float:
    with tempfile.TemporaryDirectory(dir=folder) as out:
        return measure([mapc, "build", folder / "painted.json", "--out", out]).seconds


def time_baseline(folder: Path) -> float:
    count = sum(json.loads((folder / "painted.json").read_text())["locations"].values())
    return measure([sys.executable, BASELINE, folder / "areas.png", folder / "density.png",
                    str(count), folder / "peer.png"]).seconds


def run_rounds(args: argparse.Namespace, folder: Path, stack: ExitStack
               ) -> dict[str, list[tuple[float, float]]]:
    """For each tool, the seconds of its strokes and of what they are held against."""
    shutil.copytree(find_world(), folder / "served", copy_function=shutil.copyfile)
    (folder / "served").chmod(0o700)
    measure([args.mapc, "build", folder / "served" / "painted.json"])
    shutil.copytree(folder / "served", folder / "other", ignore=shutil.ignore_patterns("build"))
    server = stack.enter_context(subprocess.Popen(
        [args.mapc, "serve", folder / "served" / "painted.json", "--port", "0"],
        stdout=subprocess.PIPE, encoding="utf-8"))
    stack.callback(server.terminate)
    assert server.stdout
    (folder / "home").mkdir()
    driver = Driver(args.browser, folder / "home")
    stack.callback(driver.close)
    # Telling of each request would take the processors from the stroke.
    driver.call("session.unsubscribe", events=["network.beforeRequestSent"])
    browser = Browser(driver)
    browser.open(server.stdout.readline().strip())
    browser.run(STOPWATCH)
    pairs = (pair for pair in pairs_of_neighbors(folder / "served" / "build" / "hierarchy.json")
             if all(abs(a - b) * ZOOM < 150 for a, b in zip(*(each["center"] for each in pair))))
    turns = defaultdict(list)
    other = 0.0
    for tool in TOOLS * args.rounds:
        if args.against == "rebuild":
            other = time_rebuild(args.mapc, folder / "other")
        elif args.against == "baseline" and tool == TOOLS[0]:
            other = time_baseline(folder / "other")
        turns[tool].append((time_stroke(browser, tool, *next(pairs)), other))
    return turns


def row_of(name: str, turns: list[tuple[float, float]]) -> list[str]:
    strokes, others = zip(*turns)
    ratios = [other / stroke for stroke, other in turns]
    against = [f"{statistics.median(others):.2f}", f"{statistics.median(ratios):.1f}",
               f"{min(ratios):.1f}"]
    return [name, f"{statistics.median(strokes):.3f}", f"{max(strokes):.3f}",
            *(against if any(others) else [])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mapc", nargs="?", type=Path, default=ROOT / "build" / "bin" / "mapc")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    parser.add_argument("--against", choices=["rebuild", "baseline", "nothing"], default="rebuild")
    args = parser.parse_args()
    if args.against == "baseline" and not BASELINE.is_file():
        parser.error(f"there is no {BASELINE}")
    if not args.mapc.is_file() or args.rounds < 1:
        parser.error(f"it needs {args.mapc}, and at least one round")
    args.mapc = args.mapc.resolve()
    with tempfile.TemporaryDirectory(prefix="mapc-bench-") as folder, ExitStack() as stack:
        turns = run_rounds(args, Path(folder), stack)
    print(f"{args.rounds} rounds in {args.browser} on {len(os.sched_getaffinity(0))} processors\n")
    rows = turns | {"all strokes": [turn for tool in TOOLS for turn in turns[tool]]}
    against = [f"{args.against} s", f"{args.against} / stroke", "least"]
    print_table(["stroke", "median s", "worst s", *(against if args.against != "nothing" else [])],
                [row_of(name, own) for name, own in rows.items()])


if __name__ == "__main__":
    main()
