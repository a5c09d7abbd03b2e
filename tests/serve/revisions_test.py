"""Apply records many lines as one revision. The next build must leave that as it is."""
import json
import shutil

from project import Project
from workshop import mapc


class Revisions(Project):
    def places(self, level):
        return json.loads((self.folder / "build/hierarchy.json").read_text("utf-8"))[f"{level}s"]

    def start_afresh(self, ledger=None):
        shutil.rmtree(self.folder / "build")
        (self.folder / "keys.jsonl").unlink()
        if ledger:
            (self.folder / "keys.jsonl").write_bytes(ledger)
        mapc(self.folder, "build")

    def test_lines_invent_the_same_keys_together_as_one_by_one(self):
        self.change_map(names={"csv": "towns.csv", "invent": True})
        self.start_afresh()
        ledger = (self.folder / "keys.jsonl").read_bytes()
        keys = [f"location/{place['key']}" for place in self.places("location")
                if place["kind"] == "land" and place["pixels"] > 40]
        for number, key in enumerate(keys[:6]):
            mapc(self.folder, "edit", "rename", key, f"Name {number}")
            mapc(self.folder, "edit", "split", key)
            mapc(self.folder, "edit", "kind", key, "impassable")
        one_by_one = [(place["key"], place["parent"]) for place in self.places("location")]
        self.start_afresh(ledger)
        self.assertEqual([(place["key"], place["parent"]) for place in self.places("location")],
                         one_by_one)

    def test_a_painted_location_with_no_parents_follows_a_move_far_above_it(self):
        for words in ["region/ile_71kc", "eurasia"], ["subcontinent/ile_z3q5", "terra"]:
            with self.subTest(words):
                (self.folder / "edits.txt").write_text("")
                self.start_afresh()
                mapc(self.folder, "edit", "move", *words)
                mapc(self.folder, "build", "--locked")
