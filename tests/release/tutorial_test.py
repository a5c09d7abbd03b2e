"""Follows docs/tutorial.md."""
from product import ROOT, run
from walkthrough import Walkthrough


class Tutorial(Walkthrough):
    page = ROOT / "docs" / "tutorial.md"

    def test_the_page_is_true(self):
        true_page = self.follow(self.page.read_text("utf-8"))
        self.assertIn("painted over; heir ", true_page)
        self.assertEqual(run("git", "status", "--short", cwd=self.work, env=self.env).stdout, "")
        self.expect_page(true_page, "release_tutorial")
