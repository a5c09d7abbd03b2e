"""What the viewer's tests share: small maps in a scratch folder, and a browser to show them in."""

import base64
import csv
import functools
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from browser import Browser
from driver import Driver

Rectangle = tuple[str, int, int, int, int]

MAPC = os.environ["MAPC"]
BROWSER = os.environ.get("MAPC_BROWSER", "chromium")
SCRATCH = Path(tempfile.mkdtemp(prefix="mapc-viewer-")).resolve()
unittest.addModuleCleanup(shutil.rmtree, SCRATCH, ignore_errors=True)
HOSTILE = ['</script><script>window.ran=1</script>', '<img src=x onerror="window.ran=1">',
           "{{script}} <!-- &amp; \\u0041 ${1} '\"", "\u202eright to left \U0001f5fa"]
ROWS = {"sea": ("204080", "sea", "Ocean", ""), "lodz": ("60a040", "land", "Łódź", "Realm"),
        "amid": ("c0a040", "land", "Diyarbakır", "Realm"),
        "seam": ("a06040", "land", "Seam", "Realm"), "isle": ("40a080", "land", "Isle", "Realm"),
        **{f"bad{i}": (f"f0000{i}", "land", name, HOSTILE[0]) for i, name in enumerate(HOSTILE)}}
GROUND = [("lodz", 30, 20, 70, 60), ("amid", 70, 20, 110, 60), ("seam", 0, 70, 12, 90),
          ("seam", 188, 70, 200, 90), *[(f"bad{i}", 40 + 25 * i, 75, 60 + 25 * i, 95)
                                        for i in range(len(HOSTILE))]]
FIRST = GROUND + [("isle", 112, 30, 130, 50), ("amid", 150, 10, 165, 25)]
SECOND = GROUND + [("lodz", 70, 20, 74, 60), ("lodz", 150, 45, 170, 65)]


def mapc(*words: object) -> bytes:
    run = subprocess.run([MAPC, *map(str, words)], cwd=SCRATCH, capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def write_png(name: str, size: tuple[int, int], rectangles: Iterable[Rectangle],
              backdrop: str) -> None:
    rows = [bytearray(bytes.fromhex(backdrop) * size[0]) for _ in range(size[1])]
    for color, x0, y0, x1, y1 in rectangles:
        for row in rows[y0:y1]:
            row[3 * x0:3 * x1] = bytes.fromhex(color) * (x1 - x0)
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0),
              b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)), b"IEND"]
    (SCRATCH / name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks))


def build(name: str, ground: Iterable[Rectangle], *flags: str, size: tuple[int, int] = (200, 100),
          ledger: str = "keys.jsonl", **fields: object) -> dict[str, Any]:
    """Compiles rectangles of ROWS, and returns the locations by key."""
    write_png("areas.png", size, [(ROWS[each[0]][0], *each[1:]) for each in ground],
              ROWS["sea"][0])
    with open(SCRATCH / "legend.csv", "w", encoding="utf-8", newline="") as legend:
        csv.writer(legend).writerows([("color", "kind", "area", "region"), *[
            (f"#{color}", *rest) for color, *rest in ROWS.values()]])
    (SCRATCH / "map.json").write_text(json.dumps({
        "format": 1, "wrap": True, "locations": {"land": 24, "sea": 6},
        "layers": [{"image": "areas.png", "legend": "legend.csv"}], **fields}))
    mapc("build", "--out", name, "--ledger", ledger, *flags)
    return locations_of(Path(name, "draft") if "--draft" in flags else name)


def locations_of(folder: Path | str) -> dict[str, Any]:
    hierarchy = json.loads((SCRATCH / folder / "hierarchy.json").read_bytes())
    return {location["key"]: location for location in hierarchy["locations"]}


@functools.cache
def the_browser() -> Browser:
    driver = Driver(BROWSER, Path(tempfile.mkdtemp(dir=SCRATCH)))
    unittest.addModuleCleanup(driver.close)
    return Browser(driver)


class PageTest(unittest.TestCase):
    """A test fails if its page has an error, or asks for anything outside `addresses`."""

    browser: Browser
    # Firefox can tell of a page's last request after the next test has begun.
    former_addresses: list[str] = []

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = the_browser()

    def setUp(self) -> None:
        self.addresses = ["about:blank", "data:", (SCRATCH / "page.html").as_uri()]
        self.addCleanup(self.expect_no_faults)
        self.browser.resize(1280, 800)

    def expect_no_faults(self) -> None:
        self.browser.navigate("about:blank")  # or the page could go on into the next test
        faults, requests = self.browser.faults[:], self.browser.requests[:]
        del self.browser.faults[:], self.browser.requests[:]
        allowed = (*self.addresses, *PageTest.former_addresses)
        PageTest.former_addresses = self.addresses
        self.assertEqual(faults, [])
        self.assertEqual([url for url in requests if not url.startswith(allowed)], [])

    def view(self, folder: str, against: str | None = None, fragment: str = "") -> None:
        mapc("view", folder, "--out", "page.html", *(["--against", against] if against else []))
        self.browser.open(SCRATCH / "page.html", fragment)

    def go(self, fragment: str) -> None:
        self.browser.open(SCRATCH / "page.html", fragment)

    def middle(self) -> Any:
        return self.browser.run("""{ const box = map.getBoundingClientRect();
                                     [box.x + box.width / 2, box.y + box.height / 2] }""")

    def position(self) -> tuple[int, ...]:
        """The pixel at the pointer or else in the middle, and the zoom in percent."""
        return tuple(map(int, re.findall(r"\d+", self.browser.text("#position"))))

    def color(self, east: int = 0, south: int = 0) -> str:
        return bytes(self.browser.run(f"""[...map.getContext('2d').getImageData(
            map.width / 2 + {east}, map.height / 2 + {south}, 1, 1).data]"""))[:3].hex()

    def selected(self) -> str:
        return self.browser.text("#card h2 + p code")

    def find(self, text: str) -> str:
        self.browser.press("/")
        self.browser.type(text)
        return self.browser.text("#results")

    def listed(self, change: str) -> Any:
        self.browser.click(f"#tab-{change}")
        return self.browser.run("""[...document.querySelectorAll('#change-list .row')]
                                   .map((row) => row.title.split('\\n')[0])""")

    def on_screen(self, x: float, y: float) -> list[float]:
        """Where a point of the map is in the window, once the address has the view."""
        at = self.browser.run("new URLSearchParams(location.hash.slice(1)).get('at')")
        middle_x, middle_y, zoom = map(float, at.split(","))
        left, top = self.middle()
        return [left + (x - middle_x) * zoom, top + (y - middle_y) * zoom]

    def expect_picture(self, path: Path, size: tuple[int, int], zoom: int) -> None:
        """The middle of each pixel on the screen has the color that the picture has there."""
        picture = base64.b64encode(path.read_bytes()).decode()
        wrong = self.browser.run(f"""(async () => {{
            const [width, height, zoom] = {[*size, zoom]};
            const bytes = Uint8Array.from(atob('{picture}'), (byte) => byte.charCodeAt(0));
            const truth = new OffscreenCanvas(width, height).getContext('2d');
            truth.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
            const read = (from, ...box) => new Uint32Array(from.getImageData(...box).data.buffer);
            const shown = read(map.getContext('2d'), (map.width - width * zoom) / 2,
                               (map.height - height * zoom) / 2, width * zoom, height * zoom);
            const screenOf = (i) => (Math.floor(i / width) + 0.5) * zoom * width * zoom
                                    + (i % width + 0.5) * zoom;
            return read(truth, 0, 0, width, height)
                .filter((color, i) => color !== shown[screenOf(i)]).length; }})()""")
        self.assertEqual(wrong, 0)
