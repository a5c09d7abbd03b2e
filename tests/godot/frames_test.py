"""The pixels of rendered frames."""
import json

import numpy
from PIL import Image
from scipy import ndimage
from session import WINDOW, GodotCase, anatolia, index_picture, records, sample, scratch
from skimage import measure
from workshop import mapc, read_pixels

WIDTH, HEIGHT = WINDOW
# Nothing but the colors.
PLAIN = """
    map.style.label_level = MapcStyle.LabelLevel.NONE
    map.style.border_widths = []
    map.style.water_border_color = Color.TRANSPARENT
    for name in ["coast_width", "coast_glow", "country_width", "country_glow", "river_width",
            "relief"]:
        map.style.set(name, 0.0)
    map.style.scale_widths = false
"""
OWN_COLORS = "map.paint(range(pack.get_count()).map(pack.get_color))"
WHITE = "map.paint(range(pack.get_count()).map(func(i): return Color.WHITE))"


def edges(picture):
    """The pixels of a map that wraps which touch another value."""
    return (ndimage.maximum_filter(picture, 3, mode=("nearest", "wrap"))
            != ndimage.minimum_filter(picture, 3, mode=("nearest", "wrap")))


def enlarged(picture, times):
    return picture.repeat(times, axis=0).repeat(times, axis=1)


def outline_length(mask):
    return sum(numpy.hypot(*numpy.diff(measure.approximate_polygon(line, 1), axis=0).T).sum()
               for line in measure.find_contours(mask, 0.5))


class Frames(GodotCase):
    window = True

    def show(self, pack):
        super().show(pack)
        self.do(PLAIN)

    def frame(self, x=0, y=0, zoom=4, wait="await t.settle()"):
        file = scratch() / "frame.png"
        self.do(f't.look(Vector2({x}, {y}), {zoom})\n{wait}\nawait t.save_frame("{file}")')
        return read_pixels(file).astype(int)

    def assert_same(self, frame, wanted):
        self.assertLessEqual(numpy.abs(frame - wanted).max(), 1)

    def assert_drawn_along(self, ink, picture):
        """On the sample map at a zoom of 4: on all that picture's borders, and on no others."""
        big = enlarged(picture, 4)
        self.assertFalse((ink & ~ndimage.binary_dilation(edges(big), iterations=4)).any())
        self.assertFalse((edges(big) & ~ndimage.binary_dilation(ink, iterations=4)).any())

    def test_at_full_size_it_is_the_compilers_picture_and_repeats(self):
        self.do(OWN_COLORS)
        frame = self.frame(-130, 0, 1)
        picture = read_pixels(sample() / "locations.png")
        self.assert_same(frame[:60], picture[:, numpy.arange(-130, WIDTH - 130) % 120])
        self.assertEqual(len(numpy.unique(frame[61:].reshape(-1, 3), axis=0)), 1)

    def test_a_map_that_does_not_wrap_ends(self):
        self.show(anatolia() / "map.pack")
        self.do(OWN_COLORS)
        frame = self.frame(1400, 300, 1)
        self.assert_same(frame[:, :200], read_pixels(anatolia() / "locations.png")[300:540, 1400:])
        self.assertEqual(len(numpy.unique(frame[:, 201:].reshape(-1, 3), axis=0)), 1)

    def test_close_up_each_pixel_shows_what_a_click_finds(self):
        self.do(OWN_COLORS)
        colors = numpy.array([list(bytes.fromhex(each["color"][1:])) for each in records(sample())])
        for x, y, zoom in (-30, 15, 8), (236, 18, 64), (40, 30, 32):
            picked = self.ask(f"range(80 * 40).map(func(i): return map.pack.place_at(Vector2({x}, "
                              f"{y}) + (Vector2(i % 80, floor(i / 80.0)) * 6 + Vector2(0.5, 0.5))"
                              f" / {zoom}))")
            wrong = numpy.abs(self.frame(x, y, zoom)[::6, ::6].reshape(-1, 3) - colors[picked]) > 1
            self.assertGreater(len(set(picked)), 1)
            self.assertLess(wrong.any(axis=1).mean(), 0.003)

    def test_a_round_coast_across_the_seam_has_no_stairs(self):
        self.do('map.style.sea_color = Color.BLACK\nmap.style.land_color = Color.WHITE')
        water = numpy.array([each["kind"] == "sea" for each in records(sample())])
        stairs = enlarged(~numpy.roll(water[index_picture(sample())], 13, axis=1)[15:45, :29], 8)
        drawn = self.frame(-13, 15, 8)[:, :29 * 8, 0] > 127
        circle = 2 * numpy.sqrt(numpy.pi * stairs.sum())
        self.assertGreater(outline_length(stairs), 1.15 * circle)
        self.assertLess(outline_length(drawn), 1.05 * circle)
        self.assertAlmostEqual(drawn.sum() / stairs.sum(), 1, delta=0.03)

    def test_each_level_has_its_own_borders(self):
        self.do(WHITE)
        picture = index_picture(sample())
        water = numpy.array([each["kind"] in ("sea", "lake") for each in records(sample())])
        for level in 0, 1, 2:
            self.do(f"""
                map.style.border_widths = range(6).map(func(i): return 2.0 * int(i == {level}))
                map.style.border_colors = range(6).map(func(i): return Color.BLACK)
                map.style.coast_color = Color.BLACK
                map.style.coast_width = 3.0""")
            groups = numpy.array(self.ask(f"pack.get_ancestors({level})"))
            self.assert_drawn_along(self.frame()[..., 0] < 200,
                                    numpy.where(water, -1, groups)[picture])

    def test_a_line_keeps_its_width_at_any_zoom_and_fine_ones_go_far_out(self):
        self.do(f"{WHITE}\nmap.style.coast_color = Color.BLACK\nmap.style.coast_width = 4.0")
        for zoom in 5, 23, 90:
            # The west coast of the island at the seam runs north to south here.
            row = self.frame(112 - 100 / zoom, 30.5 - 120 / zoom, zoom)[120, 60:140, 0]
            self.assertAlmostEqual((255 - row).sum() / 255, 4, delta=0.4)
            self.assertLessEqual((row < 250).sum(), 6)
        self.do("map.style.coast_width = 0.0\nmap.style.border_widths = [2.0]")
        self.assertLess(self.frame().min(), 230)
        self.assertEqual(self.frame(0, 0, 0.5)[:29].min(), 255)

    def test_countries_have_borders_that_follow_a_conquest(self):
        picture = index_picture(sample())
        self.do(f"{WHITE}\nmap.style.country_width = 2.0\nmap.style.country_color = Color.BLACK\n"
                "map.set_countries(range(pack.get_count()).map(func(i): return 0))")
        self.assertEqual(self.frame().min(), 255)
        inland = next(i for i, each in enumerate(records(sample()))
                      if each["kind"] == "land" and "coast" not in each["links"])
        self.do(f"map.set_country({inland}, 1)")
        self.assert_drawn_along(self.frame()[..., 0] < 200, picture == inland)
        self.do("map.style.country_width = 0.0\nmap.style.country_glow = 1.0")
        glow = self.frame()[..., 0] < 250
        self.assertTrue(glow[edges(enlarged(picture == inland, 4))].all())
        self.assertFalse(glow.all())

    def test_a_highlight_moves(self):
        picture = index_picture(sample())
        self.do("map.paint(range(pack.get_count()).map(func(i): return Color.BLACK))")
        for places in [picture[30, 0], picture[30, 119]], [picture[34, 44]]:
            self.do(f"map.highlight({[int(place) for place in places]})")
            frame, inside = self.frame()[..., 0], numpy.isin(picture, places)
            self.assert_drawn_along(frame > 150, inside)
            self.assertAlmostEqual(numpy.median(frame[enlarged(inside, 4)]), 77, delta=1)

    def test_alpha_blends_over_the_ground(self):
        self.do("map.style.land_color = Color.RED\n"
                'map.set_color(pack.find("troy"), Color(0, 0, 1, 0.2))')
        self.assert_same(self.frame()[34 * 4 + 2, 44 * 4 + 2], [204, 0, 51])

    def test_modulate_dims_all_of_it_once(self):
        self.do(f"{WHITE}\nmap.style.coast_color = Color.WHITE\nmap.style.coast_width = 5.0\n"
                "map.modulate = Color8(100, 100, 100)")
        self.assert_same(self.frame(), 100)

    def test_rivers_and_relief(self):
        self.do(f"{WHITE}\nmap.style.river_width = 4.0\nmap.style.river_color = Color.BLUE")
        river = self.frame()[..., 0] < 128
        self.assertTrue(river[40 * 4, 42 * 4:44 * 4].any())
        self.assertLess(river.mean(), 0.015)
        self.do("map.style.river_width = 0.0\nmap.style.relief = 1.0\n"
                "map.paint(range(pack.get_count()).map(func(i): return Color8(128, 128, 128)))")
        frame = self.frame()[..., 0]
        # A ridge runs through 69,30, and on through the sea at 82,4.
        self.assertGreater(frame[30 * 4, 65 * 4], 150)
        self.assertLess(frame[30 * 4, 74 * 4], 100)
        self.assertEqual(set(frame[4 * 4, 76 * 4:88 * 4]), {128})

    def test_labels_are_drawn_where_they_were_placed(self):
        self.show(anatolia() / "map.pack")
        self.do(f"{WHITE}\nmap.style.label_level = MapcStyle.LabelLevel.LOCATION")
        x, y = self.ask('pack.get_label_point(pack.find("ankara"))')
        rows, columns = numpy.nonzero(self.frame(x - 12, y - 6, 20)[80:160, 140:340, 0] < 128)
        self.assertAlmostEqual(rows.mean(), 40, delta=4)
        self.assertAlmostEqual(columns.mean(), 100, delta=4)

    def test_the_first_frame_after_a_jump_has_no_hole_and_the_last_is_whole(self):
        self.show(anatolia() / "map.pack")
        self.do(OWN_COLORS)
        wanted = self.frame(700, 200, 2)
        self.do(f"{WHITE}\nmap.frame_budget = 0.0")
        self.frame(100, 100, 30)
        self.assertEqual(self.frame(700, 200, 2, "await t.process_frame").min(), 255)
        self.assertFalse(self.ask("map.is_drawn()"))
        self.do(OWN_COLORS)
        self.assert_same(self.frame(700, 200, 2), wanted)
        self.assertLessEqual(self.ask("map._layers._fill._tiles.size()"), 6)

    def test_a_camera_that_a_script_or_a_tween_moves_leaves_no_hole(self):
        self.show(anatolia() / "map.pack")
        self.do(f"{WHITE}\nt.kept.camera = Camera2D.new()\nt.root.add_child(t.kept.camera)")
        for move in ("t.in_process(jump)", "t.create_tween().tween_callback(jump)"):
            self.do("t.kept.camera.position = Vector2(600, 600)")
            frame = self.frame(wait="await t.settle(); var jump = t.kept.camera.set_position.bind("
                                    f"Vector2(5000, 2000)); {move}")
            self.assertEqual(self.ask("t.kept.camera.position"), [5000, 2000])
            self.assertEqual(frame.min(), 255, move)

    def test_a_map_at_rest_asks_for_no_frames(self):
        self.do("map.style = null\nawait t.settle()\nawait t.settle()")
        self.assertEqual(self.do("""
            await RenderingServer.frame_post_draw
            map._draw_frame()
            var at_rest = RenderingServer.has_changed()
            map.style.coast_width = 3.0
            map._draw_frame()
            return [at_rest, RenderingServer.has_changed()]"""), [False, True])

    def test_a_stretched_window_is_as_sharp(self):
        self.do(OWN_COLORS)
        wanted = self.frame()
        self.addCleanup(self.do, "t.root.content_scale_factor = 1.0")
        self.do("t.root.content_scale_factor = 4.0")
        self.assert_same(self.frame(zoom=1), wanted)

    def test_more_than_65536_locations_on_a_map_wider_than_any_texture(self):
        folder = scratch() / "wide"
        folder.mkdir()
        cells = numpy.arange(1, 70001).reshape(7, 10000)
        rgb = numpy.stack([cells >> 16, cells >> 8, cells], axis=2).astype(numpy.uint8)
        Image.fromarray(enlarged(rgb, 4)).save(folder / "painted.png")
        (folder / "rows.csv").write_text(
            "color,kind\n" + "".join(f"#{cell:06x},land\n" for cell in cells.flat))
        (folder / "map.json").write_text(json.dumps(
            {"layers": [{"locations": "painted.png", "definitions": "rows.csv"}]}))
        mapc(folder, "build")
        self.show(folder / "build/map.pack")
        self.do(OWN_COLORS)
        last = self.ask("pack.get_center(69999)")
        picture = read_pixels(folder / "build/locations.png")
        for x in 40000 - WIDTH, max(0, int(last[0]) - WIDTH + 1):
            self.assertTrue((self.frame(x, 0, 1)[:28] == picture[:, x:x + WIDTH]).all())
        self.assertTrue((self.frame(39940, 0, 8)[16:224:32, 16::32]
                         == picture[2::4, 39942::4]).all())
