"""Follows docs/game.md with an installed mapc."""
import json
import os
import re

from product import MAPC, ROOT, run
from walkthrough import Walkthrough


class Game(Walkthrough):
    page = ROOT / "docs" / "game.md"

    def test_the_page_is_true(self):
        prefix = self.install()
        self.env |= {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
                     "PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))),
                     "examples": str(next(prefix.rglob("examples")))}
        self.assertTrue(os.path.isfile(f"{self.env['examples']}/island/island.png"))
        parts = re.split(r"(?m)^(?=## )", self.page.read_text("utf-8"))
        true_page = "".join(part if part.startswith("## Install") else self.follow(part)
                            for part in parts)
        heir = json.loads(run(MAPC, "query", "build/map.pack", "--key", "nisenya", "--json",
                              cwd=self.work).stdout)["heir"]
        self.assertIn(f"The army in nisenya now stands in {heir}.", true_page)
        self.assertEqual(re.findall(r"(\d+) people in all", true_page), ["720000"] * 2)
        self.expect_page(true_page, "release_game")
