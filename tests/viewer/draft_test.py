"""What becomes of the editor's draft when the sources, another tab or the shell get in between."""

import json
import os
import random
import shutil

from board import COLORS, WHOLE, BoardTest, paint, paint_terrain
from workshop import mapc

STRAY_PIXEL = ("ff00ff", 60, 30, 61, 31)


class Draft(BoardTest):
    def wait_for_text(self, selector, text):
        self.browser.wait_for(
            f"document.querySelector('{selector}').innerText.includes({json.dumps(text)})")
        self.browser.settle()

    def test_strokes_outlast_a_reload_and_a_killed_server(self):
        self.serve()
        self.select("a1", "a2")
        self.press("i", "i")
        self.browser.reload()
        self.assertEqual(self.strokes(), ["join a2 a1"])
        self.rename("b1", "Kept")
        self.server.kill()
        self.wait_for_text("#banner", "does not answer")
        self.rename("c1", "Too late")
        self.assertTrue(self.browser.text("#tool-refusal"))
        self.serve()
        self.assertIn("Location keys 1 retired", self.cost())
        self.apply_and_compare("join a2 a1", "rename b1 Kept")

    def test_a_saved_source_shows_by_itself(self):
        self.serve()
        self.rename("a1", "Cape")
        for folder in (self.twin, self.folder):
            paint(folder, (COLORS["a1"], 12, 8, 24, 20))
        self.wait_for_text("#card", "544 px")
        self.apply_and_compare("rename a1 Cape")

    def test_an_error_in_a_source_shows_at_its_place_until_it_is_corrected(self):
        self.serve()
        self.rename("a1", "Kept")
        paint_terrain(self.folder, STRAY_PIXEL)
        self.wait_for_text("#problems", "#ff00ff")
        self.assertIn("terrain.png", self.browser.text("#problems"))
        self.assertIn("This map is old", self.browser.text("#banner"))
        self.click("#problems .show")
        self.assertEqual(self.position()[:2], (60, 30))
        self.press("Control+Enter", "Control+Enter")
        self.assertEqual(self.strokes(), ["rename a1 Kept"])
        paint_terrain(self.folder)
        self.browser.wait_for("!document.querySelector('#problems').innerText")
        self.assertEqual(self.browser.text("#banner"), "")
        self.apply_and_compare("rename a1 Kept")

    def test_a_new_project_that_starts_with_an_error(self):
        for folder in (self.twin, self.folder):
            shutil.rmtree(folder / "build")
            (folder / "keys.jsonl").unlink()
        paint_terrain(self.folder, STRAY_PIXEL)
        self.start_server()
        self.browser.navigate(self.server.address + WHOLE)
        self.browser.wait_for("document.querySelector('#problems')?.innerText.includes('#ff00ff')")
        paint_terrain(self.folder)
        self.browser.wait_for_map()
        self.click("#apply")
        self.expect_applied_as_in_twin()

    def test_a_gate_stops_apply_until_it_is_answered(self):
        self.serve()
        for table in (self.twin / "board.csv", self.folder / "board.csv"):
            table.write_text(table.read_text().replace("West", "Occident"))
        self.wait_for_text("#cost", "1 retired")
        self.click("#apply")
        self.assertIn("west would retire", self.browser.text("#draft-refusal"))
        mapc(self.twin, "build", status=1)
        self.expect_same_files()
        self.click("#retire-names")
        self.expect_applied_as_in_twin("--retire-names")

    def test_the_gates_of_the_command_line_hold(self):
        self.serve("--max-retired", "1")
        self.select("a1", "a2", "a3")
        self.press("i", "i")
        self.click("#apply")
        self.assertIn("--max-retired", self.browser.text("#draft-refusal"))
        self.draft_in_twin("join a2 a3 a1")
        self.expect_same_files()

    def test_two_tabs_lose_and_double_nothing(self):
        self.serve()
        first, second = self.browser, self.second_tab()
        self.rename("a1", "First")
        self.browser = second
        self.wait_for_strokes(1)
        self.select("b1")
        self.press("x", "x", "Escape")
        self.browser = first
        self.wait_for_strokes(2)
        self.apply_and_compare("rename a1 First", "split b1")
        self.browser = second
        self.wait_for_strokes(0)
        self.press("Control+Enter", "Control+Enter", "Control+z")
        self.expect_same_files()

    def test_a_tab_that_is_behind_takes_back_no_stroke_of_another(self):
        self.serve()
        self.rename("a1", "Mine")
        # The page's requests wait, as in a tab that the browser has put to sleep.
        self.browser.run("""new Promise((asleep) => {
            const ask = fetch, morning = new Promise((resolve) => window.wake = resolve);
            fetch = async (...request) => { asleep(); await morning; return ask(...request); }})""")
        mapc(self.folder, "edit", "split", "b1", "--draft")
        self.browser.press("Control+z")
        self.browser.run("wake()")
        self.wait_for_answer()
        self.wait_for_strokes(2)
        self.assertTrue(self.browser.text("#draft-refusal"))
        self.apply_and_compare("rename a1 Mine", "split b1")

    def test_quick_strokes_and_undos_tell_what_was_not_done(self):
        self.serve()
        self.press("p")
        self.browser.run("""{
            const ask = fetch, held = new Promise((resolve) => window.letGo = resolve);
            fetch = async (...request) => { await held; return ask(...request); }}""")
        for stroke in (((20, 30), (21, 30)), ((25, 50), (34, 50))):  # the first one adds nothing
            self.browser.drag(self.spots(*stroke))
        self.browser.run("letGo()")
        self.wait_for_strokes(1)
        self.wait_for_answer()
        self.assertRegex(self.browser.text("#missed"), "(?s)1 stroke not done.*that a1 lacks")
        self.assertEqual(self.browser.text("#tool-refusal"), "")
        self.press("Control+Enter")
        self.assertIn("again", self.browser.text("#toast"))
        self.browser.run("for (const _ of [1, 2]) document.querySelector('#undo').click()")
        self.wait_for_answer()
        self.assertEqual((self.strokes(), self.browser.text("#draft-refusal")), ([], ""))
        self.assertEqual(self.browser.text("#toast"), "There is no stroke to undo.")

    def test_a_double_click_takes_back_one_stroke(self):
        for key in ("a1", "b1"):
            mapc(self.folder, "edit", "rename", key, "Draft", "--draft")
        self.serve()
        self.browser.run("for (const _ of [1, 2]) document.querySelector('.take-back').click()")
        self.wait_for_answer()
        self.assertEqual(self.strokes(), ["rename b1 Draft"])

    def test_the_page_outlasts_answers_that_fail(self):
        self.serve()
        self.browser.run("window.ask = fetch")
        # Firefox would itself log a stream that fails, so the reading of the body is what fails.
        broken = "Object.assign(new Response(), {arrayBuffer: () => Promise.reject(new Error())})"
        for answer, news in (("new Response('No memory.', {status: 503})", "No memory."),
                             (broken, "not answer")):
            self.browser.run(f"void (fetch = async () => {answer})")
            self.wait_for_text("#banner", news)
            self.browser.run("void (fetch = ask)")
            self.browser.wait_for("!document.querySelector('#banner').innerText")

    def test_a_build_from_the_shell_records_each_stroke_once(self):
        self.serve()
        self.select("a1")
        self.press("x", "x", "Escape")
        self.draft_in_twin("split a1")
        for folder in (self.twin, self.folder):
            mapc(folder, "edit", "rekey", "b1", "shell")
        self.wait_for_strokes(0)
        self.press("Control+z")
        self.rename("b1", "Later")
        self.apply_and_compare("rename shell Later")

    def test_a_random_series_shows_and_applies_as_on_the_command_line(self):
        """The page patches its map after each step, and must end with the true one."""
        dice = random.Random(int(os.environ.get("MAPC_SERIES", 0)))

        def stroke(tool):
            self.press(tool)
            self.draw(*((dice.randrange(5, 135), dice.randrange(15, 85)) for _ in range(2)))
            self.press("Escape", "Escape")

        self.serve()
        steps = [lambda: stroke("x"), lambda: stroke("p")] * 3 + [
            lambda: self.press("Control+z"), lambda: self.press("Control+z", "Control+y")]
        for step in dice.sample(steps, len(steps)):
            step()
        self.assertTrue(self.strokes())
        self.apply_and_compare(*self.strokes())
