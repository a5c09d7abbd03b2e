"""What MapcMap does that needs no picture: colors, the mouse, labels and bad arguments."""
from itertools import combinations

from session import GodotCase, anatolia, index_picture, records, sample

CLEAR = "#ffffff00"


class Colors(GodotCase):
    def colors(self):
        return self.for_each("map.get_color(i)")

    def test_a_level_is_painted_and_one_place_changed(self):
        areas = self.ask("pack.get_ancestors(MapcPack.AREA)")
        provinces = self.ask("pack.get_ancestors(MapcPack.PROVINCE)")
        self.do("map.paint(range(pack.get_count(2)).map(func(i): return Color8(i, 0, 0)), 2)\n"
                "map.set_color(1, Color.BLUE, MapcPack.AREA)")
        wanted = ["#0000ff" if area == 1 else f"#{area:02x}0000" for area in areas]
        self.assertEqual(self.colors(), wanted)
        self.do("map.set_color(3, Color.WHITE, MapcPack.PROVINCE)")
        self.assertEqual(self.colors(), ["#ffffff" if province == 3 else color
                                         for province, color in zip(provinces, wanted)])
        self.do("map.paint([])")
        self.assertEqual(set(self.colors()), {CLEAR})

    def test_numbers_of_any_array_go_through_a_gradient(self):
        for array in "Array", "PackedInt32Array", "PackedFloat32Array", "PackedByteArray":
            self.do(f"map.paint_numbers({array}(range(pack.get_count())), 0, Gradient.new(), "
                    "Vector2(1, 6))")
            self.assertEqual(self.colors()[:8], ["#000000", "#000000", "#333333", "#666666",
                                                 "#999999", "#cccccc", "#ffffff", "#ffffff"])
        self.do('map.paint_column("people", 0, Gradient.new())')
        colors = self.colors()
        self.assertEqual([colors[0], *colors[-2:]], ["#000000", "#ffffff", CLEAR])

    def test_equal_values_are_painted_alike(self):
        self.do('map.paint_column("faith")')
        colors = self.colors()
        self.assertEqual([len(set(colors[:-1:2])), len(set(colors[:-1])), colors[-1]],
                         [1, 2, CLEAR])
        self.do("map.paint_categories(range(-1, pack.get_count() - 1), 0, {1: Color.RED})")
        colors = self.colors()
        self.assertEqual([colors[0], colors[2], len(set(colors))], [CLEAR, "#ff0000", len(colors)])

    def test_whole_floats_match_integers_and_a_dictionary_may_be_typed(self):
        self.do('map.paint_categories(pack.get_numbers("people"), 0, {100: Color.RED})')
        self.assertEqual(self.colors()[1], "#ff0000")
        if self.ask("Engine.get_version_info().minor") >= 4:
            self.do("""
                var chosen: Dictionary[int, Color] = {1: Color.BLUE}
                map.paint_categories([null] + range(1, pack.get_count()), 0, chosen)""")
            self.assertEqual(self.colors()[:2], [CLEAR, "#0000ff"])

    def test_coloring_a_larger_place_does_not_go_over_the_whole_map(self):
        areas = self.ask("pack.get_ancestors(MapcPack.AREA)")
        self.do("map.paint(range(pack.get_count(1)).map(func(i): return Color.RED), 1)\n"
                "map.set_color(1, Color.BLUE, MapcPack.AREA)")
        self.assertEqual(self.colors(), ["#0000ff" if area == 1 else "#ff0000" for area in areas])
        self.assertEqual(self.ask("map._color_level"), 1)

    def test_bad_arguments_change_nothing(self):
        self.do('map.paint_column("people")')
        before = self.colors()
        for call, words in [
                ("paint([Color.RED])", f"has 1 items, but needs {len(before)}"),
                ("paint([], 9)", 'MapcMap.paint: "level" is 9'),
                ("paint_numbers(7)", "give an array, not int"),
                ("paint_numbers(pack.get_keys())", "is no number"),
                ("paint_categories(pack.get_keys(), 0, {1: 2})", "must be a Color"),
                ('paint_column("gold")', 'no column "gold"'),
                ("set_color(-1, Color.RED)", "an index is -1"),
                ("set_countries([1], MapcPack.AREA)", "one for each area"),
                ("set_country(9999, 1)", "an index is 9999"),
                ("highlight([0, 9999])", "an index is 9999"),
                ("carry([], null, 0)", "no open pack")]:
            self.refuse(f"map.{call}", words)
        self.assertEqual(self.colors(), before)
        self.refuse('t.show_map("res://absent.pack")', "res://absent.pack: there is no such file")
        self.refuse("map.paint([])", "res://absent.pack is not open")

    def test_it_draws_while_time_stands_still(self):
        self.addCleanup(self.do, "t.paused = false\nEngine.time_scale = 1.0")
        self.assertTrue(self.do("""
            t.paused = true
            Engine.time_scale = 0.0
            await t.process_frame
            map._is_drawn = false
            for frame in 100:
                await t.process_frame
                if map.is_drawn():
                    return true"""))

    def test_any_view_settles(self):
        for scale in "0, 0", "1e-6, 1e-6", "1e5, 1e5", "-2, 3":
            self.do(f"map.scale = Vector2({scale})\nmap.rotation = 0.5\nawait t.settle()")


class Mouse(GodotCase):
    def test_clicks_and_hovering_go_through_the_transform(self):
        picture = index_picture(sample())
        here, there = int(picture[34, 44]), int(picture[34, 4])
        heard, picked, copy = self.do("""
            t.look(Vector2(160, 30), 2.0)
            t.heard.clear()
            t.click(Vector2(9, 9), MOUSE_BUTTON_RIGHT)
            t.click(Vector2(9, 9), MOUSE_BUTTON_WHEEL_UP)
            t.press(Vector2(9, 9), MOUSE_BUTTON_LEFT, true)
            t.press(Vector2(-71, 9), MOUSE_BUTTON_LEFT, false)
            t.click(Vector2(9, 99))
            return [t.heard, map.place_at(Vector2(9, 9)),
                    map.nearest_copy(Vector2(2, 7), Vector2(-250, 0))]""")
        self.assertEqual(heard, [["hovered", here], ["clicked", here, 2], ["hovered", there],
                                 ["hovered", -1]])
        self.assertEqual([picked, copy], [here, [-238, 7]])

    def test_a_drag_that_comes_back_is_no_click(self):
        heard = self.do("""
            t.press(Vector2(9, 9), MOUSE_BUTTON_LEFT, true)
            t.move(Vector2(40, 9))
            t.move(Vector2(9, 9))
            t.press(Vector2(9, 9), MOUSE_BUTTON_LEFT, false)
            return t.heard""")
        self.assertEqual({each[0] for each in heard}, {"changed", "hovered"})

    def test_hovering_follows_a_camera_and_ends_at_a_control_or_the_windows_edge(self):
        picture = index_picture(sample())
        here, there = int(picture[34, 44]), int(picture[34, 4])
        heard = self.do("""
            var camera = Camera2D.new()
            camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
            camera.position = Vector2(40, 30)
            camera.zoom = Vector2(2, 2)
            t.root.add_child(camera)
            await t.settle()
            t.heard.clear()
            t.move(Vector2(9, 9))
            camera.position.x = -120
            await t.settle()
            t.root.propagate_notification(Node.NOTIFICATION_WM_MOUSE_EXIT)
            await t.settle()
            t.root.propagate_notification(Node.NOTIFICATION_WM_MOUSE_ENTER)
            t.move(Vector2(9, 9))
            var button = Button.new()
            button.position = camera.position
            button.size = Vector2(20, 20)
            t.root.add_child(button)
            t.move(Vector2(9, 9))
            await t.settle()
            return t.heard""")
        self.assertEqual(heard, [["hovered", at] for at in (here, there, -1, there, -1)])

    def test_a_script_that_extends_the_map_may_have_its_own_callbacks(self):
        self.assertEqual(self.do("""
            var code = GDScript.new()
            code.source_code = "\\n".join(["extends MapcMap", "func _init(): pass",
                "func _enter_tree(): pass", "func _exit_tree(): pass",
                "func _notification(_what): pass", "func _unhandled_input(_event): pass"])
            code.reload()
            t.clear()
            var own = code.new()
            own.location_clicked.connect(func(at, _button): t.heard.push_back(at))
            t.root.add_child(own)
            t.click(Vector2(9, 9))
            return t.heard"""), [index_picture(anatolia())[9, 9]])

    def test_a_map_may_be_copied_and_leave_the_tree_in_any_frame(self):
        self.assertEqual(self.do("""
            var copy = map.duplicate()
            t.root.add_child(copy)
            var counts = [map.get_child_count(true), copy.get_child_count(true)]
            t.move(Vector2(9, 9))
            t.in_process(copy.free)
            t.in_process(t.root.remove_child.bind(map))
            for frame in 3:
                await t.process_frame
            t.root.add_child(map)
            await t.settle()
            return counts[0] - counts[1]"""), 0)


class Labels(GodotCase):
    window = True

    def setUp(self):
        self.show(anatolia() / "map.pack")

    def labels(self, zoom, code=""):
        """Each one's text, and its box on the screen by the font's own measure."""
        return self.do(f"""
            {code}
            t.look(Vector2(800, 300) - Vector2(240, 120) / {zoom}, {zoom})
            await t.settle()
            return map._layers.labels.labels.map(func(label):
                var size = ThemeDB.fallback_font.get_string_size(label.text, 0, -1, label.size)
                return [label.text, Rect2(map.to_global(label.point) - size / 2, size)])""")

    def test_they_never_touch_and_get_finer(self):
        names = [{each.get("name") for each in records(anatolia(), level)} for level in range(5)]
        for zoom in 0.1, 0.3, 0.8, 1.5, 3.0:
            labels = self.labels(zoom)
            self.assertTrue(labels, zoom)
            for (_, a), (_, b) in combinations(labels, 2):
                self.assertTrue(any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i]
                                    for i in (0, 1)), (zoom, a, b))
        self.assertTrue({text for text, _ in self.labels(0.3)} & (names[3] - names[0]))
        self.assertTrue({text for text, _ in self.labels(5.0)} & (names[0] - names[1]))
        areas = self.labels(5.0, "map.style.label_level = MapcStyle.LabelLevel.AREA")
        self.assertEqual({text in names[2] for text, _ in areas}, {True})
        self.assertEqual(self.labels(1.0, "map.style.label_level = MapcStyle.LabelLevel.NONE"), [])

    def test_a_country_is_named_on_its_ground_and_the_name_follows_it(self):
        def place(side):
            self.do(f"""
                map.style.label_level = MapcStyle.LabelLevel.NONE
                map.set_countries(range(pack.get_count()).map(func(i):
                        return signf(pack.get_center(i).x - 800) * {side}), 0, ["Gone", "Ülke"])""")
            (text, (x, _, width, _)), = self.labels(0.3)
            self.assertEqual(text, "Ülke")
            return x + width / 2
        self.assertLess(place(-1), 200)
        self.assertGreater(place(1), 280)

    def test_names_are_translated_by_their_keys(self):
        self.assertIn("Ankara", [text for text, _ in self.labels(2.5)])
        self.addCleanup(self.do, "TranslationServer.clear()")
        self.do("""
            var french = Translation.new()
            french.locale = "fr"
            french.add_message("Ankara", "Angora", "location/ankara")
            TranslationServer.add_translation(french)
            TranslationServer.set_locale("fr")""")
        self.assertIn("Angora", [text for text, _ in self.labels(2.5)])
