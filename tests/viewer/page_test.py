"""Uses the pages of mapc view in a browser."""

import csv
import json
import random
import shutil

from pages import (BROWSER, FIRST, HOSTILE, ROWS, SCRATCH, SECOND, PageTest, build, locations_of,
                   mapc, write_png)


class Page(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.first = build("first", FIRST)
        build("trial", SECOND, "--draft")
        cls.second = build("second", SECOND)
        cls.retired = sorted(cls.first.keys() - cls.second.keys())
        cls.new = sorted(cls.second.keys() - cls.first.keys())

    def heir_of(self, key):
        return json.loads(mapc("query", "second/map.pack", "--key", key, "--json"))["heir"]

    def expect_true_pixels(self, folder, size, zoom):
        self.view(folder, fragment=f"#at={size[0] / 2},{size[1] / 2},{zoom}&color=locations.png")
        self.browser.press("l")
        self.expect_picture(SCRATCH / folder / "locations.png", size, zoom)

    def test_every_pixel_of_a_ragged_map_with_and_without_its_pack(self):
        dice = random.Random(1)
        ground = [(dice.choice(list(ROWS)), x, y, min(x + dice.randint(1, 14), 120),
                   y + dice.randint(1, 9))
                  for x, y in ((dice.randrange(120), dice.randrange(90)) for _ in range(700))]
        for folder, flags in (("ragged/draft", ["--draft"]), ("ragged", [])):
            build("ragged", ground, *flags, size=(120, 90), ledger="ragged.jsonl", min_pixels=1)
            self.expect_true_pixels(folder, (120, 90), 8)
        (SCRATCH / "ragged/map.pack").unlink()
        self.expect_true_pixels("ragged", (120, 90), 8)

    def test_the_widest_canvas(self):
        wide = build("wide", [("lodz", 0, 0, 60000, 20), ("amid", 65500, 5, 65535, 30)],
                     size=(65535, 40), ledger="wide.jsonl", wrap=False)
        self.view("wide", fragment="#at=65534.5,10.5,20&color=locations.png")
        self.browser.press("l", "Enter")
        self.assertEqual(wide[self.selected()]["name"], "Diyarbakır")
        self.assertEqual("#" + self.color(), wide[self.selected()]["color"])

    def test_hover_tells_key_id_name_and_parents(self):
        place = next(each for each in self.first.values() if each["name"] == "Łódź")
        self.view("first", fragment="#at={}.5,{}.5,8".format(*place["center"]))
        self.browser.point_at(*self.middle())
        for part in (place["key"], f"id {place['id']} ", "Łódź lodz", place["parent"], "realm"):
            self.assertIn(part, self.browser.text("#tip"))
        self.browser.point_at(5, 5)
        self.assertEqual(self.browser.text("#tip"), "")

    def test_the_card_agrees_with_the_hierarchy(self):
        self.view("first")
        for key, place in list(self.first.items())[::4]:
            self.go(f"#location/{key}")
            self.assertIn(f"{place['pixels']:,} px", self.browser.text("#card"))
            lists = self.browser.run("""[...document.querySelectorAll('#card .links')]
                .filter((list) => !/strait/.test(list.previousSibling.textContent))
                .flatMap((list) => [...list.children].map((link) => link.textContent))""")
            self.assertEqual(sorted(lists), place["neighbors"])

    def test_dragging_crosses_the_seam_and_the_wheel_holds_its_point(self):
        self.view("first", fragment="#at=5.5,80.5,10")
        x, y = self.middle()
        self.browser.drag([(x, y), (x + 100, y)])
        self.assertEqual(self.position(), (195, 80, 1000))
        self.assertEqual(self.browser.text("#card"), "")
        self.browser.allow_motion(True)
        self.browser.point_at(x + 200, y - 100)
        self.browser.wheel_at(x + 200, y - 100, -220)
        self.browser.wait_for("position.textContent.endsWith('2000%')")
        self.assertEqual(self.position(), (15, 70, 2000))

    def test_two_fingers_zoom(self):
        self.view("first", fragment="#at=100,50,6")
        x, y = self.middle()
        self.browser.touch([(x - 50, y), (x - 100, y)], [(x + 50, y), (x + 100, y)])
        self.browser.wait_for("position.textContent.endsWith('1200%')")

    def test_a_flight_to_a_place_across_the_seam_frames_it(self):
        self.view("first", fragment="#at=100,20,30")
        self.browser.allow_motion(True)
        self.find("seam")
        self.browser.press("Enter")
        x, y, zoom = self.position()
        self.assertTrue(x < 20 and y in (79, 80) and zoom >= 1000, (x, y, zoom))

    def test_the_keyboard_alone_and_a_link_to_the_result(self):
        self.view("first", fragment="#at=40.5,40.5,6")
        self.browser.press("+", "ArrowRight", "ArrowRight")
        self.browser.press("Shift+ArrowUp")
        self.assertEqual(self.position(), (60, 39, 1200))
        self.browser.press("Enter", "2")
        key = self.selected()
        self.assertEqual(self.first[key]["name"], "Łódź")
        self.browser.wait_for("location.hash.includes('color=province')")
        self.go(self.browser.run("location.hash"))
        self.assertEqual((self.selected(), self.position()), (key, (60, 39, 1200)))
        self.browser.press("u", "u")
        self.assertEqual(self.selected(), "lodz")
        self.browser.press("Escape", "?")
        self.assertEqual(self.browser.text("#card"), "")
        self.assertIn("Keyboard", self.browser.text("#help"))

    def test_links_that_are_bare_or_broken(self):
        self.view("first", fragment="#realm")
        self.assertIn("land region", self.browser.text("#card"))
        self.browser.run("location.hash = '#area/nowhere&at=x,,-1&color=constructor&side=before'")
        self.browser.wait_for("card.textContent.includes('No area has the key nowhere')")
        self.go("#%E0%&at=1e99,1e999,5&changes=continent")
        self.assertEqual(self.position()[:2], (100, 50))

    def test_search(self):
        self.view("first")
        for text, key in (("LODZ", "lodz"), ("diyarbakır", "diyarbakir"), ("Dİyarb", "diyarbakir"),
                          ("ódź", "lodz")):
            self.find(text)
            self.browser.press("Enter")
            self.assertEqual(self.selected(), key)
        key, place = next(iter(self.first.items()))
        for text in (key, f"#{place['id']}", "{}, {}".format(*place["center"])):
            self.assertIn(key, self.find(text))
            self.browser.press("Escape")
        self.assertIn("No place matches", self.find("atlantis"))

    def test_a_former_key_leads_to_its_heir(self):
        key = next(key for key in self.retired if self.heir_of(key))
        self.view("second")
        self.assertIn(f"retired, heir {self.heir_of(key)}", self.find(key))
        self.browser.click("#result-0")
        self.assertEqual(self.selected(), self.heir_of(key))
        self.go(f"#{key}")
        self.assertIn(f"{key} is retired", self.browser.text("#card"))
        self.go("#area/isle")
        self.assertIn("dormant", self.browser.text("#card"))

    def test_colors_by_level_and_kind(self):
        self.view("first", fragment="#at=70,25,6&color=area")
        self.browser.press("l")
        spots = [(-180, 0), (180, 0), (0, -90)]
        self.assertEqual(len({self.color(*spot) for spot in spots}), 3)
        self.go("#at=70,25,6&color=kind")
        self.browser.press("l")
        west, east, sea = (self.color(*spot) for spot in spots)
        self.assertTrue(west == east != sea, (west, east, sea))
        self.assertLess(int(self.color()[2:4], 16), int(west[2:4], 16) - 60, "no border")

    def test_terrain_elevation_and_straits(self):
        write_png("terrain.png", (200, 100), [("ffffff", 70, 0, 200, 100)], "000000")
        with open(SCRATCH / "terrain.csv", "w", newline="") as legend:
            csv.writer(legend).writerows([("color", "terrain"), ("#000000", "forest"),
                                          ("#ffffff", HOSTILE[1])])
        build("lush", FIRST, ledger="lush.jsonl", straits={"reach": 4},
              terrain={"image": "terrain.png", "legend": "terrain.csv"},
              elevation={"image": "terrain.png", "step": 10})
        self.view("lush", fragment="#at=70,25,6&color=terrain")
        self.browser.press("l")
        self.assertEqual(self.color(-180), "87b673")
        self.assertNotEqual(self.color(180), "87b673")
        self.assertIn(HOSTILE[1], self.browser.text("#legend"))
        lush = locations_of("lush")
        key = next(key for key in lush if lush[key]["name"] == "Isle" and json.loads(
            mapc("query", "lush/map.pack", "--key", key, "--json"))["straits"])
        self.go(f"#{key}")
        for part in (HOSTILE[1], "2,550 m", "Port on", "ACROSS A STRAIT", "diyarbakir_"):
            self.assertIn(part, self.browser.text("#card"))
        has_strait = """new Uint32Array(map.getContext('2d')
            .getImageData(0, 0, map.width, map.height).data.buffer).includes(0xff6b24a3)"""
        self.assertFalse(self.browser.run(has_strait))
        self.browser.press("s")
        self.assertTrue(self.browser.run(has_strait))

    def test_links_by_hand_are_on_the_card(self):
        places = build("linked", FIRST, ledger="linked.jsonl", edits="linked.txt")
        key, place = next((key, place) for key, place in places.items()
                          if place["links"].count("land") >= 2)
        closed, river, *_ = (other for other, link in zip(place["neighbors"], place["links"])
                             if link == "land")
        far = next(other for other in places if places[other]["name"] == "Seam")
        (SCRATCH / "linked.txt").write_text(
            f"link {key} {closed} closed\nlink {key} {river} river\nlink {key} {far} bridge\n")
        build("linked", FIRST, ledger="linked.jsonl", edits="linked.txt")
        self.view("linked", fragment=f"#location/{key}")
        for title, other in [("CLOSED", closed), ("ACROSS A RIVER", river), ("BY A BRIDGE", far)]:
            self.assertRegex(self.browser.text("#card"), rf"{title}[^a-z]*{other}")

    def test_hostile_names_stay_text(self):
        folder = "<b>&amp;{{script}}"
        shutil.copytree(SCRATCH / "first", SCRATCH / folder)
        self.view(folder, "second")
        self.assertEqual(self.browser.text("#title"), folder)
        self.assertIn(folder, self.browser.text("#notices"))
        for i, name in enumerate(HOSTILE):
            self.find(name)
            self.assertIn(name, self.browser.characters("#results"))
            self.browser.press("Enter")
            self.assertEqual(self.browser.characters("#card h2"), name)
            self.go(f"#at={50 + 25 * i},85,10")
            self.browser.point_at(*self.middle())
            self.assertIn(name, self.browser.characters("#tip"))
            self.assertIn(HOSTILE[0], self.browser.text("#tip"))
            self.assertFalse(self.browser.run("window.ran || document.querySelector('img, b')"))

    def test_the_policy_lets_nothing_else_load(self):
        self.view("first")
        # Firefox lets a page from disk show the pictures beside it, whatever its policy.
        on_disk = [] if BROWSER == "firefox" else ["'areas.png'"]
        for source in ["URL.createObjectURL(new Blob())", *on_disk]:
            refused = self.browser.run(f"""new Promise((resolve) => {{
                addEventListener('securitypolicyviolation', (e) => resolve(e.violatedDirective));
                Object.assign(new Image(), {{src: {source}, onload: () => resolve('loaded')}});
                }})""")
            self.assertEqual(refused, "img-src")
        self.browser.navigate("about:blank")
        self.assertTrue(self.browser.faults)
        while self.browser.faults:
            self.assertRegex(self.browser.faults.pop(), "Content.Security.Policy")
        self.browser.requests.clear()

    def test_the_change_is_listed_and_flown_to(self):
        self.view("second", "first")
        self.assertEqual(self.browser.text("#notices"), "")
        self.assertTrue(self.new and self.retired)
        self.assertEqual(self.listed("new"), self.new)
        resized = {key for key in self.first.keys() & self.second.keys()
                   if self.first[key]["pixels"] != self.second[key]["pixels"]}
        reshaped = set(self.listed("reshaped"))
        self.assertTrue(resized and resized <= reshaped)
        self.assertFalse({key for key in reshaped if self.first[key]["name"] in HOSTILE})
        self.assertEqual(self.listed("retired"), self.retired)
        for key in self.retired:
            self.browser.press("j")
            self.assertEqual(self.selected(), key)
            heir = self.heir_of(key)
            self.assertIn(f"heir {heir}" if heir else "no heir",
                          " ".join(self.browser.text("#card").split()))
        key = next(key for key in self.retired if self.heir_of(key))
        self.go(f"#{key}&side=before")
        self.browser.click("#card .verdict .link")
        self.assertEqual(self.selected(), self.heir_of(key))
        self.assertEqual(self.browser.text("#sides [aria-pressed=true]"), "After")
        self.go("#changes=area")
        self.assertEqual(self.listed("retired"), ["isle"])
        self.browser.click("#change-list .row")
        self.assertIn("Dormant", self.browser.text("#card"))
        self.go("#area/diyarbakir")
        self.assertIn("−385 of 1,825 px", self.browser.text("#card"))

    def test_flipping_shows_each_side(self):
        self.view("second", "first", "#at=114.5,32.5,12")
        self.browser.press("l")
        self.assertEqual(self.color(), "efb63f")
        self.browser.click("#before")
        self.assertEqual(self.color(), "ee7358")
        self.browser.click_at(*self.middle())
        self.assertEqual(self.first[self.selected()]["name"], "Isle")
        self.browser.press("b")
        self.assertIn("outline before", self.browser.text("#legend"))

    def test_a_draft_against_its_build(self):
        self.view("trial/draft", "first")
        self.assertEqual(self.browser.text("#notices"), "")
        self.assertIn("draft", self.browser.text("body"))
        self.assertEqual(self.listed("retired"), self.retired)

    def test_a_folder_without_a_pack_against_a_build(self):
        shutil.copytree(SCRATCH / "trial/draft", SCRATCH / "packless",
                        ignore=shutil.ignore_patterns("map.pack"))
        self.view("packless", "first")
        self.assertIn("heirs and origins are not known", self.browser.text("#notices"))
        self.assertEqual(self.listed("retired"), self.retired)

    def test_a_doubled_canvas_keeps_the_view_in_place(self):
        build("small", FIRST, ledger="grown.jsonl")
        build("grown", [(row, *(2 * side for side in box)) for row, *box in FIRST],
              size=(400, 200), ledger="grown.jsonl", canvas={"scale": 2})
        self.view("grown", "small", "#at=101,81,4")
        self.assertIn("from 200 x 100 to 400 x 200", self.browser.text("#notices"))
        self.assertEqual(self.listed("reshaped"), [])
        self.browser.press("b")
        x, y, zoom = self.position()
        self.assertTrue(abs(x - 50) <= 1 and abs(y - 40) <= 1 and abs(zoom - 800) < 20)

    def test_a_dense_narrow_screen(self):
        self.browser.resize(400, 800, density=2)
        self.view("first", fragment="#at=50,40,8")
        self.assertEqual(self.browser.run("[map.width, document.body.scrollWidth]"), [800, 400])
        self.browser.click_at(*self.middle())
        self.assertEqual(self.first[self.selected()]["name"], "Łódź")
