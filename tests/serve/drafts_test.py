"""A draft is made from a kept half of the build. It must still be the map that Apply gives."""
import json
import random
import shutil

import sample_map as sample
from project import Project
from random_strokes import LEVELS, PEOPLE, random_words, shown
from workshop import mapc


def keys_of(tables):
    return {f"{name}/{key}" for name, level in zip(LEVELS, tables["levels"])
            for key in level["keys"].split()}


class Drafts(Project):
    def setUp(self):
        super().setUp()
        sample.write_table(self.folder / "people.csv", [("key", "people"), ("troy", 1000)])
        self.change_map(data=PEOPLE)
        mapc(self.folder, "build")

    def act(self, server, action, outcome="done", **fields):
        answer = server.act(action, **fields)
        self.assertEqual(answer["outcome"], outcome, answer["diagnostics"])
        return answer

    def try_stroke(self, server, words):
        """Its cost is what changes on the map, and an undo leaves no trace of it."""
        before = shown(server, "after")
        answer = server.act("edit", words=words)
        after = shown(server, "after")
        if answer["outcome"] != "done":
            self.assertEqual(after, before, words)
            return 0
        line = answer["state"]["lines"][-1]
        issued, retired = set(line["issued"]), set(line["retired"])
        self.assertLessEqual(issued - retired, keys_of(after[0]) - keys_of(before[0]), words)
        self.assertEqual(retired - issued, (keys_of(before[0]) - keys_of(after[0])) - {
            f"{name}/{key}" for name, level in zip(LEVELS, after[0]["levels"])
            for key, status, _ in level["former"] if status == "dormant"}, words)
        self.act(server, "undo")
        self.assertEqual(shown(server, "after"), before, words)
        self.act(server, "redo")
        self.assertEqual(shown(server, "after"), after, words)
        return 1

    def follow_series(self, seed):
        dice = random.Random(seed)
        server = self.serve()
        done = 0
        for turn, ground in enumerate([sample.ground, sample.drained, sample.flooded]):
            sample.write_ground(self.folder, ground)
            self.act(server, "undo", "outdated", seen="")  # which finds the saved source at once
            for number in range(100 * turn, 100 * turn + 30):
                done += self.try_stroke(server,
                                        random_words(dice, shown(server, "after")[0], number))
            draft = shown(server, "after")
            state = self.act(server, "apply", retireNames=True)["state"]
            self.assertEqual(shown(server, "before"), draft, f"seed {seed}, turn {turn}")
            self.assertEqual((state["lines"], state["canApply"]), ([], False))
            mapc(self.folder, "build", "--locked")
        self.assertGreater(done, 35)

    def test_a_random_series(self):
        self.follow_series(1)

    def test_a_random_series_with_invented_names(self):
        self.change_map(names={"csv": "towns.csv", "invent": True})
        self.follow_series(2)

    def test_a_random_series_before_the_first_build(self):
        (self.folder / "keys.jsonl").unlink()
        shutil.rmtree(self.folder / "build")
        self.follow_series(3)

    def test_without_outputs_the_ledger_stands_for_the_last_build(self):
        shutil.rmtree(self.folder / "build")
        server = self.serve()
        before, after = shown(server, "before")[0], shown(server, "after")[0]
        self.assertEqual(keys_of(before), keys_of(after))
        self.assertEqual((before["knows"]["links"], after["knows"]["links"]), (False, True))
        self.assertTrue(server.state()["canApply"])
        state = self.act(server, "apply")["state"]
        self.assertEqual(state["before"], state["after"])

    def test_the_map_before_follows_what_the_map_file_allows(self):
        hierarchy = json.loads((self.folder / "build/hierarchy.json").read_bytes())
        troy = next(place for place in hierarchy["locations"] if place["key"] == "troy")
        (self.folder / "edits.txt").write_text("".join(
            f"link troy {other} closed\n" for other in troy["neighbors"]))
        mapc(self.folder, "build")
        server = self.serve()
        state = server.state()
        self.assertEqual([name for name, *_ in shown(server, "before")[0]["warnings"]],
                         ["unreachable-land"])
        self.change_map(allow=["unreachable-land"])
        server.wait_for(lambda now: now["version"] != state["version"])
        self.assertEqual(shown(server, "before")[0]["warnings"], [])

    def test_any_line_can_be_taken_back_unless_a_later_one_needs_it(self):
        text = "rename troy Ilion  # Homer's\r\n\r\nrekey troy ilion\r\nsplit ilion\r\n".encode()
        edits = self.folder / "edits.txt"
        edits.write_bytes(text)
        server = self.serve()
        [fault] = self.act(server, "undo", "refused", line=3)["diagnostics"]
        self.assertEqual((fault["name"], fault["line"]), ("edit-refused", 3))
        self.assertEqual(edits.read_bytes(), text)
        self.act(server, "undo", "refused", line=2)
        self.act(server, "undo", line=1)
        self.assertEqual(edits.read_bytes(), b"\r\nrekey troy ilion\r\nsplit ilion\r\n")
        self.act(server, "redo")
        self.assertEqual(edits.read_bytes(), text)
        self.act(server, "redo", "refused")

    def test_a_wrong_line_leaves_the_last_map_and_can_be_taken_back(self):
        server = self.serve()
        good = self.act(server, "edit", words=["split", "troy"])["state"]
        with open(self.folder / "edits.txt", "a") as edits:
            edits.write("split atlantis\n")
        state = server.wait_for(lambda state: not state["isDrafted"])
        self.assertEqual((state["after"], state["canApply"]), (good["after"], False))
        self.assertEqual([line["number"] for line in state["lines"]], [1, 2])
        self.act(server, "apply", "refused")
        self.assertEqual(self.act(server, "undo")["state"]["version"], good["version"])

    def test_redo_brings_back_the_file_of_a_paint_line(self):
        sample.write_png(self.folder / "dab.png", white_is_clear=True, paint=lambda x, y: (
            0xff00ff if sample.within(x, y, 68, 30, 4) else sample.WHITE))
        mapc(self.folder, "edit", "paint", "dab.png", "--draft")
        [stroke] = self.folder.glob("paint-*.txt")
        server = self.serve()
        draft = server.state()["after"]
        self.act(server, "undo")
        self.assertFalse(stroke.exists())
        self.assertEqual(self.act(server, "redo")["state"]["after"], draft)
        self.act(server, "apply")

    def test_a_picture_that_is_saved_again_is_not_applied_unseen(self):
        def dab(radius):
            sample.write_png(self.folder / "dab.png", white_is_clear=True, paint=lambda x, y: (
                0xff00ff if sample.within(x, y, 68, 30, radius) else sample.WHITE))

        dab(4)
        (self.folder / "edits.txt").write_text("  Paint\t'dab.png'\n", "utf-16")
        server = self.serve()
        seen = server.state()
        dab(6)
        answer = server.act("apply", seen=seen["version"])
        self.assertEqual(answer["outcome"], "outdated")
        self.assertNotEqual(answer["state"]["after"], seen["after"])

    def test_the_lines_stay_listed_while_the_map_file_is_broken(self):
        server = self.serve()
        good = self.act(server, "edit", words=["split", "troy"])["state"]
        text = (self.folder / "map.json").read_bytes()
        self.change_map(ledger=5, edits=5)
        state = server.wait_for(lambda state: not state["isDrafted"])
        self.assertEqual([line["words"] for line in state["lines"]], ["split troy"])
        self.act(server, "undo", "refused")
        (self.folder / "map.json").write_bytes(text)
        self.assertEqual(server.wait_for(lambda state: state["isDrafted"])["lines"], good["lines"])

    def test_there_is_no_redo_once_the_file_has_another_line(self):
        server = self.serve()
        self.act(server, "edit", words=["split", "troy"])
        self.assertEqual(self.act(server, "undo")["state"]["redo"], "split troy")
        mapc(self.folder, "edit", "rename", "troy", "Ilion", "--draft")
        self.assertIsNone(server.wait_for(lambda state: state["lines"])["redo"])
        self.act(server, "redo", "refused")
        self.assertEqual(self.lines(), ["rename troy Ilion"])
