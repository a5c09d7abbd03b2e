"""Follows a page of the manual as its reader would.

A block of `sh` is run. A block whose language is followed by a name is saved under that name.
A block of `text` is what the commands before it print. A picture shows the file in its title.
With MAPC_REFRESH=1, the page's text blocks and pictures are made anew.
"""
import os
import re
from pathlib import Path
from typing import Mapping

from product import Case, run

STEP = re.compile(r'^```(?P<language>\w+) ?(?P<name>\S*)\n(?P<body>.*?)^```$'
                  r'|^!\[[^]]*\]\((?P<picture>\S+) "(?P<shown>[^"]+)"\)$',
                  re.MULTILINE | re.DOTALL)
REFRESH = bool(os.environ.get("MAPC_REFRESH"))


class Walkthrough(Case):
    """The reader works in the folder `work`."""
    page: Path

    def setUp(self) -> None:
        super().setUp()
        self.work = self.folder / "work"
        self.work.mkdir()
        self.printed = ""

    def follow_step(self, step: "re.Match[str]", env: Mapping[str, str]) -> str:
        """Returns the step as it should stand."""
        if step["picture"]:
            self.assertTrue((self.work / step["shown"]).is_file(), step["shown"])
            if REFRESH:
                run("convert", self.work / step["shown"], "-strip", "+dither", "-colors", "128",
                    f"PNG8:{self.page.parent / step['picture']}")
        elif step["name"]:
            (self.work / step["name"]).write_text(step["body"], "utf-8")
        elif step["language"] == "text":
            return f"```text\n{self.printed}```"
        else:
            self.assertEqual(step["language"], "sh")
            result = run("bash", "-euo", "pipefail", "-c", step["body"], cwd=self.work, env=env)
            self.assertNotIn("warning: ", result.stderr, step["body"])
            self.printed = result.stdout
        return step[0]

    def follow(self, text: str, env: Mapping[str, str]) -> str:
        """Returns the page, or that part of it, as it should stand."""
        return STEP.sub(lambda step: self.follow_step(step, env), text)

    def expect_page(self, true_page: str, suite: str) -> None:
        if REFRESH:
            self.page.write_text(true_page, "utf-8")
        else:
            self.assertEqual(self.page.read_text("utf-8"), true_page,
                             f"\nTo fix it: MAPC_REFRESH=1 ctest -R {suite}")
