"""Input in mapc serve: fingers, slips, the seam, and what gets repainted."""

import json
import random
import shutil

from board import BOXES, BoardTest, paint
from workshop import mapc


class Input(BoardTest):
    def picture(self):
        self.browser.point_at(100, 20)
        return self.browser.run("map.toDataURL()")

    def test_one_finger_draws_and_two_move_the_map(self):
        self.serve()
        self.click("#select-add")
        for key in ("a1", "c1", "c2"):
            self.browser.touch(self.spots(key))
        self.assertEqual(self.browser.text("#many h2"), "3 locations")
        self.click("#many .close", "#select-add", "#tool-split")
        self.browser.touch(self.spots((40, 16), (40, 30), (40, 44)))
        self.wait_for_strokes(1)
        self.assertEqual(self.strokes(), ["split b1 --line 40,16 40,44"])
        self.browser.touch(self.spots((60, 16), (60, 30), (60, 44)),
                           self.spots((80, 16), (80, 30), (80, 44)))
        self.wait_for_answer()
        self.assertEqual(len(self.strokes()), 1)
        self.browser.wait_for("!location.hash.includes('at=100,55,')")

    def test_the_search_adds_to_the_selection_and_join_keeps_the_last(self):
        self.serve()
        self.select("a1")
        self.press("i")
        self.draw("a1")
        self.assertEqual(self.browser.text("#tool-title"), "Join into A1")
        self.press("Escape", "/")
        for name in ("f3", "province/column b"):
            self.browser.type(name)
            self.press("Shift+Enter")
        self.assertEqual(sorted(self.browser.text("#many code").split()),
                         ["a1", "b1", "b2", "b3", "f3"])

    def test_a_cut_that_fell_short_grows_at_both_ends(self):
        self.serve()
        self.press("x")
        self.draw((36, 50), (44, 50))
        self.assertIn("does not cut b2", self.browser.text("#tool-refusal"))
        self.draw((53, 54))
        self.draw((27, 46))
        self.press("Enter")
        self.assertEqual(self.strokes(), ["split b2 --line 53,54 44,50 36,50 27,46"])

    def test_escape_drops_one_thing_at_a_time_and_space_pans(self):
        self.serve()
        self.select("b2")
        self.press("x")
        self.draw((40, 36))
        self.draw((40, 64))
        self.press("Backspace")
        self.assertTrue(self.browser.run("document.querySelector('#tool-submit').disabled"))
        self.press("Escape")
        self.assertEqual(self.browser.text("#tool-submit"), "Split evenly")
        self.draw((40, 36), (40, 50), (40, 64), holding="Space")
        self.browser.wait_for("location.hash.includes('at=100,27,')")
        self.press("Escape")
        self.assertEqual((self.selected(), self.strokes()), ("b2", []))
        self.press("Escape")
        self.assertEqual(self.browser.text("#card"), "")

    def test_before_is_not_edited(self):
        self.serve()
        self.rename("a1", "First")
        self.press("p", "b")
        self.assertIn("cannot be edited", self.browser.text("#banner"))
        self.draw((25, 30), (36, 30))
        self.press("r", "x", "x")
        self.assertEqual(self.strokes(), ["rename a1 First"])

    def test_lines_and_loops_cross_the_seam(self):
        settings = json.loads((self.folder / "map.json").read_text())
        (self.folder / "map.json").write_text(json.dumps(settings | {"wrap": True}))
        (self.folder / "keys.jsonl").unlink()
        paint(self.folder, ("32a040", 0, 40, 10, 60), ("32a040", 190, 40, 200, 60))  # as a2
        shutil.rmtree(self.folder / "build")
        mapc(self.folder, "build")
        self.start_server()
        self.browser.open(self.server.address, "#at=0,55,4")
        self.draw((-85, 22), (25, 22), (25, 38), (-85, 38), holding="Shift")
        self.assertEqual(sorted(self.browser.text("#many code").split()), ["a1", "f1"])
        self.press("Escape", "x")
        self.draw((-14, 48), (10, 48), (34, 48))
        self.assertEqual(self.strokes(), ["split a2 --line 186,48 234,48"])

    def test_the_tiles_that_are_kept_are_as_if_painted_anew(self):
        self.serve()
        chance = random.Random(16)
        for verb in "xpmtp":
            x0, y0, x1, y1 = BOXES[chance.choice([key for key in BOXES if key < "f"])]
            self.select((x0 + 3, y0 + 3))
            self.press(verb)
            if verb == "p":
                self.draw((x0 + 3, y0 + 3), (x1 + 6, y1 - 3))
            elif verb == "m":
                self.draw("f3")
            else:
                self.click("#tool-submit" if verb == "x" else "#tool .choices :not([hidden])")
            # With nothing selected, no outline makes the tile new.
            self.press("Escape", "Escape", "Control+z")
            kept = self.picture()
            self.press("s", "s")  # which repaints every tile
            self.assertTrue(kept == self.picture(), self.strokes())
            self.press("Control+y")
        self.assertEqual(len(self.strokes()), 5)
