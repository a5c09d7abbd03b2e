"""Uses the page of the world, in one browser."""

import json

from needs import world_folder
from pages import PageTest, locations_of, mapc


class World(PageTest):
    def test_the_standard_edit_of_the_world(self):
        world = world_folder()
        for name in ("painted", "smoothed"):
            mapc("build", world / f"{name}.json", "--out", name, "--ledger", "world.jsonl")
        old, new = locations_of("painted").keys(), locations_of("smoothed").keys()
        self.view("smoothed", "painted")
        self.assertEqual(self.browser.text("#tab-new strong"), f"{len(new - old):,}")
        self.assertEqual(self.browser.text("#tab-retired strong"), f"{len(old - new):,}")
        self.browser.press("k")
        self.assertEqual(self.selected(), max(old - new))
        diff = json.loads(mapc("diff", "painted", "smoothed", "--json"))
        for tab, fields in (("links", ["neighbors", "links"]), ("straits", ["straits"]),
                            ("ports", ["ports"])):
            count = sum(len(found) for field in fields for found in diff[field].values())
            self.assertEqual(self.browser.text(f"#tab-{tab} strong"), f"{count:,}")
