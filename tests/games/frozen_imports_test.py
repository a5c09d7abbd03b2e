"""Projects that earlier releases imported still export, into their mod and beside it."""
import csv
import shutil
from pathlib import Path

from modding import PICTURES, ModdingCase

TESTDATA = Path(__file__).parents[2] / "testdata"
GAMES = "ck3", "eu4", "eu5", "hoi4"


class FirstRelease(ModdingCase):
    """These have no baseline."""

    def open(self, game, revision):
        for name in ("p", "mod", "x", "q"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        shutil.copytree(TESTDATA / "frozen" / game, self.folder / "p")
        shutil.copytree(self.folder / "p/game", (self.folder / "mod" / PICTURES[game]).parent)
        lines = int(list(csv.DictReader(self.text("p/revisions.csv").splitlines()))[revision - 1]
                    ["lines"])
        self.write("p/keys.jsonl", "".join(self.text("p/keys.jsonl").splitlines(True)[:lines]))
        self.mapc("build", f"p/{revision}.json", "--locked", "--out", "p/build")

    def test_with_no_edit_the_mod_keeps_its_bytes(self):
        for game in GAMES:
            with self.subTest(game):
                self.open(game, 1)
                before = self.files("mod")
                if game == "ck3":  # That import gave an unlisted color a row.
                    before["map_data/definition.csv"] += b"25;250;250;16;;x\n"
                self.mapc("export", game, "p/1.json", "--to", "mod")
                self.assertEqual(self.changed(before, "mod"), [])

    def test_after_edits_every_id_and_kind_arrives(self):
        for game in GAMES:
            for folder in ("mod", "x"):
                with self.subTest(game=game, folder=folder):
                    self.open(game, 3)
                    self.mapc("export", game, "p/3.json", "--to", folder)
                    self.adopt(f"{folder}/{PICTURES[game]}", out="q")
                    field = "color" if game == "eu5" else "id"
                    self.assert_same(*({place[field]: place["kind"]
                                        for place in self.places(build)["location"].values()}
                                       for build in ("p/build", "q/build")))


class WithBaseline(ModdingCase):
    """These were edited, exported and fixed."""

    def test_a_project_inside_its_mod_keeps_its_copies_and_its_baseline(self):
        shutil.copytree(TESTDATA / "formats/1-mods/hoi4", self.folder / "p")
        (self.folder / "p/mod").rename(self.folder / "mod")
        (self.folder / "p").rename(self.folder / "mod/p")
        self.mapc("edit", "join", "location/location_1", "location/elm", "--map", "mod/p/map.json")
        export = "export", "hoi4", "mod/p/map.json", "--to", "mod"
        self.mapc(*export)
        before = self.files("mod/p")
        for path in ("mod", "mod/**/*.txt"):
            self.mapc("check", path, "--game", "hoi4", "--ledger", "mod/p/keys.jsonl", "--fix")
        self.assertEqual(self.changed(before, "mod/p"), [])
        self.mapc(*export, "--renumber", "--apply")
        self.assertLessEqual(set(self.changed(before, "mod/p")), {"kept/hoi4/baseline.txt"})

    def test_the_edits_of_a_project_are_not_taken_for_a_games_files(self):
        shutil.copytree(TESTDATA / "formats/1-mods/eu5", self.folder / "p")
        self.write("p/paint-0.txt", "mapc paint 1 48x24\ncedar 5,9,1\n")
        before = self.files("p")
        self.assertIn(b"cedar", before["edits.txt"])
        self.mapc("check", "p", "--ledger", "p/keys.jsonl", "--fix", status=None)
        self.assertEqual([name for name in self.changed(before, "p") if "mod/" not in name], [])

    def test_the_mod_is_up_to_date_and_follows_a_further_edit(self):
        for game in PICTURES:
            with self.subTest(game):
                shutil.copytree(TESTDATA / "formats/1-mods" / game, self.folder / game)
                project, mod = f"{game}/map.json", f"{game}/mod"
                export = ["export", game, project, "--to", mod]
                export += ["--renumber"] if game == "imperator" else []
                self.mapc("build", project, "--locked")
                before = self.files(mod)
                self.assertNotIn("changed-in", self.mapc(*export).stderr)
                self.assertEqual(self.changed(before, mod), [])
                self.mapc("edit", "rename", "location/elm", "Yew", "--map", project)
                self.assertNotIn("changed-in", self.mapc(*export).stderr)
                self.assertTrue(any(b'"Yew"' in text for text in self.files(mod).values()))
