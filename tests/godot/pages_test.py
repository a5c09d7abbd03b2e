"""The demo, and the examples of docs/godot.md as they stand there."""
import shutil

from reload_test import edited
from scripts_test import examples
from session import ROOT, GodotCase, imported_project, sample, scratch


class Pages(GodotCase):
    window = True

    def start(self, number, base, code=""):
        file = scratch() / f"example{number}.gd"
        file.write_text(examples()[number], "utf-8")
        self.do(f"""
            t.clear()
            var node = {base}.new()
            node.set_script(load("{file}"))
            {code}
            t.root.add_child(node)
            t.kept.node = node""")

    def test_each_example_has_a_test(self):
        self.assertEqual(len(examples()), 3)

    def test_a_first_map(self):
        self.start(0, "Node2D")
        self.do("""
            t.map = t.kept.node.map
            await t.settle()
            t.click(t.map.to_global(t.map.pack.get_label_point(t.map.pack.find("ankara"))))""")
        self.assertRegex(self.session.printed, r"(?m)^ankara has \d+ neighbors$")

    def test_a_path(self):
        self.start(1, "Node")
        self.assertRegex(self.session.printed, r"(?s)^Ankara\n.*\nİstanbul\n.*\nAthens\n$")

    def test_a_save(self):
        build, gone, heir, _ = edited()
        self.start(2, "Node2D", f'node.pack_path = "{sample()}/map.pack"')
        before, after, army, owners = self.do(f"""
            var game = t.kept.node
            var total = func(): return Array(game.people).reduce(func(a, b): return a + b)
            var before = total.call()
            game.army = game.pack.find("{gone}")
            game.owners[game.pack.find("troy")] = 7
            game.pack_path = "{build}/map.pack"
            return [before, total.call(), game.pack.get_key(game.army),
                    Array(game.pack.get_keys()).filter(
                        func(key): return game.owners[game.pack.find(key)] == 7)]""")
        self.assertEqual([after, army, owners], [before, heir, ["aaa_new", "troy"]])

    def test_the_demo_marches_and_conquers_on_any_pack(self):
        file = imported_project() / "map.pack"
        original = shutil.copy(file, scratch() / "original.pack")
        self.addCleanup(shutil.copy, original, file)
        released = ROOT / "testdata/frozen/merge/outputs/map.pack"
        for pack in original, released, sample() / "map.pack":
            shutil.copy(pack, file)
            home, before, after, arrived, colors = self.do("""
                t.clear()
                var demo = load("res://demo.tscn").instantiate()
                t.root.add_child(demo)
                map = demo.map
                var start = demo.army
                var abroad = range(map.pack.get_count()).filter(func(i):
                    return map.get_country(i) != map.get_country(start) \\
                        and map.pack.find_path(start, i))
                var goal = abroad[0]
                var before = map.get_country(goal)
                demo.camera.position = map.pack.get_label_point(goal)
                await t.process_frame
                await t.process_frame
                t.click(Vector2(240, 120))
                for frame in 1000:
                    demo._process(0.1)
                return [map.get_country(start), before, map.get_country(goal), demo.army == goal,
                        [map.get_color(start), map.get_color(goal)]]""")
            self.assertNotEqual(before, home)
            self.assertEqual([after, arrived, colors[0]], [home, True, colors[1]])
        shutil.copy(edited()[0] / "map.pack", file)
        before, after = self.do("""
            var demo = t.root.get_child(0)
            var before = demo.map.pack.get_key(demo.army)
            await demo.map.pack_changed
            await t.process_frame
            return [before, demo.map.pack.get_key(demo.army)]""")
        self.assertEqual(before, after)
        shutil.copy(original, file)
        self.assertEqual(self.do("""
            var demo = t.root.get_child(0)
            await demo.map.pack_changed
            await t.process_frame
            demo.march(demo.army, MOUSE_BUTTON_LEFT)
            return [demo.map.get_country(demo.army) >= 0, demo.status.text,
                    demo.camera.position == demo.marker.position]"""), [True, "0 steps", True])
