"""The card, the address, the search, phones, and colors by data."""

import json
import random
from urllib.parse import quote

from board import BOXES, SIZE, WHOLE, ZOOM, BoardTest, center, write_table
from pages import FIRST, HOSTILE, SCRATCH, SECOND, PageTest, build

ODD_COLUMN = "a&b=c/d +%#"
COLUMNS = {"people": {"type": "integer", "carry": "copy"}, "kind": {"type": "text"},
           ODD_COLUMN: {"type": "boolean"}}
DATA = [{"csv": "locations.csv", "columns": COLUMNS},
        {"csv": "areas.csv", "level": "area",
         "columns": {"people": {"type": "decimal", "carry": "copy"}}}]
NO_VALUE = "dcdad6"
PHONES = [(390, 844), (844, 390), (360, 640), (667, 375)]


def records_of(folder, level):
    hierarchy = json.loads((SCRATCH / folder / "hierarchy.json").read_bytes())
    return {record["key"]: record for record in hierarchy[f"{level}s"]}


class Card(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.places = build("first", FIRST, locations={"land": 40, "sea": 6})
        land = [key for key, place in cls.places.items() if place["kind"] == "land"]
        cls.lodz = [key for key in land if cls.places[key]["name"] == "Łódź"]
        others = [key for key in land if key not in cls.lodz]
        # One giant among dwarfs, more kinds than a legend holds, and a place with no row.
        cls.rows = [(key, 10 ** 9 if i == 0 else i, HOSTILE[1] if i < 3 else f"kind {i}", i % 2)
                    for i, key in enumerate(cls.lodz[:-1] + others)]
        write_table(SCRATCH / "areas.csv", ("key", "people"), ("lodz", -1.5), ("seam", 2.25))
        write_table(SCRATCH / "locations.csv", ("key", *COLUMNS), *cls.rows)
        build("first", FIRST, locations={"land": 40, "sea": 6}, data=DATA)
        write_table(SCRATCH / "locations.csv", ("key", *COLUMNS), *cls.rows[:len(cls.lodz) - 1])
        build("second", SECOND, locations={"land": 40, "sea": 6}, data=DATA)

    def path(self):
        return self.browser.run("location.hash.slice(1).split('&')[0]")

    def focused(self):
        """The text of the focused control, which must be in the card."""
        self.assertTrue(self.browser.run("card.contains(document.activeElement)"))
        return self.browser.run("document.activeElement.textContent")

    def box(self, selector):
        return self.browser.run(f"""{{
            const {{left, top, right, bottom}} =
                document.querySelector({json.dumps(selector)}).getBoundingClientRect();
            [left, top, right, bottom] }}""")

    def found(self, text):
        self.find(text)
        paths = self.browser.run(
            "[...results.querySelectorAll('[role=option]')].map((row) => row.dataset.path)")
        self.browser.press("Escape")
        return paths

    def colors_of(self, keys):
        """At their centers, on a page that is at 100,50,4 and has no labels."""
        centers = [self.places[key]["center"] for key in keys]
        return [self.color(4 * (x - 100) + 2, 4 * (y - 50) + 2) for x, y in centers]

    def color_by(self, coloring):
        self.browser.run(f"location.hash = {json.dumps(f'#at=100,50,4&color={quote(coloring)}')}")
        self.browser.settle()
        self.assertEqual(self.browser.run("color.value"), coloring)

    def test_a_key_and_a_link_are_copied(self):
        self.view("first", fragment="?from=mail#area/lodz&color=kind")
        self.browser.click("#copy-key")
        self.browser.wait_for("toast.textContent === 'Copied lodz'")
        self.assertEqual(self.browser.clipboard(), "lodz")
        self.browser.press("u", "Shift+Y")
        link = self.browser.clipboard()
        self.assertRegex(link, r"^file:.*/page.html\?from=mail#region/realm&at=.*&color=kind$")
        self.browser.press("Control+c")
        self.assertEqual(self.browser.clipboard(), "realm")
        self.browser.open(link)
        self.assertEqual(self.selected(), "realm")
        self.browser.run("Object.defineProperty(navigator, 'clipboard', {}) && 0")  # as by HTTP
        self.browser.press("u", "y")
        self.assertEqual(self.browser.clipboard(), self.selected())

    def test_a_copied_link_holds_no_token_and_the_search_takes_it(self):
        self.view("first", fragment="?token=secret#area/lodz")
        self.browser.click("#copy-link")
        link = self.browser.clipboard()
        self.assertRegex(link, r"^#area/lodz&at=[\d.,]+$")
        self.browser.press("u")
        self.find(link)
        self.browser.press("Enter")
        self.assertEqual(self.selected(), "lodz")
        self.assertEqual(self.browser.run("location.search"), "?token=secret")

    def test_back_and_forward_go_by_places(self):
        self.view("first", fragment="#at=50.2,40.2,8")
        self.browser.press("Enter")
        first = self.selected()
        self.assertEqual(self.path(), f"location/{first}")
        self.browser.press("ArrowRight", "+", "ArrowRight", "c", "Escape", "u")
        self.browser.press("ArrowRight", "ArrowRight", "Enter")
        second, there = self.selected(), self.position()
        self.browser.press("u", "u")
        self.assertEqual(self.path(), "area/diyarbakir")
        self.browser.travel(-2)
        self.assertEqual((self.selected(), self.position()), (second, there))
        self.browser.back()
        self.assertEqual((self.selected(), self.position()), (first, (72, 40, 1600)))
        self.browser.back()
        self.assertEqual((self.browser.text("#card"), self.position()), ("", (50, 40, 800)))
        self.browser.travel(3)
        self.browser.forward()
        self.assertEqual(self.selected(), "diyarbakir")

    def test_a_storm_of_selections_stays_within_the_browsers_limits(self):
        self.view("first", fragment=f"#{self.lodz[0]}")
        writes = self.browser.run("""(async () => {
            let writes = 0;
            for (const name of ['pushState', 'replaceState']) {
                const write = history[name].bind(history);
                history[name] = (...words) => { writes++; write(...words); };
            }
            for (let i = 0; i < 250; i++) await card.querySelector('.links button').click();
            [...card.querySelectorAll('dd button')].at(-1).click();
            return writes; })()""")
        self.assertTrue(30 < writes < 100, writes)
        self.browser.wait_for(f"location.hash.includes('/{self.selected()}&')")

    def test_each_level_lists_its_neighbors(self):
        self.view("first")
        holder = {key: key for key in self.places}
        records = self.places
        for level in ("province", "area", "region"):
            holder = {key: records[held]["parent"] for key, held in holder.items()}
            records = records_of("first", level)
            for key in list(records)[:4]:
                self.browser.run(f"location.hash = '#{level}/{key}'")
                self.browser.settle()
                listed = self.browser.run(f"""[...card.querySelectorAll(
                    '.links [data-path^="{level}/"]')].map((link) => link.textContent)""")
                touching = {holder[other] for own, place in self.places.items()
                            if holder[own] == key for other in place["neighbors"]}
                self.assertEqual(sorted(listed), sorted(touching - {key}))

    def test_a_location_has_its_neighbors_across_the_seam(self):
        self.view("first")
        for key in (key for key, place in self.places.items() if place["name"] == "Seam"):
            self.go(f"#location/{key}&color=kind")
            listed = self.browser.run(
                "[...card.querySelectorAll('.links [data-path]')].map((link) => link.textContent)")
            self.assertCountEqual(listed, self.places[key]["neighbors"])

    def test_the_focus_stays_in_the_card_that_keys_walk(self):
        start = self.lodz[0]
        self.view("second", "first", f"#{start}")
        self.browser.press("a")
        first = self.focused()
        self.browser.press("ArrowRight")
        second = self.focused()
        self.assertLessEqual({first, second}, set(self.places[start]["neighbors"]))
        self.browser.press("l", "b", "c", "b")
        self.assertEqual(self.focused(), second)
        self.browser.press("Home")
        self.assertEqual(self.focused(), first)
        self.browser.press("Tab", "Enter")
        self.assertEqual((self.selected(), self.focused()), (second, start))
        self.browser.press("u")
        self.assertEqual(self.focused(), second)
        dice = random.Random(1)
        for key in dice.choices(["ArrowUp", "ArrowDown", "ArrowLeft", "End", "Enter", "b"], k=12):
            if key != "Enter" or self.focused() != "×":
                self.browser.press(key)
            self.focused()
        self.browser.press("Escape")
        self.assertEqual(self.browser.run("document.activeElement.id"), "map")

    def test_search_by_level_id_and_color(self):
        self.view("second", "first")
        self.assertEqual(self.found("Area/lodz"), ["area/lodz"])
        self.assertEqual(self.found("region/lodz"), [])
        retired = min(self.places.keys() - records_of("second", "location").keys())
        for key in (self.lodz[0], retired):
            number, color = self.places[key]["id"], self.places[key]["color"]
            self.assertIn(f"location/{key}", self.found(str(number))[:6])
            self.assertEqual(self.found(f"location/#{number}"), [f"location/{key}"])
            self.assertEqual(self.found(color), [f"location/{key}"])
        red, green, blue = bytes.fromhex(color[1:])
        for text in (color[1:].upper(), f"{color[1:]}ff", f"{red},{green},{blue}",
                     f"rgb({red}, {green}, {blue})"):
            self.assertEqual(self.found(text), [f"location/{key}"], text)
        self.assertEqual(self.found(f"{red - 1},{green + 256},{blue}"), [])

    def test_on_a_phone_a_card_opens_at_its_title_beside_its_place(self):
        self.view("first")
        for width, height in PHONES:
            self.browser.resize(width, height)
            self.go("#at=50,40,8")
            self.browser.touch([(width / 2 + 150, height / 2 + 130)])
            x, y = self.places[self.selected()]["center"]
            self.browser.press("l")  # so that the address is written at once
            left, top, right, bottom = self.box("#map")
            at = self.on_screen(x, y)
            self.assertTrue(left < at[0] < right and top < at[1] < bottom, (width, at))
            card = self.box("#card")
            self.assertTrue(card[0] >= right or card[1] >= bottom, (width, card))
            self.assertGreaterEqual(min(card[2] - card[0], card[3] - card[1]), 300)
            self.browser.click("#card > :last-child .link")
            self.assertEqual(self.browser.run("[card.scrollTop, document.body.scrollWidth]"),
                             [0, width])
            self.assertEqual(self.browser.run("""[...document.querySelectorAll('button, select')]
                .filter((each) => each.checkVisibility() && each.offsetHeight < 36)
                .map((each) => each.textContent)"""), [])

    def test_a_flight_leaves_room_for_the_card_that_will_dock(self):
        self.browser.resize(780, 480)
        self.view("first", fragment="#area/lodz")
        view = self.browser.run("location.hash")
        self.browser.run("location.hash = '#area/lodz'")  # now that the card is open
        self.browser.settle()
        self.assertEqual(self.browser.run("location.hash"), view)

    def test_on_a_phone_the_lists_are_in_a_drawer(self):
        self.browser.resize(667, 375)
        self.view("second", "first")
        self.assertEqual(self.browser.text("#sidebar"), "")
        self.browser.click("#drawer")
        self.browser.click("#sidebar .row")
        self.assertEqual(self.browser.text("#sidebar"), "")
        self.assertTrue(self.selected())
        self.find("area/seam")
        self.browser.press("Enter")
        self.assertEqual((self.selected(), self.browser.text("#sidebar")), ("seam", ""))

    def test_colors_by_data(self):
        self.view("first")
        self.browser.press("l")
        keys = [row[0] for row in self.rows[:len(self.lodz) - 1]]
        self.color_by("data/location/people")
        giant, *dwarfs, bare = self.colors_of(self.lodz)
        greens = [color[2:4] for color in (*dwarfs, giant)]
        self.assertEqual(greens, sorted(set(greens), reverse=True))
        self.assertEqual(bare, NO_VALUE)
        self.assertRegex(self.browser.text("#legend"), r"(?s)^1\s.*1B\s+no value$")
        self.color_by("data/location/kind")
        colors = self.colors_of(keys)
        self.assertEqual((len(set(colors[:3])), len(set(colors))), (1, len(keys) - 2))
        self.assertIn(HOSTILE[1], self.browser.text("#legend"))
        self.assertIn(f"and {len(self.rows) - 2 - 12} more", self.browser.text("#legend"))
        self.color_by(f"data/location/{ODD_COLUMN}")
        self.browser.reload()
        self.browser.press("l")
        self.assertEqual(self.colors_of(keys[:3]), ["f6d9a8", "55b98b", "f6d9a8"])
        self.color_by("data/area/people")
        self.assertEqual(set(self.colors_of(self.lodz)), {"fff7c4"})
        self.color_by("kind")
        self.assertIn("impassable", self.browser.text("#legend"))

    def test_values_are_on_the_card_and_in_the_tip(self):
        x, y = self.places[self.lodz[0]]["center"]
        self.view("first", fragment=f"#{self.lodz[0]}&at={x}.5,{y}.5,8")
        self.browser.point_at(*self.middle())
        for selector in ("#card .data", "#tip .data"):
            for part in (r"people\s+1000000000", r"%#\s+false", r"people\s+-1.50? · area", "<img"):
                self.assertRegex(self.browser.text(selector), part)
        self.browser.click("#card .data dt:last-of-type button")
        self.assertEqual(self.browser.run("color.value"), "data/area/people")

    def test_a_value_and_a_place_have_one_color_before_and_after(self):
        self.view("second", "first")
        self.browser.press("l")
        for coloring in ("data/location/people", "data/location/kind", "location", "area"):
            self.color_by(coloring)
            after = self.colors_of(self.lodz)
            self.browser.press("b")
            self.assertEqual(self.colors_of(self.lodz), after, coloring)


class Drafts(BoardTest):
    """What must outlast a new draft. The strokes come from the shell, so the page is left alone."""

    def add_strokes(self, *lines):
        count = len(self.strokes()) + len(lines)
        with open(self.folder / "edits.txt", "a") as edits:
            edits.write("".join(f"{line}\n" for line in lines))
        self.wait_for_strokes(count)

    def colors(self, coloring, keys):
        self.browser.run(f"location.hash = '{WHOLE}&color={coloring}'")
        self.browser.settle()
        return [self.color(ZOOM * (x - SIZE[0] // 2), ZOOM * (y - SIZE[1] // 2))
                for x, y in map(center, keys)]

    def test_the_focus_the_steps_and_the_search_follow_a_draft(self):
        self.serve()
        self.find("b2")
        self.browser.press("Enter", "a", "ArrowRight")
        state = "[document.activeElement.textContent, history.length, card.scrollTop]"
        before = self.browser.run(state)
        self.add_strokes("rekey location/b2 middle", "join a2 a1")
        self.assertEqual((before[0], self.browser.run(state)), ("b1", before))
        self.assertRegex(self.browser.run("location.href"), r"\?token=\w+#location/middle&")
        self.assertIn("No place matches", self.find("troy"))
        self.add_strokes("rename f3 Troy")
        self.browser.wait_for("results.textContent.includes('f3')")

    def test_places_and_values_keep_their_colors(self):
        self.serve()
        self.browser.press("l")
        kept = [key for key in BOXES if key[0] in "cde"]
        colorings = ["location", "province", "data/location/people", "data/location/culture"]
        before = [self.colors(coloring, kept) for coloring in colorings]
        self.add_strokes("join a1 a2", "split b2 --key aaa", "join f1 f2", "set people 99999 f3",
                         "set culture armenian a2 a3 b1")
        self.assertEqual([self.colors(coloring, kept) for coloring in colorings], before)
        self.colors("data/location/people", [])
        self.assertIn("≥ 1,900", self.browser.text("#legend"))
        self.browser.click("#legend button")
        self.assertRegex(self.browser.text("#legend"), r"^[^≥]*100K\s+no value")

    def test_the_keys_of_many_places_are_copied(self):
        self.serve()
        self.select("a1", "b2")
        self.browser.press("y")
        self.assertEqual(self.browser.clipboard(), "a1 b2")
