"""Every revision of every project in testdata/frozen builds as it did in the first release.

A failure here breaks users' maps. Fix the program: the stored files are never renewed.
"""
import csv
import json
import shutil
from pathlib import Path

from workshop import Workshop, mapc, read_pixels

FROZEN = Path(__file__).resolve().parents[2] / "testdata" / "frozen"
PROJECTS = ["island", "valleys", "globe", "pacific", "canvas", "painted", "merge",
            "giants", "specks", "strip", "hoi4", "eu4", "ck3", "eu5", "opengs", "table", "picture"]
LEVELS = ["location", "province", "area", "region", "subcontinent", "continent"]
FIELDS = ["id", "kind", "color", "parent", "name"]
NEW_FACTS = {"rivers", "heights"}


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def pixel_differences(expected_png, built_png):
    expected, built = read_pixels(expected_png), read_pixels(built_png)
    if built.shape != expected.shape:
        return [f"the picture's size is {built.shape[1::-1]}, and was {expected.shape[1::-1]}"]
    return [f"the pixel {x},{y} is #{built[y, x].tobytes().hex()}, "
            f"and was #{expected[y, x].tobytes().hex()}"
            for y, x in zip(*(built != expected).any(axis=2).nonzero())]


def place_differences(expected_rows, hierarchy):
    """Looks only at FIELDS, so hierarchy.json may gain others."""
    expected = {f"{row['level']}/{row['key']}": row for row in expected_rows}
    built = {f"{level}/{place['key']}": {field: str(place.get(field) or "") for field in FIELDS}
             for level in LEVELS for place in hierarchy[level + "s"]}
    return [*(f"{key} is gone" for key in expected if key not in built),
            *(f"{key} is new" for key in built if key not in expected),
            *(f"the {field} of {key} is {built[key][field]!r}, and was {row[field]!r}"
              for key, row in expected.items() if key in built
              for field in FIELDS if built[key][field] != row[field])]


def stored_ledger(project, revision):
    lines = (project / revision["ledger"]).read_bytes().splitlines(keepends=True)
    return b"".join(lines[:int(revision["lines"])])


class Frozen(Workshop):
    def differences(self, project, revision, *flags, stored=None, **environment):
        """Builds one revision from its stored ledger, and tells what is not as it was."""
        number, ledger, out = revision["revision"], self.folder / "keys.jsonl", self.folder / "out"
        stored = stored or stored_ledger(project, revision)
        ledger.write_bytes(stored)
        shutil.rmtree(out, ignore_errors=True)
        mapc(project, "build", f"{number}.json", "--ledger", ledger, "--out", out, *flags,
             **environment)

        found = [] if ledger.read_bytes() == stored else ["the ledger changed"]
        found += place_differences(read_table(project / "expected" / f"{number}.csv"),
                                   json.loads((out / "hierarchy.json").read_bytes()))
        return found + pixel_differences(project / "expected" / f"{number}.png",
                                         out / "locations.png")

    def check_all(self, *flags, **environment):
        for name in PROJECTS:
            for revision in read_table(FROZEN / name / "revisions.csv"):
                with self.subTest(project=name, revision=revision["revision"], flags=flags):
                    found = self.differences(FROZEN / name, revision, *flags, **environment)
                    if found:
                        self.fail("\n".join([f"{len(found)} differences:", *found[:10]]))

    def test_every_revision_builds_as_it_did(self):
        self.check_all("--locked", "--threads", 1, MAPC_PORTABLE="1")
        self.check_all("--locked", "--threads", 5)
        self.check_all()

    def test_every_revision_builds_as_it_did_after_an_upgrade(self):
        ledger = self.folder / "keys.jsonl"
        for name in PROJECTS:
            for revision in read_table(FROZEN / name / "revisions.csv"):
                with self.subTest(project=name, revision=revision["revision"]):
                    stored = stored_ledger(FROZEN / name, revision)
                    ledger.write_bytes(stored)
                    shutil.rmtree(self.folder / "out", ignore_errors=True)
                    mapc(FROZEN / name, "upgrade", f"{revision['revision']}.json",
                         "--ledger", ledger, "--out", self.folder / "out")
                    upgraded = ledger.read_bytes()
                    self.assertTrue(upgraded.startswith(stored) and b'"outline":' in upgraded)
                    self.assertEqual(self.differences(FROZEN / name, revision, "--locked",
                                                      stored=upgraded)[:10], [])

    def test_rivers_and_heights_wait_for_an_upgrade(self):
        """A replay holds its pack's fingerprint, and so any new section would end it."""
        ledger, out = self.folder / "keys.jsonl", self.folder / "out"
        for name, facts in ("merge", {"heights"}), ("globe", {"rivers"}), ("valleys", NEW_FACTS):
            last = read_table(FROZEN / name / "revisions.csv")[-1]["revision"]
            shutil.copy(FROZEN / name / "keys.jsonl", ledger)
            shutil.rmtree(out, ignore_errors=True)
            for command, wanted in ("build", set()), ("upgrade", facts):
                mapc(FROZEN / name, command, f"{last}.json", "--ledger", ledger, "--out", out)
                answer = json.loads(mapc(out, "query", "map.pack", "--json").stdout)
                self.assertEqual(NEW_FACTS & set(answer), wanted, f"{name}, after {command}")
                if (name, command) == ("merge", "build"):
                    self.assertEqual((out / "map.pack").read_bytes(),
                                     (FROZEN / name / "outputs" / "map.pack").read_bytes())

    def test_no_project_or_revision_is_left_out(self):
        self.assertCountEqual(PROJECTS, [path.name for path in FROZEN.iterdir() if path.is_dir()])
        for name in PROJECTS:
            revisions = read_table(FROZEN / name / "revisions.csv")
            self.assertCountEqual([revision["revision"] for revision in revisions],
                                  [path.stem for path in (FROZEN / name).glob("*.json")])
            self.assertEqual(stored_ledger(FROZEN / name, revisions[-1]),
                             (FROZEN / name / "keys.jsonl").read_bytes())

    def test_differences_are_found(self):
        project = shutil.copytree(FROZEN / "eu5", self.scratch / "eu5")
        first = read_table(project / "revisions.csv")[0]
        # The same pixels in other bytes: the import kept every color.
        shutil.copy(project / "game" / "locations.png", project / "expected" / "1.png")
        self.assertEqual(self.differences(project, first), [])

        table = project / "expected" / "1.csv"
        table.write_bytes(table.read_bytes().replace(b",uppland,", b",finland,", 1))
        shutil.copy(project / "expected" / "2.png", project / "expected" / "1.png")
        found = self.differences(project, first)
        self.assertEqual(found[0], "the parent of location/orebro is 'uppland', and was 'finland'")
        self.assertRegex(found[1], r"the pixel \d+,0 is #\w{6}, and was #\w{6}")

    def test_the_released_pack_answers_as_its_hierarchy_does(self):
        outputs = FROZEN / "merge" / "outputs"
        hierarchy = json.loads((outputs / "hierarchy.json").read_bytes())
        for place in hierarchy["locations"]:
            key, (x, y) = place["key"], place["center"]
            answer = json.loads(mapc(outputs, "query", "map.pack", "--at", f"{x},{y}",
                                     "--json").stdout)
            self.assertEqual({field: answer[field] for field in place}, place)
            self.assertCountEqual(answer["straits"], [
                strait["to" if strait["from"] == key else "from"]
                for strait in hierarchy["straits"] if key in (strait["from"], strait["to"])])
