"""MapcPack answers as the compiler's other outputs do, and refuses what is wrong."""
import heapq
import json
import math

import numpy
from session import LEVELS, ROOT, GodotCase, anatolia, index_picture, records, sample, scratch
from workshop import mapc

KINDS = ["land", "impassable", "sea", "lake"]
LINKS = ["unknown", "land", "river", "coast", "sea", "impassable", "strait"]


def middle(pixel):
    return [pixel[0] + 0.5, pixel[1] + 0.5]


class Answers(GodotCase):
    def test_the_whole(self):
        told = json.loads(mapc(sample(), "query", "map.pack", "--json").stdout)
        self.assertEqual(
            self.ask("[pack.get_size(), pack.wraps(), pack.get_revision(), "
                     "pack.get_fingerprint(), pack.is_draft(), pack.has_border_lines()]"),
            [[120, 60], True, told["revision_id"], told["fingerprint"], False, True])

    def test_places_of_every_level(self):
        for level in range(len(LEVELS)):
            places = records(sample(), level)
            keys = [each["key"] for each in places]
            self.assertEqual(self.ask(f"pack.get_keys({level})"), keys)
            calls = ", ".join(f"pack.get_{name}(i, {level})" for name in
                              ["key", "id", "name", "kind", "center", "pixels", "label_point"])
            self.assertEqual(
                self.for_each(f"[pack.find(pack.get_key(i, {level}), {level}), {calls}]", level),
                [[i, each["key"], each["id"], each.get("name", ""), KINDS.index(each["kind"]),
                  middle(each["center"]), each["pixels"], middle(each["label"])]
                 for i, each in enumerate(places)])
            if level:
                parents = [keys.index(each["parent"]) for each in records(sample(), level - 1)]
                self.assertEqual(self.ask(f"pack.get_ancestors({level}, {level - 1})"), parents)
                self.assertEqual(
                    self.for_each(f"pack.get_ancestor(i, {level}, {level - 1})", level - 1),
                    parents)
                self.assertEqual(self.for_each(f"pack.get_children(i, {level})", level),
                                 [[child for child, parent in enumerate(parents) if parent == i]
                                  for i in range(len(keys))])
        self.assertEqual(self.ask('pack.find("no such key")'), -1)

    def test_neighbors_and_facts(self):
        places = records(sample())
        self.assertEqual(
            self.for_each("Array(pack.get_neighbors(i)).map(func(n): return "
                          "[pack.get_key(n), pack.get_link(i, n)])"),
            [[[key, LINKS.index(link)] for key, link in zip(each["neighbors"], each["links"])]
             for each in places])
        self.assertEqual(
            self.for_each("[pack.get_color(i), pack.get_terrain(i), pack.get_elevation(i), "
                          "pack.is_coastal(i), pack.get_port_sea(i) >= 0]"),
            [[each["color"], each.get("terrain", ""), each.get("elevation", 0),
              each.get("coastal", False), each.get("coastal", False)] for each in places])
        picture = index_picture(sample())
        near = self.ask("pack.get_neighbors(0)")
        pairs = [(picture, numpy.roll(picture, 1, axis=1)), (picture[1:], picture[:-1])]
        self.assertEqual(self.for_each("pack.get_border_length(0, i)")[1:], [
            sum(int((((a == 0) & (b == i)) | ((a == i) & (b == 0))).sum()) for a, b in pairs)
            for i in range(1, len(places))])
        self.assertGreater(self.ask(f"pack.get_distance(0, {near[0]})"), 0)
        self.assertEqual(self.ask("[pack.get_link(0, 0), pack.get_distance(0, 0)]"), [-1, -1])
        for sea, (x, y) in self.for_each("[pack.get_port_sea(i), pack.get_port_point(i)]"):
            self.assertIn(sea, [-1, picture[int(y), int(x)]])
        for i, (_, y, _, height) in enumerate(self.for_each("pack.get_box(i)")):
            rows = numpy.nonzero(picture == i)[0]
            self.assertEqual([y, y + height - 1], [rows.min(), rows.max()])

    def test_picking_finds_the_middle_of_each_pixel_on_any_copy(self):
        picture = index_picture(sample())
        for shift in 0, -120, 1200:
            picked = self.ask(f"range(7200).map(func(i): return pack.place_at("
                              f"Vector2(i % 120 + 0.5 + {shift}, floor(i / 120.0) + 0.5)))")
            self.assertEqual(int((numpy.reshape(picked, (60, 120)) != picture).sum()), 0)
        self.assertEqual(self.ask("[pack.place_at(Vector2(5, -0.1)), pack.place_at(Vector2(5, 60))"
                                  ", pack.place_at(Vector2(44, 34), MapcPack.AREA)]"),
                         [-1, -1, self.ask(f"pack.get_ancestor({picture[34, 44]}, 2)")])
        self.show(anatolia() / "map.pack")
        self.assertEqual(self.ask("[pack.place_at(Vector2(-0.1, 9)), "
                                  "pack.place_at(Vector2(1600.1, 9))]"), [-1, -1])

    def test_paths_are_the_cheapest(self):
        self.show(anatolia() / "map.pack")
        told = json.loads(mapc(anatolia(), "query", "map.pack", "--json", "--path", "ankara",
                               "athens").stdout)
        start, end = self.ask('[pack.find("ankara"), pack.find("athens")]')
        self.assertEqual(self.ask(f"Array(pack.find_path({start}, {end})).map(pack.get_key)"),
                         told["path"])
        kinds = self.for_each("pack.get_kind(i)")
        ways = self.for_each("Array(pack.get_neighbors(i) + pack.get_straits(i)).map(func(n): "
                             "return [n, pack.get_distance(i, n), pack.get_link(i, n)])")
        costs = [[0.25, 1, 4][i % 3] for i in range(len(kinds))]
        by_link = [9 if link == "coast" else 0.5 for link in LINKS] + [1, 1, 1]
        steps = [{to: distance * costs[to] * by_link[link] for to, distance, link in each
                  if kinds[to] != 1} for each in ways]
        best, queue = {}, [(0, start)]
        while queue:
            cost, at = heapq.heappop(queue)
            if best.setdefault(at, cost) == cost:
                for to in steps[at].keys() - best.keys():
                    heapq.heappush(queue, (cost + steps[at][to], to))
        path = self.ask(f"pack.find_path({start}, {end}, MapcPack.BY_LAND | MapcPack.BY_SEA | "
                        f"MapcPack.BY_STRAIT, {costs}, {by_link})")
        self.assertEqual(sum(steps[a][b] for a, b in zip(path, path[1:])), best[end])
        self.assertEqual(self.do(f"""
            var costs = {costs}
            costs[{end}] = INF
            return [pack.find_path({start}, {end}, MapcPack.BY_LAND | MapcPack.BY_STRAIT, costs),
                    pack.find_path({start}, {end}, MapcPack.BY_SEA)]"""), [[], []])

    def test_threads_share_a_pack(self):
        self.show(anatolia() / "map.pack")
        agree = self.do("""
            var search = func(): return range(300).map(func(i): return pack.find_path(i, 799 - i))
            var threads = [Thread.new(), Thread.new(), Thread.new()]
            for thread in threads:
                thread.start(search)
            var alone = search.call()
            return threads.map(func(thread): return thread.wait_to_finish() == alone)""")
        self.assertEqual(agree, [True] * 3)

    def test_data(self):
        rows = range(len(records(sample())) - 1)
        self.assertEqual(self.ask("Array(pack.get_columns()).map(func(name): return "
                                  "[name, pack.get_column_type(name)])"),
                         [["faith", 2], ["people", 0], ["tax", 1], ["walled", 3]])
        self.assertEqual(self.ask('pack.get_numbers("tax")'), [i + 0.25 for i in rows] + [None])
        self.assertEqual(self.ask('[pack.get_integers("tax"), pack.get_column_decimals("tax")]'),
                         [[100 * i + 25 for i in rows] + [0], 2])
        self.assertEqual(self.ask('pack.get_numbers("walled").slice(0, 2)'), [1, 0])
        self.assertEqual(self.ask('pack.get_texts("faith")'),
                         [["Güneş", "[b]%s"][i % 2] for i in rows] + [""])

    def test_rivers_and_heights(self):
        self.assertEqual(self.ask("[pack.get_river_count(), pack.get_river_name(0), "
                                  "pack.get_river_size(0) > pack.get_river_size(1)]"),
                         [2, "", True])
        points = self.ask("pack.get_river_points(0)")
        for found, wanted in zip([points[0], points[-1]], [[39.83, 23.25], [41.43, 50.97]]):
            self.assertLess(math.dist(found, wanted), 0.2, points)
        heights = [[20 * max(x * y % 9, 240 - 24 * abs(x + y // 2 - 84)) for x in range(120)]
                   for y in range(60)]
        self.assertEqual(self.ask("[pack.has_heights(), pack.get_height_range(), "
                                  "pack.height_at(Vector2(70.9, 30.2))]"),
                         [True, [0, 4800], heights[30][70]])
        self.assertEqual(self.ask("pack.get_heights(Rect2i(60, 20, 21, 9), 2)"),
                         [heights[y][x] for y in range(20, 29, 2) for x in range(60, 81, 2)])

    def test_a_pack_without_lines_opens_with_a_warning(self):
        self.refuse(f't.show_map("{ROOT}/testdata/formats/1/map.pack")', "has no border lines")
        self.assertEqual(self.do("await t.settle()\nreturn pack.place_at(pack.get_center(1))"), 1)


class Refusals(GodotCase):
    def test_each_says_what_is_wrong(self):
        for call, words, result in [
                ("get_key(-1)", 'MapcPack.get_key: "index" is -1, but the map has', ""),
                ("get_id(1 << 32)", '"index" is 4294967296', -1),
                ("get_children(9, MapcPack.CONTINENT)", "continents, counted from 0", []),
                ("get_count(6)", '"level" is 6: give one of', -1),
                ("get_ancestors(-1)", '"above" is -1', []),
                ("place_at(Vector2(NAN, 0))", "give one in the map's pixels", -1),
                ("find_path(0, 9999)", '"to" is 9999', []),
                ("find_path(0, 1, 64)", '"by" is 64', []),
                ("find_path(0, 1, 1, [1.0])", "one for each location", []),
                ("find_path(0, 1, 1, [], [1, 1, -1, 1, 1, 1, 1, 1, 1, 1])", "link_costs[2]", []),
                ('get_numbers("%s")', 'locations have no column "%s"', []),
                ('get_numbers("faith")', "call get_texts()", []),
                ('get_texts("people")', "call get_numbers()", []),
                ("get_river_points(2)", "has 2 rivers", []),
                ("get_heights(Rect2i(0, 0, 1 << 30, 1 << 30))", 'a smaller "box"', []),
                ('get_lineage("7")', "is no revision", 2),
                ('divide(["a"], [1, 2], pack.get_revision())', "one for each key", []),
                ('divide(["a"], [1], "0123456789abcdef")', "MapcPack.divide: ", [])]:
            self.assertEqual(self.refuse(f"return pack.{call}", words), result, call)
        self.refuse("MapcPack.new().get_size()", "call open() first")

    def test_a_script_without_types_is_checked_too(self):
        self.assertEqual(self.ask('[t.pack.get_key(1.0), t.pack.find(&"troy")]'),
                         self.ask('[pack.get_key(1, 0), pack.find("troy", 0)]'))
        self.refuse('t.pack.get_key("troy")', "Cannot convert argument 1 from String to int")
        self.refuse("t.pack.get_key()", "Expected 1 argument")
        self.refuse("t.pack.get_key(1, 0, 0)", "Expected 2 argument")

    def test_bad_files_are_named(self):
        whole = (sample() / "map.pack").read_bytes()
        for name, data, words in [("absent", None, "no such file"), ("empty", b"", "empty"),
                                  ("cut", whole[:-9], "cut"), ("text", b"hello" * 20, "not a"),
                                  ("flipped", whole[:-1] + b"\xaa", "damaged")]:
            file = scratch() / f"{name} ş.pack"
            if data is not None:
                file.write_bytes(data)
            problem, is_open, second = self.do(f"""
                var other = MapcPack.new()
                return [other.open("{file}"), other.is_open(), other.open("res://map.pack")]""")
            self.assertIn(words, problem.removeprefix(f"{file}: "))
            self.assertEqual([problem.startswith(f"{file}: "), is_open, second], [True, False, ""])
        self.assertIn("has a map already", self.ask('pack.open("res://map.pack")'))

    def test_no_arguments_crash_any_method(self):
        calls, _ = self.session.attempt("""
            var most = 2147483647
            var by_location = pack.get_ancestors(0)
            var wild = Array(by_location).map(func(i): return [most, -most, 0][i % 3])
            var choices = {
                TYPE_INT: [0, 1, 2, 5, -1, 65535, most, 1 << 62, -(1 << 62)],
                TYPE_STRING: ["", "troy", "people", "faith", pack.get_revision(),
                              "ş%n".repeat(3000)],
                TYPE_VECTOR2: [Vector2.ZERO, Vector2.INF, Vector2(NAN, 1),
                               Vector2(-9e8, 9e8), Vector2(1e30, 5)],
                TYPE_VECTOR2I: [Vector2i(0, 255), Vector2i(most, -most)],
                TYPE_VECTOR3I: [Vector3i.ZERO, Vector3i(most, 0, 6), Vector3i(-most, 9, -10),
                                Vector3i(0, most, 0), Vector3i(0, 0, most), Vector3i(-3, 0, -2)],
                TYPE_RECT2I: [Rect2i(), Rect2i(most, most, 9, 9), Rect2i(-most, 0, 9, -9)],
                TYPE_PACKED_INT32_ARRAY: [[], [7], by_location, wild],
                TYPE_PACKED_INT64_ARRAY: [[], [1 << 62, 1 << 62]],
                TYPE_PACKED_FLOAT32_ARRAY: [[], [NAN], wild.map(func(i): return 1e29 * abs(i))],
                TYPE_PACKED_STRING_ARRAY: [[], ["troy", "troy"], ["", "x"], pack.get_keys()],
                TYPE_PACKED_COLOR_ARRAY: [[], [Color(NAN, 9, -9), Color.RED, Color.RED, Color.RED]],
            }
            seed(1)
            Engine.print_error_messages = false
            var calls = 0
            for method in ClassDB.class_get_method_list("MapcPack", true):
                for attempt in 60 * method.args.size() + 1:
                    var arguments = method.args.map(
                        func(each): return choices[each.type].pick_random())
                    (pack if attempt else MapcPack.new()).callv(method.name, arguments)
                    calls += 1
            Engine.print_error_messages = true
            return calls""")
        self.assertGreater(calls or 0, 5000, self.session.printed)
