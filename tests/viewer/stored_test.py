"""What the page is told of a build, for each way to name one."""

import base64
import json
import math
import os
import re
import shutil
import subprocess
import zlib
from pathlib import Path
from typing import Any

from pages import FIRST, MAPC, SCRATCH, PageTest, build, mapc

TESTDATA = Path(__file__).resolve().parents[2] / "testdata"
OF_LEDGER = {"links": False, "handLinks": True, "warnings": False, "data": False, "heirs": True}


def unpacked(part: str) -> bytes:
    found = re.search(f'id="{part}">([^<]+)<', (SCRATCH / "page.html").read_text("utf-8"))
    return zlib.decompress(base64.b64decode(found[1])) if found else b"null"


def page_of(*words: object) -> dict[str, Any]:
    mapc("view", *words, "--out", "page.html")
    return {"after": json.loads(unpacked("after-tables")),
            "before": json.loads(unpacked("before-tables")),
            "notices": "\n".join(json.loads(unpacked("notices-data")))}


def keys_of(tables: dict[str, Any], level: int = 0) -> list[str]:
    return tables["levels"][level]["keys"].split()


def warnings_of(*words: object) -> list[tuple[str, str]]:
    tables = page_of(*words)["after"]
    assert tables["knows"]["warnings"]
    return [(name, keys_of(tables, level)[i]) for name, level, i, _, _ in tables["warnings"]]


def listed_warnings(folder: Path | str) -> list[tuple[str, str]]:
    hierarchy = json.loads((SCRATCH / folder / "hierarchy.json").read_bytes())
    return [tuple(each.values()) for each in hierarchy["warnings"]]


def git(*words: str) -> None:
    subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *words],
                   cwd=SCRATCH, check=True, capture_output=True,
                   env={**os.environ, "GIT_CONFIG_GLOBAL": os.devnull})


def commit(*paths: str) -> None:
    git("init", "-q", "-b", "main")
    git("add", *paths)
    git("commit", "-qm.")


class Stored(PageTest):
    def setUp(self) -> None:
        super().setUp()
        for name in [".git", "build", "old"]:
            shutil.rmtree(SCRATCH / name, ignore_errors=True)
        for name in ["keys.jsonl", "edits.txt"]:
            (SCRATCH / name).unlink(missing_ok=True)
        self.places = build("build", FIRST)
        self.land = sorted((key for key, place in self.places.items() if place["kind"] == "land"),
                           key=lambda key: math.dist(self.places[key]["center"], (60, 40)))

    def beside(self, location: str) -> str:
        return next(key for key in self.land if key in self.places[location]["neighbors"])

    def assert_no_change(self, *sides: str) -> None:
        self.view(*sides)
        counts = re.findall(r"(\d+) changed", self.browser.characters("#change-level"))
        self.assertEqual(counts, ["0"] * 5)

    def wall_in(self) -> list[str]:
        """Closes all ways to two neighbors, and returns those."""
        pair = [self.land[0], self.beside(self.land[0])]
        (SCRATCH / "edits.txt").write_text("".join(
            f"link {key} {other} closed\n" for key in pair
            for other in self.places[key]["neighbors"] if other not in pair))
        return sorted(pair)

    def test_warnings_come_with_every_sort_of_build(self):
        walled = [("unreachable-land", key) for key in self.wall_in()]
        mapc("build", "--draft")
        mapc("build")
        expected = listed_warnings("build")
        self.assertLessEqual(set(walled), set(expected))
        commit("build/map.pack")
        shutil.copytree(SCRATCH / "build", SCRATCH / "old")
        (SCRATCH / "old/map.pack").rename(SCRATCH / "lone.pack")
        for name in ["build", "lone.pack", "HEAD:build", "old"]:
            self.assertEqual(warnings_of(name), expected, name)
        packless, packed = (page_of(name)["after"] for name in ["old", "build"])
        for part in ["links", "straits", "ports"]:
            self.assertEqual(packless[part], packed[part])

    def test_a_hierarchy_that_does_not_add_up_has_no_known_warnings(self):
        (SCRATCH / "build/map.pack").unlink()
        path = SCRATCH / "build/hierarchy.json"
        whole = json.loads(path.read_bytes())
        for fields in [{"areas": []}, {"straits": [{"from": self.land[0], "to": "nowhere"}]}]:
            path.write_text(json.dumps({**whole, **fields}))
            self.assertFalse(page_of("build")["after"]["knows"]["warnings"])

    def test_a_draft_has_its_own_warnings(self):
        key = self.wall_in()[0]
        mapc("build", "--draft")
        self.assertIn(("unreachable-land", key), warnings_of("build/draft"))
        self.assertNotIn(("unreachable-land", key), warnings_of("build"))

    def test_a_released_pack_knows_its_warnings_if_it_has_its_links(self):
        released = TESTDATA / "frozen/merge/outputs"
        self.assertEqual(warnings_of(released), listed_warnings(released))
        self.assertFalse(page_of(TESTDATA / "formats/1")["after"]["knows"]["warnings"])

    def test_an_allowed_warning_is_left_out_on_both_sides(self):
        key = self.wall_in()[0]
        mapc("build")
        fields = json.loads((SCRATCH / "map.json").read_text())
        fields["allow"] = [{"warning": "unreachable-land", "key": key}]
        (SCRATCH / "other.json").write_text(json.dumps(fields))
        left = [each for each in warnings_of("build") if each[0] != "unreachable-land"]
        self.assertNotEqual(warnings_of("build"), left)
        self.assertEqual(warnings_of("build", "--map", "other.json"), left)
        (SCRATCH / "other.json").replace(SCRATCH / "map.json")
        page = page_of("build/map.pack", "--against", "build")
        self.assertEqual([len(page[side]["warnings"]) for side in ["before", "after"]],
                         [len(left)] * 2)
        (SCRATCH / "map.json").write_text("{")
        self.assertNotEqual(warnings_of("build"), left)

    def test_a_sea_that_is_cut_off_is_a_warning(self):
        ring = [("lodz", 20, 10, 70, 60), ("sea", 22, 30, 40, 45)]
        build("old", ring, ledger="old/keys.jsonl", rules=1)
        self.assertIn("cut-off-sea", [name for name, _ in warnings_of("old")])

    def test_a_build_shows_no_change_against_its_own_ledger(self):
        far = max(self.land, key=lambda key: self.places[key]["center"][1])
        mapc("edit", "split", self.land[0])
        mapc("edit", "link", self.land[1], far, "bridge")
        mapc("edit", "rekey", self.land[2], "anew")
        page = page_of("--against", "keys.jsonl")
        self.assertEqual(page["before"]["knows"], OF_LEDGER)
        self.assertEqual(len(page["before"]["links"]["bridge"]), 1)
        self.assertEqual(page["before"]["links"], page["after"]["links"])
        self.assertIn("are not compared", page["notices"])
        for sides in [("build", "keys.jsonl"), ("keys.jsonl", "build")]:
            self.assert_no_change(*sides)

    def test_the_example_is_as_its_ledger_has_it(self):
        shutil.copytree(TESTDATA / "anatolia", SCRATCH / "old")
        mapc("build", "old/map.json", "--locked")
        self.assert_no_change("old/build", "old/keys.jsonl")

    def test_a_ledger_in_git_needs_no_build(self):
        commit("keys.jsonl")
        mapc("edit", "split", self.land[0], "--key", "half")
        shutil.rmtree(SCRATCH / "build")
        self.view("keys.jsonl", "main:keys.jsonl")
        self.assertIn("half", "".join(self.listed("new")))
        self.assertIn("backwards", page_of("main:keys.jsonl", "--against", "keys.jsonl")["notices"])

    def test_a_revision_without_the_ledger_counts_as_in_diff(self):
        commit("map.json")
        self.assertIsNone(page_of("--against", "main:keys.jsonl")["before"])
        shutil.copy(SCRATCH / "keys.jsonl", SCRATCH / "former.jsonl")
        commit("former.jsonl")
        (SCRATCH / "former.jsonl").unlink()
        before = page_of("--against", "main:keys.jsonl")["before"]
        self.assertEqual(before["name"], "main:former.jsonl")
        self.assertEqual(keys_of(before), list(self.places))

    def test_a_branch_that_is_behind_shows_its_own_change(self):
        commit("keys.jsonl")
        git("branch", "mine")
        mapc("edit", "split", self.land[0], "--key", "theirs")
        commit("keys.jsonl", "edits.txt")
        shutil.copy(SCRATCH / "keys.jsonl", SCRATCH / "theirs.jsonl")
        git("checkout", "-q", "mine")
        shutil.rmtree(SCRATCH / "build")
        mapc("edit", "split", self.land[1], "--key", "ours")
        page = page_of("--against", "main:keys.jsonl")
        self.assertEqual(keys_of(page["before"]), list(self.places))
        self.assertEqual(page["before"]["revision"]["number"], 1)
        self.assertIn("lacks 1 revision of main:keys.jsonl", page["notices"])
        self.assertIn("does not follow", page_of("--against", "theirs.jsonl")["notices"])

    def test_the_gaps_of_a_merge_are_filled_and_told(self):
        for branch, count in [("ours.jsonl", 40), ("theirs.jsonl", 12)]:
            shutil.rmtree(SCRATCH / "build")
            shutil.copy(SCRATCH / "keys.jsonl", SCRATCH / branch)
            build("build", FIRST, ledger=branch, locations={"land": count, "sea": 6})
        mapc("merge", "keys.jsonl", "ours.jsonl", "theirs.jsonl", "--out", "merged.jsonl",
             "--pick", "ours")
        self.view("merged.jsonl", "keys.jsonl")
        self.assertRegex(self.browser.text("#notices"), r"a merge left \d+ pixels in no outline")

    def test_a_place_that_a_merge_left_without_a_parent_is_shown(self):
        lost = self.places[self.land[0]]["parent"]
        heir = next(self.places[key]["parent"] for key in self.land
                    if self.places[key]["parent"] != lost)
        for side, words in [("ours", ["split", self.land[0], "--key", "half"]),
                            ("theirs", ["join", f"province/{lost}", f"province/{heir}"])]:
            shutil.rmtree(SCRATCH / "build")
            shutil.copy(SCRATCH / "keys.jsonl", SCRATCH / f"{side}.jsonl")
            (SCRATCH / "edits.txt").write_text("")
            mapc("edit", *words, "--ledger", f"{side}.jsonl")
        mapc("merge", "keys.jsonl", "ours.jsonl", "theirs.jsonl", "--out", "merged.jsonl")
        self.view("merged.jsonl", "keys.jsonl", f"#province/{heir}&color=area")
        self.assertIn("half", self.browser.text("#card"))
        self.assertIn("1 place with no parent", self.browser.text("#notices"))

    def test_a_ledger_without_outlines_is_refused(self):
        run = subprocess.run([MAPC, "view", "--against", TESTDATA / "formats/1/keys.jsonl"],
                             cwd=SCRATCH, capture_output=True, text=True)
        self.assertEqual(run.returncode, 2)
        self.assertIn("no outlines", run.stderr)
        self.assertFalse((SCRATCH / "build/view.html").exists())

    def test_no_path_of_the_machine_is_in_the_page(self):
        build("old", FIRST, size=(220, 100), ledger="old/keys.jsonl")
        for newer, title in [("build", SCRATCH.name), ("old/map.pack", "map.pack")]:
            older = "build" if newer != "build" else "old"
            page = page_of(SCRATCH / newer, "--against", SCRATCH / older / ".")
            self.assertEqual([page["after"]["name"], page["before"]["name"]], [title, older])
            self.assertIn(f"from that of {older},", page["notices"])
            self.assertNotIn(str(SCRATCH), json.dumps(page) + (SCRATCH / "page.html").read_text())
