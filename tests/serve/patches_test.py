"""The page makes each draft from the one before it and a patch. It must get the whole draft."""
import json
import random
import shutil
import subprocess
import unittest
from pathlib import Path

import sample_map as sample
from project import Project
from random_strokes import PEOPLE, random_words, shown
from workshop import mapc


@unittest.skipUnless(shutil.which("node"), "node is not installed")
class Patches(Project):
    def record(self, server, state):
        whole = server.request("GET", f"/map?token=TOKEN&id={state['after']}").body
        (self.scratch / f"{state['after']}.map").write_bytes(whole)
        return {"after": state["after"], "patch": state["patch"]}

    def test_a_random_series(self):
        sample.write_table(self.folder / "people.csv", [("key", "people"), ("troy", 1000)])
        self.change_map(data=PEOPLE)
        mapc(self.folder, "build")
        dice = random.Random(4)
        server = self.serve()
        steps = [self.record(server, server.state())]

        def act(action, **fields):
            answer = server.act(action, **fields)
            if answer["state"]["after"] != steps[-1]["after"]:
                steps.append(self.record(server, answer["state"]))

        for turn, ground in enumerate([sample.drained, sample.flooded]):
            for number in range(100 * turn, 100 * turn + 40):
                act("edit", words=random_words(dice, shown(server, "after")[0], number))
                if dice.random() < 0.2:
                    act("undo")
            act("apply", retireNames=True)
            sample.write_ground(self.folder, ground)
            act("undo", seen="")  # which finds the saved source at once
        self.assertGreater(len(steps), 35)
        (self.scratch / "steps.json").write_text(json.dumps(steps))
        run = subprocess.run(["node", Path(__file__).with_name("patches.mjs"), self.scratch],
                             capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((run.returncode, run.stdout), (0, f"{len(steps) - 1} patches\n"),
                         run.stderr)
