"""Reviews builds in the page, and checks what it lists against mapc diff and hierarchy.json."""

import json
import random
import re
import shutil
from collections import Counter

from board import BOXES, BoardTest
from pages import FIRST, HOSTILE, ROWS, SCRATCH, SECOND, build, mapc

# Three specks, each far smaller than the land around it.
SPECKED = FIRST[:2] + [(f"bad{i}", 40 + 25 * i, 38, 42 + 25 * i, 40) for i in range(3)]
ALL_ROWS = """(async () => {
    const list = document.getElementById('change-list');
    const rows = new Map();
    for (let top = 0; top < list.scrollHeight; top += 1000) {
        list.scrollTop = top;
        await new Promise(requestAnimationFrame);
        for (const row of list.querySelectorAll('.row')) rows.set(row.id, row.title.split('\\n'));
    }
    return [...rows.values()].map(([keys, , detail]) => [keys, detail]); })()"""


def edited(name, ground, lines, ledger, **fields):
    """Builds with these lines added to the ledger's edits file."""
    with open(SCRATCH / f"{ledger}.txt", "a", encoding="utf-8") as edits:
        edits.writelines(f"{line}\n" for line in lines)
    return build(name, ground, ledger=f"{ledger}.jsonl", edits=f"{ledger}.txt", **fields)


def hierarchy(folder):
    return json.loads((SCRATCH / folder / "hierarchy.json").read_bytes())


def warnings_of(folder):
    return {(each.get("location") or each["area"], each["warning"])
            for each in hierarchy(folder)["warnings"]}


def area_of(folder):
    """The key of each location's area."""
    areas = {each["key"]: each["parent"] for each in hierarchy(folder)["provinces"]}
    return {each["key"]: areas[each["parent"]] for each in hierarchy(folder)["locations"]}


def named(places, name):
    return [key for key, place in places.items() if place["name"] == name]


def walls_around(place):
    return [f"link {place['key']} {other} closed" for other in place["neighbors"]]


def random_edits(dice, places):
    """One edit of each sort, each to other locations."""
    land = [key for key, place in places.items() if place["kind"] == "land"]
    keys = iter(dice.sample(land, len(land)))
    return [f"kind {next(keys)} impassable", f"link {next(keys)} {next(keys)} bridge",
            f"link {next(keys)} {next(keys)} strait", *walls_around(places[next(keys)]),
            f"move {next(keys)} {places[next(keys)]['parent']}",
            f"rekey location/{next(keys)} a_new_key"]


class Review(BoardTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.specked = edited("specked", SPECKED, [], "specked")
        cls.specks = [named(cls.specked, name)[0] for name in HOSTILE[:3]]
        cls.walled = cls.specked[named(cls.specked, "Łódź")[0]]
        edited("walled", SPECKED, walls_around(cls.walled), "specked")
        cls.shores = build("shores", FIRST, ledger="shores.jsonl", straits={"reach": 6})

    def rows(self, topic=None):
        """The keys and the detail of each row."""
        if topic:
            self.browser.click(f"#tab-{topic}")
        return [tuple(row) for row in self.browser.run(ALL_ROWS)]

    def keys(self, topic=None):
        return [keys for keys, _ in self.rows(topic)]

    def choose(self, select, value):
        self.browser.run(f"""{{ const select = document.getElementById('{select}');
            select.value = {json.dumps(value)}; select.dispatchEvent(new Event('change')); }}""")
        self.browser.settle()

    def level(self):
        return self.browser.run("document.querySelector('#change-level :checked').text")

    def current(self):
        return self.browser.text("#change-list [aria-selected] code")

    def expect_movement_as_diff_has_it(self, diff):
        def pairs(*lists):
            return sorted(" ".join(sorted(each["keys"] if "keys" in each else each))
                          for found in lists for each in found)

        def of_today(keys):
            return " ".join(sorted(rekeys.get(key, key) for key in keys.split()))

        rekeys = {each["key"]: each["heir"] for each in diff["retired"]
                  if each.get("heir") == "a_new_key" and each["level"] == "location"}
        neighbors, straits, ports = diff["neighbors"], diff["straits"], diff["ports"]
        for topic, lists in (("links", [*neighbors.values(), diff["links"]["changed"]]),
                             ("straits", straits.values())):
            self.assertCountEqual(map(of_today, self.keys(topic)), map(of_today, pairs(*lists)))
        told = Counter(detail.split()[0] for _, detail in self.rows("ports"))
        self.assertEqual(told, Counter(gained=len(ports["gained"]), lost=len(ports["lost"]),
                                       moved=len(ports["changed"])))

    def test_random_changes_agree_with_diff(self):
        fields = {"size": (120, 90), "locations": {"land": 60, "sea": 12}, "straits": {"reach": 5}}
        for seed in range(2):
            with self.subTest(seed=seed):
                dice = random.Random(seed)
                ground = [(dice.choice(["sea", *list(ROWS)[:4]]), x, y, x + dice.randint(4, 20),
                           y + dice.randint(4, 15))
                          for x, y in ((dice.randrange(100), dice.randrange(75))
                                       for _ in range(70))]
                old, new = f"old{seed}", f"new{seed}"
                edited(old, ground[:60], [], old, **fields)
                places = edited(new, ground, [], old, **fields)
                edited(new, ground, random_edits(dice, places), old, **fields)
                diff = json.loads(mapc("diff", old, new, "--json"))
                self.assertTrue(diff["neighbors"]["lost"] and diff["straits"]["gained"])
                self.view(new, old)
                self.expect_movement_as_diff_has_it(diff)
                for topic in ("reshaped", "new"):
                    self.assertCountEqual(self.keys(topic), [
                        each["key"] for each in diff[topic] if each["level"] == "location"])
                self.assertCountEqual(
                    [key for key, detail in self.rows("amended") if "parent " in detail],
                    [each["key"] for each in diff["reparented"] if each["level"] == "location"])

    def test_a_build_that_lost_all_its_straits(self):
        build("apart", FIRST, ledger="shores.jsonl", straits={"reach": 0})
        straits = hierarchy("shores")["straits"]
        self.assertTrue(straits and not hierarchy("apart")["straits"])
        self.view("apart", "shores")
        ends = {strait[end] for strait in straits for end in ("from", "to")}
        self.assertEqual(self.level(), f"Locations: {len(ends)} changed")
        self.assertEqual(self.rows(), [(f"{each['from']} {each['to']}", "closed strait → none")
                                       for each in straits])
        self.browser.press("k")
        last = straits[-1]
        self.assertEqual(self.selected(), last["from"])
        self.assertIn(f"Strait closed: to {last['to']}", self.browser.characters("#card"))
        x, y = ((start + end + 1) / 2 for start, end in zip(last["start"], last["end"]))
        self.go(f"#at={x},{y},20")
        self.assertEqual(self.color(), "ca614a")
        self.browser.click_at(*self.middle())
        self.assertIn(last["to"][-8:], self.browser.text("#change-list [aria-selected]"))

    def test_what_a_ledger_cannot_tell_is_no_change(self):
        for pair in (("shores", "shores.jsonl"), ("shores.jsonl", "shores")):
            self.view(*pair)
            self.assertEqual(self.level(), "Locations: 0 changed")
            self.assertEqual(self.rows("straits"), [])
            self.assertIn("does not tell its straits", self.browser.text("#change-list"))

    def test_the_warnings_of_one_build(self):
        self.view("walled")
        self.browser.press("w")
        self.assertCountEqual(self.rows(), warnings_of("walled"))
        self.choose("about", "outsized-location")
        self.assertCountEqual(self.keys(), self.specks)
        self.assertIn("20 times", self.browser.text("#list-note"))
        self.browser.wait_for("location.hash.includes('list=warnings&about=outsized-location')")
        self.browser.press("j")
        self.assertIn("outsized-location", self.browser.text("#card .warning"))
        self.assertIn("join a small one", self.browser.text("#card .warning"))
        self.go("#area/lodz")
        self.browser.click("#count-warnings-unreachable-land")
        self.assertEqual(self.keys(), [self.walled["key"]])
        self.go("#at={}.5,{}.5,5&list=warnings".format(*self.specked[self.specks[0]]["center"]))
        self.assertEqual(self.color(), "ffb81f")
        self.browser.click_at(*self.middle())
        self.assertEqual(self.selected(), self.specks[0])
        self.assertIn("outsized-location", self.browser.text("#change-list [aria-selected]"))

    def test_which_warnings_a_change_added(self):
        rekeyed, joined, _ = self.specks
        edited("mended", SPECKED, [f"rekey location/{rekeyed} dot",
                                   f"join location/{joined} {self.specked[joined]['neighbors'][0]}"
                                   ], "specked")
        self.view("mended", "specked")
        self.assertRegex(self.browser.text("#tab-warnings"), r"^3\s*warnings\s*1 added\s*1 removed")
        self.assertEqual(self.rows("warnings")[0], (self.walled["key"], "added unreachable-land"))
        self.assertIn(("dot", "outsized-location"), self.rows())
        self.choose("only", "removed")
        self.assertEqual(self.keys(), [joined])
        self.assertIn((rekeyed, "now dot"), self.rows("retired"))
        self.go("#area/lodz")
        self.browser.click("#count-warnings-added")
        self.browser.press("Enter")
        self.assertIn("added by this change", self.browser.text("#card .warning"))

    def test_a_scattered_area_is_marked_at_its_far_part(self):
        build("strewn", [*FIRST, ("lodz", 130, 36, 136, 42)], ledger="strewn.jsonl",
              locations={"land": 200, "sea": 6})
        self.view("strewn", fragment="#list=warnings&about=scattered-area")
        self.browser.press("j")
        self.assertEqual(self.selected(), "lodz")
        x, y = map(int, re.findall(r"\d+", self.browser.text("#card .warning .link")))
        self.assertTrue(130 <= x < 136 and 36 <= y < 42, (x, y))
        mark = self.on_screen(x + 0.5, y + 0.5)
        self.browser.press("Escape")
        self.browser.click_at(*mark)
        self.assertEqual(self.selected(), "lodz")

    def test_a_rekeyed_place_tells_what_else_changed(self):
        shutil.copy(SCRATCH / "shores.jsonl", SCRATCH / "renamed.jsonl")
        key = named(self.shores, "Łódź")[0]
        lines = [f"rekey location/{key} boat", "rename location/boat Boat", "split boat --key half"]
        places = edited("renamed", FIRST, lines, "renamed")
        self.view("renamed", "shores")
        lost, size = places["half"]["pixels"], self.shores[key]["pixels"]
        row = ("boat", f"was {key}; name Łódź → Boat; −{lost} of {size} px")
        self.assertEqual([self.rows("amended"), self.rows("reshaped")], [[row], [row]])

    def test_a_warning_passes_to_the_heir(self):
        shutil.copy(SCRATCH / "shores.jsonl", SCRATCH / "heirs.jsonl")
        key = next(key for key in named(self.shores, "Łódź")
                   if self.shores[key]["links"].count("land") > 1)
        heir = self.shores[key]["neighbors"][self.shores[key]["links"].index("land")]
        pair = [key, heir]
        walls = [f"link {end} {other} closed" for end in pair
                 for other in self.shores[end]["neighbors"] if other not in pair]
        edited("penned", FIRST, walls, "heirs")
        self.assertEqual(warnings_of("penned"), {(end, "unreachable-land") for end in pair})
        edited("joined", FIRST, [f"join location/{key} {heir}"], "heirs")
        self.view("joined", "penned")
        self.assertEqual(self.rows("warnings"), [(heir, "unreachable-land")])
        self.assertNotIn("removed", self.browser.text("#tab-warnings"))

    def test_a_border_that_is_handed_on_says_so(self):
        shutil.copy(SCRATCH / "shores.jsonl", SCRATCH / "halves.jsonl")
        key = max(named(self.shores, "Łódź"), key=lambda each: len(self.shores[each]["neighbors"]))
        halves = edited("halves", FIRST, [f"split {key} --key half"], "halves")
        passed = set(halves["half"]["neighbors"]) - {key, *halves[key]["neighbors"]}
        self.assertTrue(passed)
        edited("whole", FIRST, [f"join location/half {key}"], "halves")
        for pair, note in ((("halves", "shores"), "to"), (("whole", "halves"), "from")):
            self.view(*pair)
            self.assertCountEqual(
                [keys for keys, detail in self.rows("links") if f"passed {note} half" in detail],
                [" ".join(sorted([key, other])) for other in passed])

    def test_one_places_changes_and_its_red_dots(self):
        first = build("first", FIRST)
        second = build("second", SECOND)
        areas = area_of("first")
        retired = sorted(first.keys() - second.keys())
        own = [key for key in retired if areas[key] == "diyarbakir"]
        self.assertTrue(0 < len(own) < len(retired))
        self.view("second", "first", "#area/diyarbakir")
        self.assertEqual(self.browser.text("#count-location-retired"), f"{len(own)} retired")
        self.browser.click("#count-location-retired")
        self.browser.wait_for("location.hash.includes('list=retired&in=area/diyarbakir')")
        self.browser.reload()
        self.assertEqual(self.keys(), own)
        self.assertIn("Diyarbakır", self.browser.text("#scope"))
        self.browser.click("#count-province-retired")
        self.assertIn("Provinces", self.level())
        self.choose("change-level", "location")
        self.browser.click("#scope-off")
        self.assertEqual(self.keys(), retired)
        self.go("#at={}.5,{}.5,8&list=new".format(*first[own[0]]["center"]))
        self.browser.click_at(*self.middle())
        self.assertEqual((self.selected(), self.current()), (own[0], own[0]))
        self.assertEqual(self.browser.text("#sides [aria-pressed=true]"), "After")

    def test_data_alone(self):
        kept, changed, cleared, added = named(self.shores, "Łódź")[:4]
        data = [{"csv": "faith.csv", "columns": {"faith": {"type": "text"}}}]
        for name, rows in (("pagan", f"{kept},a\n{changed},b\n{cleared},c\n"),
                           ("pious", f"{kept},a\n{changed},<b>\n{added},d\n")):
            (SCRATCH / "faith.csv").write_text(f"key,faith\n{rows}")
            build(name, FIRST, ledger="shores.jsonl", data=data)
        self.view("pious", "pagan")
        self.assertEqual(self.level(), "Locations: 3 changed")
        self.assertEqual(self.rows(), [(changed, "changed faith b → <b>"),
                                       (cleared, "cleared faith c → none"),
                                       (added, "set faith none → d")])
        self.browser.press("j")
        self.assertIn("faith b → <b>", self.browser.text("#card"))

    def test_the_keys_walk_a_long_list(self):
        few = build("few", FIRST, ledger="long.jsonl")
        many = build("many", FIRST, ledger="long.jsonl", locations={"land": 200, "sea": 6})
        new = sorted(many.keys() - few.keys())
        self.view("many", "few", "#list=new")
        for key, position in (("j", 0), ("ArrowDown", 1), ("End", -1), ("ArrowDown", -1),
                              ("ArrowUp", -2), ("Home", 0), ("k", -1)):
            self.browser.press(key)
            self.assertEqual(self.selected(), new[position])
            self.assertTrue(self.browser.run("""{
                const list = document.activeElement, {top, bottom} = list.getBoundingClientRect();
                const row = list.querySelector('[aria-selected]').getBoundingClientRect();
                list.id === 'change-list' && row.top >= top && row.bottom <= bottom + 1 }"""), key)
        self.assertLess(self.browser.run("document.querySelectorAll('.row').length"), len(new) / 2)
        self.assertEqual(self.keys(), new)

    def test_a_new_draft_keeps_the_list_where_it_was(self):
        def draft(keys):
            lines = ["kind a1 impassable", *(f"rename location/{key} Other" for key in keys)]
            (self.folder / "edits.txt").write_text("\n".join(lines) + "\n")
            self.wait_for_strokes(len(lines))

        state = "[document.activeElement.id, document.getElementById('change-list').scrollTop]"
        keys = list(BOXES)[1:]
        self.serve()
        draft(keys[:-1])
        self.browser.click("#tab-amended")
        self.choose("about", "name")
        self.browser.press("k", "ArrowUp", "ArrowUp")
        focus, scrolled = self.browser.run(state)
        self.assertTrue(focus == "change-list" and scrolled > 0)
        draft(keys)
        self.assertEqual((self.browser.run(state), self.current()), ([focus, scrolled], "f1"))
        # The review goes on from a row that has gone.
        keys.remove("f1")
        draft(keys)
        self.browser.press("j")
        self.assertEqual(self.selected(), "f2")
        self.assertEqual(self.keys(), keys)
