"""Whoever else works on the project, and however the server ends, no edit is lost or doubled."""
import http.client
import json
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress

import sample_map as sample
from project import Project
from workshop import mapc, run, snapshot


def rename(name):
    return ["rename", "troy", name]


class Sharing(Project):
    def setUp(self):
        super().setUp()
        self.start = shutil.copytree(self.folder, self.scratch / "start")
        self.server = self.serve()

    def assert_recorded(self, lines):
        """Each once: the map is what one build makes of these lines."""
        self.assertEqual(self.lines(), lines)
        mapc(self.folder, "build", "--locked")
        (self.start / "edits.txt").write_text("".join(line + "\n" for line in lines))
        mapc(self.start, "build")
        ours, theirs = (json.loads((folder / "build" / "hierarchy.json").read_bytes())["locations"]
                        for folder in [self.folder, self.start])
        self.assertEqual(ours, theirs)

    def insist(self, server, action, **fields):
        """As a person would, until it is done."""
        for _ in range(2000):
            answer = server.act(action, **fields)
            if answer["outcome"] == "done":
                return
            if answer["outcome"] == "refused":
                self.assertIn("lock-held", [one["name"] for one in answer["diagnostics"]], answer)
        self.fail(answer)

    def test_a_repeated_post_is_done_once(self):
        for action, fields in [("edit", {"words": ["split", "troy"]}),
                               ("edit", {"words": ["split", "troy"]}),
                               ("undo", {}), ("redo", {}), ("undo", {}), ("apply", {})]:
            seen = self.server.state()["version"]
            outcomes = [self.server.act(action, seen=seen, **fields)["outcome"] for _ in range(2)]
            self.assertEqual(outcomes, ["done", "outdated"], action)
        self.assert_recorded(["split troy"])

    def test_of_two_tabs_at_once_one_is_told_to_look_again(self):
        seen = self.server.state()["version"]
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda name: self.server.act("edit", seen=seen, words=rename(name)),
                               "AB")
            names = {answer["outcome"]: name for answer, name in zip(answers, "AB")}
        self.assertEqual(set(names), {"done", "outdated"})
        self.assertEqual(self.lines(), [f"rename troy {names['done']}"])

    def test_a_build_from_the_shell_takes_the_pending_lines(self):
        seen = self.server.act("edit", words=["split", "troy"])["state"]["version"]
        mapc(self.folder, "build")
        for action in ["undo", "apply"]:
            answer = self.server.act(action, seen=seen)
            self.assertEqual((answer["outcome"], answer["state"]["lines"]), ("outdated", []))
        self.assertEqual(self.server.act("undo")["outcome"], "refused")
        self.assert_recorded(["split troy"])

    def test_a_line_from_the_shell_is_not_taken_back_unseen(self):
        seen = self.server.act("edit", words=["split", "troy"])["state"]["version"]
        mapc(self.folder, "edit", *rename("Shell"), "--draft")
        self.assertEqual(self.server.act("undo", seen=seen)["outcome"], "outdated")
        self.assertEqual(self.server.act("apply")["outcome"], "done")
        self.assert_recorded(["split troy", "rename troy Shell"])

    def test_each_action_waits_for_a_held_lock(self):
        for action, fields in [("edit", {"words": rename("A")}), ("undo", {}), ("redo", {}),
                               ("apply", {})]:
            with ThreadPoolExecutor() as pool, self.ledger_locked():
                files = snapshot(self.folder)
                answer = pool.submit(self.server.act, action, **fields)
                self.assertFalse(wait([answer], 0.2).done, action)
                self.assertEqual(snapshot(self.folder), files, action)
            self.assertEqual(answer.result()["outcome"], "done", action)
        self.assert_recorded(["rename troy A"])

    def test_what_the_locks_holder_wrote_is_not_overwritten(self):
        with ThreadPoolExecutor() as pool, self.ledger_locked():
            answer = pool.submit(self.server.act, "edit", words=rename("Tab"),
                                 seen=self.server.state()["version"])
            wait([answer], 0.2)
            (self.folder / "edits.txt").write_text("rename troy Shell\n")
        self.assertEqual(answer.result()["outcome"], "outdated")
        self.assertEqual(self.lines(), ["rename troy Shell"])

    def test_tabs_servers_and_shells_all_at_once(self):
        def tab(server, title):
            for number in range(8):
                self.insist(server, "edit", words=rename(f"{title}{number}"))
                if number % 4 == 3:
                    self.insist(server, "apply")

        def shell(title, *flags):
            for number in range(8):
                words = [os.environ["MAPC"], "edit", *rename(f"{title}{number}"), *flags]
                while (result := run(self.folder, *words)).returncode:
                    self.assertIn("another process is writing", result.stderr)

        with ThreadPoolExecutor(5) as pool:
            for job in [pool.submit(tab, self.server, "A"), pool.submit(tab, self.server, "B"),
                        pool.submit(tab, self.serve(), "C"), pool.submit(shell, "D"),
                        pool.submit(shell, "E", "--draft")]:
                job.result()
        self.assertCountEqual(self.lines(), [f"rename troy {title}{number}"
                                             for title in "ABCDE" for number in range(8)])
        self.insist(self.server, "apply")
        self.assert_recorded(self.lines())

    def test_pending_lines_outlast_a_kill_but_the_old_address_does_not(self):
        state = self.server.act("edit", words=["split", "troy"])["state"]
        self.server.kill()
        again = self.serve()
        self.assertEqual(again.state()["lines"], state["lines"])
        self.assertEqual(again.request("GET", f"/?token={self.server.token}").status, 403)
        self.assertEqual(again.act("apply", seen=state["version"])["outcome"], "done")
        self.assert_recorded(["split troy"])

    def test_a_request_that_was_cut_short_can_be_sent_again(self):
        chance = random.Random(16)
        lines = []
        for number in range(12):
            fields = {"seen": self.server.state()["version"]}
            action = "apply" if number % 3 == 2 else "edit"
            if action == "edit":
                fields["words"] = rename(f"N{number}")
                lines.append(" ".join(fields["words"]))
            first = self.post_and_kill(action, fields, chance.uniform(0, 0.02))
            self.server = self.serve()
            second = self.server.act(action, **fields)["outcome"]
            self.assertIn(second, ["outdated"] if first == "done" else ["done", "outdated"])
            self.assertEqual(self.lines(), lines)
        self.assert_recorded(lines)

    def post_and_kill(self, action, fields, seconds):
        """The outcome, if it came in time."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port)) as connection:
            connection.request("POST", f"/{action}?token={self.server.token}", json.dumps(fields),
                               {"Content-Type": "application/json"})
            time.sleep(seconds)
            self.server.kill()
            with suppress(ConnectionError, http.client.HTTPException):
                return json.load(connection.getresponse())["outcome"]

    def test_a_saved_source_shows_up_and_keeps_the_pending_lines(self):
        state = self.server.act("edit", words=rename("Ilion"))["state"]
        sample.write_ground(self.folder, sample.flooded)
        after = self.server.wait_for(lambda now: now["after"] != state["after"])
        self.assertEqual(after["lines"], state["lines"])
        self.assertGreater(after["cost"][0]["issued"], 0)
