"""A ledger that is missing, cut, edited or too new is refused; one that git took back is not."""
import json
import re

import sample_map
from workshop import Workshop, git, mapc, snapshot


class TwoRevisions(Workshop):
    def setUp(self):
        super().setUp()
        self.ledger = self.folder / "keys.jsonl"
        sample_map.write_map(self.folder)
        mapc(self.folder, "build")
        self.older = self.ledger.read_bytes()
        self.before_the_edit()
        sample_map.write_ground(self.folder, sample_map.flooded)
        mapc(self.folder, "build")
        self.newer = self.ledger.read_bytes()

    def before_the_edit(self):
        pass

    def refusal(self, *flags):
        before = snapshot(self.folder)
        message = mapc(self.folder, "build", *flags, status=2).stderr
        self.assertTrue(snapshot(self.folder) == before, "something was written")
        return message

    def follow_hint(self, message):
        for name in re.search(r"on purpose, delete (.*)", message)[1].split(" and "):
            (self.folder / name).unlink()


class WithoutGit(TwoRevisions):
    def test_a_cut_at_or_within_any_line(self):
        ends = [match.end() for match in re.finditer(b"\n", self.newer)]
        # Each line of the last revision, and some of the first.
        ends = [end for line, end in enumerate(ends) if end >= len(self.older) or line % 16 == 0]
        for size in [0, *ends[:-1], *(end - 9 for end in ends)]:
            self.ledger.write_bytes(self.newer[:size])
            self.assertRegex(self.refusal(), r"keys\.jsonl:\d+: .*\n  .*restore", size)

    def test_a_cut_between_revisions_says_where_and_the_way_out_works(self):
        self.ledger.write_bytes(self.older)
        message = self.refusal()
        self.assertIn(f"keys.jsonl:{len(self.older.splitlines())}: the ledger ends at revision 1, "
                      "but build/map.pack was built from its revision 2", message)
        self.assertEqual(self.refusal("--dry-run"), message)
        self.assertIn("warning: the ledger ends", mapc(self.folder, "build", "--draft").stderr)
        self.follow_hint(message)
        mapc(self.folder, "build")
        self.assertEqual(self.ledger.read_bytes(), self.newer)

    def test_sources_and_ledger_taken_back_together_only_warn(self):
        self.ledger.write_bytes(self.older)
        sample_map.write_ground(self.folder, sample_map.ground)
        self.assertIn("warning: the ledger ends", mapc(self.folder, "build").stderr)
        self.assertNotIn("the ledger ends", mapc(self.folder, "build").stderr)

    def test_a_missing_ledger(self):
        self.assertIn("kyes.jsonl: this ledger is missing", self.refusal("--ledger", "kyes.jsonl"))
        self.ledger.unlink()
        self.assertIn("warning: this ledger is", mapc(self.folder, "build", "--draft").stderr)
        self.follow_hint(self.refusal())
        report = json.loads(mapc(self.folder, "build", "--json").stdout)
        self.assertEqual(report["revision"]["number"], 1)

    def test_the_hierarchy_alone_shows_that_there_was_a_ledger(self):
        self.ledger.unlink()
        (self.folder / "build" / "map.pack").unlink()
        self.follow_hint(self.refusal())
        mapc(self.folder, "build")

    def test_a_damaged_pack_is_replaced(self):
        before = snapshot(self.folder)
        (self.folder / "build" / "map.pack").write_bytes(before["build/map.pack"][:99])
        mapc(self.folder, "build")
        self.assertTrue(snapshot(self.folder) == before)

    def test_an_edit_by_hand(self):
        lines = self.newer.splitlines(keepends=True)
        for at in range(1, len(lines) - 1, 7):
            changed = re.sub(rb"\d(?=\D*$)", lambda digit: b"%d" % (int(digit[0]) ^ 1), lines[at])
            for pair in [[changed, lines[at + 1]], [lines[at + 1]], [lines[at + 1], lines[at]]]:
                self.ledger.write_bytes(b"".join(lines[:at] + pair + lines[at + 2:]))
                self.assertRegex(self.refusal(), r"keys\.jsonl:\d+: .*damaged.*\n  restore", pair)

    def test_a_newer_format(self):
        self.ledger.write_bytes(self.newer.replace(b'"format": 1', b'"format": 2', 1))
        self.assertRegex(self.refusal(), r"keys\.jsonl:1: .*format 2.*\n  update mapc")


class WithGit(TwoRevisions):
    def commit(self):
        git(self.folder, "add", "--all")
        git(self.folder, "commit", "--message", "Paint")

    def before_the_edit(self):
        git(self.folder, "init", "--initial-branch=main")
        git(self.folder, "config", "core.autocrlf", "true")
        (self.folder / ".gitignore").write_text("build/\n")
        self.commit()
        git(self.folder, "switch", "--create", "flood")

    def build_quietly(self):
        """From outside the repository, where git must still be asked in the right place."""
        self.assertNotIn("the ledger ends", mapc(self.scratch, "build", "work/map.json").stderr)

    def test_switching_branches_and_editing_there(self):
        self.commit()
        git(self.folder, "switch", "main")
        sample_map.write_ground(self.folder, sample_map.drained)
        self.build_quietly()
        self.commit()
        git(self.folder, "switch", "flood")
        self.build_quietly()
        git(self.folder, "switch", "--detach", "main~")
        self.build_quietly()

    def test_restoring_only_the_ledger_from_main(self):
        self.commit()
        git(self.folder, "restore", "--source", "main", "keys.jsonl")
        self.build_quietly()
        self.assertEqual(self.ledger.read_bytes().splitlines(), self.newer.splitlines())

    def test_dropping_trial_builds_that_were_never_committed(self):
        git(self.folder, "restore", "keys.jsonl")
        self.build_quietly()

    def test_a_cut_that_git_did_not_make(self):
        self.commit()
        git(self.folder, "branch", "--force", "main")
        self.ledger.write_bytes(self.older)
        self.assertIn("`git checkout -- keys.jsonl`", self.refusal())
        git(self.folder, "checkout", "--", "keys.jsonl")
        self.build_quietly()
