"""Uses each tool of mapc serve, and compares the result with that of the command line."""

from pages import HOSTILE
from board import BoardTest
from workshop import mapc


class Tools(BoardTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def many(self):
        return sorted(self.browser.text("#many code").split())

    def choose(self, selector, value):
        """By the arrows, since the list that a click opens is not part of the page."""
        steps = self.browser.run(f"""{{ const list = document.querySelector('{selector}');
            list.focus();
            [...list].findIndex((option) => option.value.endsWith('{value}')) - list.selectedIndex
            }}""")
        self.press(*["ArrowDown"] * steps, *["ArrowUp"] * -steps)

    def colors_at(self, *points):
        x, y = self.middle()
        return [self.color(round(left - x), round(top - y)) for left, top in self.spots(*points)]

    def test_selecting_by_click_and_lasso(self):
        self.select("b2")
        self.assertEqual(self.selected(), "b2")
        self.select("a1", "b2", "c3", "b2")
        self.assertEqual(self.many(), ["a1", "c3"])
        self.draw((52, 22), (88, 22), (88, 38), (52, 38), holding="Shift")
        self.assertEqual(self.many(), ["a1", "c1", "c3", "d1"])
        self.draw((52, 22), (68, 22), (68, 78), (52, 78), holding="Alt")
        self.assertEqual(self.many(), ["a1", "d1"])
        self.click("#tool-lasso")
        self.draw((12, 22), (12, 78), (68, 78), (68, 62), (28, 62), (28, 22))
        self.assertEqual(self.many(), ["a1", "a2", "a3", "b3", "c3"])
        self.press("q")
        self.assertEqual(self.many(), ["column_a", "column_b", "column_c"])
        self.assertEqual(self.strokes(), [])
        self.expect_same_files()

    def test_rename_and_rekey(self):
        self.select("a1")
        self.click("#do-rename")
        self.browser.type("Kızılca Hamam")
        self.click("#tool-submit")
        self.assertEqual(self.browser.text("#card h2"), "Kızılca Hamam")
        self.assertIn("No key is issued or retired", self.cost())
        self.click("#do-rekey")
        self.enter("hamam")
        self.assertEqual(self.selected(), "hamam")
        self.assertIn("Location keys 1 new 1 retired", self.cost())
        self.apply_and_compare("rename a1 'Kızılca Hamam'", "rekey a1 hamam")

    def test_split_evenly_and_along_a_line(self):
        self.select("a1")
        self.click("#do-split", "#tool-submit")
        self.click("#tool-name")
        self.browser.type("Corner")
        self.draw((55, 16), (55, 28), (73, 28))
        for point in ((8, 66), (20, 72), (33, 66), (33, 66)):
            self.draw(point)
        self.assertIn("Location keys 3 new", self.cost())
        self.press("Escape")
        self.select((64, 22))
        self.assertEqual(self.selected(), "corner")
        self.apply_and_compare("split a1", "split c1 --line 55,16 55,28 73,28 --name Corner",
                               "split a3 --line 8,66 20,72 33,66")

    def test_join(self):
        self.select("b2")
        self.click("#do-join")
        self.draw("b1")
        self.draw("b3")
        self.click("#tool-submit")
        self.select("d1", "d2")
        self.click("#do-join")
        self.choose("#tool-into", "d2")
        self.click("#tool-submit")
        self.assertIn("Location keys 3 retired", self.cost())
        self.apply_and_compare("join b1 b3 b2", "join d1 d2")

    def test_brush(self):
        self.click("#tool-brush", "#tool-width")
        self.press("Control+a")
        self.browser.type("5")
        self.draw((25, 30), (36, 30), (36, 45))
        self.draw("d3", holding="Shift")
        self.draw((91, 70))
        self.assertIn("No key is issued or retired", self.cost())
        self.press("Escape")
        self.apply_and_compare("give a1 --line 25,30 36,30 36,45 --width 5",
                               "give d3 --line 91,70 --width 5")

    def test_move_group_and_kind(self):
        self.select("a1", "a2")
        self.click("#do-move")
        self.draw("b2")
        self.select("c1", "d1")
        self.click("#do-group")
        self.enter("The Marches")
        self.assertEqual(self.selected(), "the_marches")
        self.click("#do-move", "#tool-find")
        self.enter("east")
        self.select("e2", "e3")
        self.click("#do-kind", "#tool [value=impassable]")
        self.apply_and_compare("move a1 a2 column_b", "group province 'The Marches' c1 d1",
                               "move the_marches east", "kind e2 e3 impassable")

    def test_add_and_close_a_link(self):
        self.select("a3")
        self.click("#do-link")
        self.draw("isle")
        self.click("#tool [value=bridge]")
        self.select("b1", "c1")
        self.click("#do-link", "#tool [value=closed]")
        self.select("isle")
        self.assertRegex(self.browser.text("#card"), "BY A BRIDGE[^a-z]*a3")
        self.apply_and_compare("link a3 isle bridge", "link b1 c1 closed")

    def test_set_data_for_many_and_color_by_it(self):
        table = (self.folder / "people.csv").read_bytes()
        spots = (14, 24), (14, 64), (54, 24)
        self.choose("#color", "culture")
        self.assertEqual(len(set(self.colors_at(*spots))), 1)
        self.draw((12, 22), (28, 22), (28, 78), (12, 78), holding="Shift")
        self.click("#do-data")
        self.choose("#tool-column", "culture")
        self.press("Tab")
        self.enter("old norse")
        self.select("b1")
        self.click("#do-data", "#tool-clear")
        self.press("Escape")
        first, last, other = self.colors_at(*spots)
        self.assertTrue(first == last != other, (first, last, other))
        self.assertIn("old norse", self.browser.text("#legend"))
        self.assertEqual((self.folder / "people.csv").read_bytes(), table)
        self.apply_and_compare("set culture 'old norse' a1 a2 a3", "set culture '' b1")
        self.assertIn(b"a2,200,old norse", (self.folder / "people.csv").read_bytes())

    def test_the_keyboard_alone(self):
        """An arrow goes 30 pixels of the map, or 3 with Shift. The crosshair starts in e2."""
        self.press("Shift+ArrowLeft", "Enter", "r")
        self.enter("Middle")
        self.press("x", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp",
                   "ArrowUp", "Enter", "ArrowDown", "Enter", "Enter", "Escape")
        self.press("ArrowLeft", "Enter", "ArrowLeft", "Space", "d")
        self.press("Shift+Tab", "ArrowDown", "Tab")
        self.enter("7")
        self.press("t", "Enter")
        self.find("f3")
        self.press("Enter", "n", "Tab")
        self.enter("isle")
        self.press("Enter")
        self.apply_and_compare("rename e2 Middle", "split e1 --line 97,13 97,43",
                               "set people 7 c2 b2", "kind c2 b2 impassable", "link f3 isle strait")

    def test_undo_and_redo_cost_no_key(self):
        ledger = (self.folder / "keys.jsonl").read_bytes()
        self.select("a1")
        self.press("x", "x", "Escape")
        self.rename("b1", "Gone")
        self.select("c1", "c2")
        self.press("i", "i")
        self.click("#undo", "#undo")
        self.press("Control+z")
        self.assertEqual(self.strokes(), [])
        self.assertEqual((self.folder / "keys.jsonl").read_bytes(), ledger)
        self.click("#redo", "#redo")
        self.press("Control+y")
        self.click("#strokes li:nth-child(2) .take-back")
        self.apply_and_compare("split a1", "join c2 c1")

    def test_a_refused_stroke_says_why_and_leaves_nothing(self):
        self.select("a1")
        self.press("e")
        self.enter("b1")
        self.assertIn("b1", self.browser.text("#tool-refusal"))
        self.press("Escape", "x")
        self.draw((15, 25), (22, 32))
        self.assertIn("does not cut a1 in two", self.browser.text("#tool-refusal"))
        self.assertEqual(self.strokes(), [])
        self.expect_same_files()

    def test_hostile_names_stay_text(self):
        names = [*HOSTILE, "# --name"]
        for column, name in zip("abcde", names):
            self.rename(f"{column}3", name)
            self.assertEqual(self.browser.characters("#card h2"), name)
        self.assertIn(HOSTILE[0], self.browser.text("#strokes"))
        self.assertFalse(self.browser.run("window.ran || document.querySelector('img')"))
        for column, name in zip("abcde", names):
            mapc(self.twin, "edit", "rename", f"{column}3", name, "--draft")
        self.click("#apply")
        self.expect_applied_as_in_twin()
