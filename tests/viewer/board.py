"""A small project under mapc serve, and its twin, which gets its edits on the command line."""

import csv
import json
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Any

from browser import IS_DRAWN, Browser, Point
from pages import SCRATCH, PageTest, Rectangle, write_png
from served import Server
from workshop import mapc, snapshot

# Squares like a chessboard's: a1 is at the top left, and f3 at the bottom right. Each column is a
# province. The isle lies below a3.
SIZE = (200, 110)
BOXES = {f"{column}{row + 1}": (10 + 20 * i, 20 + 20 * row, 30 + 20 * i, 40 + 20 * row)
         for i, column in enumerate("abcdef") for row in range(3)} | {"isle": (10, 90, 30, 104)}
COLORS = {key: f"{40 + 10 * i:02x}a040" for i, key in enumerate(BOXES)}
SEA, FOREST = "204080", "006000"
ZOOM = 4
WHOLE = f"#at={SIZE[0] / 2},{SIZE[1] / 2},{ZOOM}"


def center(key: str) -> Point:
    x0, y0, x1, y1 = BOXES[key]
    return (x0 + x1) // 2, (y0 + y1) // 2


def paint(folder: Path, *strokes: Rectangle) -> None:
    """Saves the board's picture, with these on top."""
    squares = [(COLORS[key], x0, y0, x1, y1) for key, (x0, y0, x1, y1) in BOXES.items()]
    write_png(str(folder / "board.png"), SIZE, [*squares, *strokes], SEA)


def paint_terrain(folder: Path, *strokes: Rectangle) -> None:
    write_png(str(folder / "terrain.png"), SIZE, strokes, FOREST)


def write_table(path: Path, *rows: tuple[object, ...]) -> None:
    with open(path, "w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows(rows)


def write_project(folder: Path) -> None:
    folder.mkdir(parents=True)
    paint(folder)
    paint_terrain(folder)
    write_table(folder / "terrain.csv", ("color", "terrain"), (f"#{FOREST}", "forest"))
    write_table(
        folder / "board.csv", ("color", "kind", "key", "name", "province", "area", "region"),
        (f"#{SEA}", "sea", "sea", "Sea", "Waters", "Ocean", ""),
        *((f"#{color}", "land", key, key.title(), f"Column {key[0]}",
           "West" if key < "d" else "East", "Realm") for key, color in COLORS.items()))
    write_table(folder / "people.csv", ("key", "people", "culture"),
                *((key, 100 * (i + 1), "greek") for i, key in enumerate(BOXES)))
    columns = {"people": {"type": "integer", "carry": "share"}, "culture": {"type": "text"}}
    (folder / "map.json").write_text(json.dumps({
        "format": 1, "layers": [{"locations": "board.png", "definitions": "board.csv"}],
        "terrain": {"image": "terrain.png", "legend": "terrain.csv"},
        "data": [{"csv": "people.csv", "columns": columns}]}))
    mapc(folder, "build")


class BoardTest(PageTest):
    """Points are pixels of the map, and a key stands for the middle of its square."""

    def setUp(self) -> None:
        super().setUp()
        scratch = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.folder, self.twin = scratch / "served" / "board", scratch / "twin" / "board"
        write_project(self.folder)
        shutil.copytree(self.folder, self.twin)

    def start_server(self, *flags: str) -> None:
        self.server = Server(self, self.folder, "--no-open", *flags)
        self.addresses.append(self.server.address.split("?")[0])

    def serve(self, *flags: str) -> None:
        self.start_server(*flags)
        self.browser.open(self.server.address, WHOLE)

    def second_tab(self) -> Browser:
        tab = self.browser.new_tab()
        self.addCleanup(tab.close)
        self.addCleanup(setattr, self, "browser", self.browser)
        tab.open(self.server.address, WHOLE)
        return tab

    def wait_for_answer(self) -> None:
        is_answered = "document.querySelector('#draft').ariaBusy === 'false'"
        self.browser.wait_for(f"{is_answered} && {IS_DRAWN}")

    def press(self, *chords: str) -> None:
        for chord in chords:
            self.browser.press(chord)
            self.wait_for_answer()

    def click(self, *selectors: str) -> None:
        for selector in selectors:
            self.browser.click(selector)
            self.wait_for_answer()

    def enter(self, text: str) -> None:
        self.browser.type(text)
        self.press("Enter")

    def spots(self, *points: Point | str) -> list[Point]:
        pixels = [center(point) if isinstance(point, str) else point for point in points]
        return [self.on_screen(x + 0.5, y + 0.5) for x, y in pixels]

    def draw(self, *points: Point | str, holding: str = "") -> None:
        """A drag or, with one point, a click."""
        self.browser.drag(self.spots(*points), holding)
        self.wait_for_answer()

    def select(self, first: Point | str, *others: Point | str) -> None:
        self.draw(first)
        for other in others:
            self.draw(other, holding="Shift")

    def rename(self, place: Point | str, name: str) -> None:
        self.select(place)
        self.press("r")
        self.enter(name)

    def strokes(self) -> Any:
        return self.browser.run("""[...document.querySelectorAll('#strokes .stroke code')]
                                   .map((words) => words.textContent)""")

    def wait_for_strokes(self, count: int) -> None:
        self.browser.wait_for(f"document.querySelector('#strokes').children.length === {count}")
        self.browser.settle()

    def cost(self) -> str:
        return " ".join(self.browser.text("#cost").split())

    def draft_in_twin(self, *lines: str) -> None:
        for line in lines:
            mapc(self.twin, "edit", *shlex.split(line), "--draft")

    def expect_twins_draft_shown(self) -> None:
        """In the page as it stands: opening it again would hide what a stroke failed to show."""
        self.browser.run(f"location.hash = '{WHOLE}&color=locations.png'")
        self.browser.wait_for("document.querySelector('#color').value === 'locations.png'")
        self.click("#labels", "#tab-new")  # which leaves nothing drawn over the map
        self.expect_picture(self.twin / "build/draft/locations.png", SIZE, ZOOM)

    def expect_same_files(self) -> None:
        for folder in (self.folder, self.twin):
            shutil.rmtree(folder / "build/draft", ignore_errors=True)
        ours, twins = snapshot(self.folder), snapshot(self.twin)
        self.assertEqual(ours.get("edits.txt"), twins.get("edits.txt"))
        self.assertEqual([name for name in ours | twins if ours.get(name) != twins.get(name)], [])

    def expect_applied_as_in_twin(self, *flags: str, sets_data: bool = False) -> None:
        mapc(self.twin, "build", *flags)
        if sets_data:
            mapc(self.twin, "data", "--fix")
        self.assertEqual(self.strokes(), [])
        self.expect_same_files()

    def apply_and_compare(self, *lines: str) -> None:
        """The strokes were these lines: they show as those do, and Apply gives the same files."""
        self.draft_in_twin(*lines)
        self.assertEqual([shlex.split(each) for each in self.strokes()],
                         [shlex.split(each) for each in lines])
        self.expect_twins_draft_shown()
        self.press("Control+Enter", "Control+Enter")
        self.expect_applied_as_in_twin(sets_data=any(line.startswith("set ") for line in lines))
