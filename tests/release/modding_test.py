"""Follows docs/modding.md, and checks what it leaves in the mod."""
from product import ROOT
from walkthrough import Walkthrough
from workshop import Image

ISLAND = 700, 60, 708, 66  # in the Black Sea


class Modding(Walkthrough):
    page = ROOT / "docs" / "modding.md"

    def test_the_page_is_true(self):
        before, words, after = self.page.read_text("utf-8").partition("Save the picture")
        true_page = self.follow(before) + words
        with Image.open(self.work / "painted.png") as picture:
            picture.paste((250, 0, 250), ISLAND)
            picture.save(self.work / "painted.png")
        self.expect_page(true_page + self.follow(after), "release_modding")
        titles = (self.work / "my_mod/common/landed_titles/00_mapc_titles.txt").read_text("utf-8")
        self.assertEqual([f"b_{key} = {{" in titles for key in ("meydan", "adacik", "nisenya")],
                         [True, True, False])
