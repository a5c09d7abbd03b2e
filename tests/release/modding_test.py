"""Follows docs/modding.md, and checks what it leaves in the mod."""
import os
import shutil

from product import MAPC, ROOT
from walkthrough import Walkthrough
from workshop import Image

ISLAND = 700, 60, 708, 66  # in the Black Sea


class Modding(Walkthrough):
    page = ROOT / "docs" / "modding.md"

    def test_the_page_is_true(self):
        shutil.copytree(ROOT / "testdata" / "anatolia", self.work / "anatolia",
                        ignore=shutil.ignore_patterns("build"))
        env = {"PATH": f"{MAPC.parent}{os.pathsep}{os.environ['PATH']}"}
        before, words, after = self.page.read_text("utf-8").partition("For an island, paint")
        true_page = self.follow(before, env) + words
        with Image.open(self.work / "painted.png") as picture:
            picture.paste((250, 0, 250), ISLAND)
            picture.save(self.work / "painted.png")
        self.expect_page(true_page + self.follow(after, env), "release_modding")
        titles = (self.work / "my_mod/common/landed_titles/00_mapc_titles.txt").read_text("utf-8")
        self.assertEqual([f"b_{key} = {{" in titles for key in ("meydan", "adacik", "nisenya")],
                         [True, True, False])
