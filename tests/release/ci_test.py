"""Follows docs/ci.md. The suite `check` runs the lines of its workflow."""
from product import ROOT
from walkthrough import Walkthrough


class Gates(Walkthrough):
    page = ROOT / "docs" / "ci.md"

    def test_the_page_is_true(self):
        self.expect_page(self.follow(self.page.read_text("utf-8")), "release_ci")
        self.assertEqual((self.work / "game/events/war.txt").read_text("utf-8"), "goal = kirihir\n")
