"""A fault in a source comes with its pixel of the map, however that source is laid on it."""
import re

import numpy
import sample_map as sample
from project import Project
from workshop import Image, mapc, read_pixels

STRAY = (1, 2, 3)


class Points(Project):
    def points(self, name, action=None):
        """Those of the diagnostics of that name, once they are there."""
        server = self.serve()
        told = server.act(action) if action else server.state()
        points = [one["at"] for one in told["diagnostics"] if one["name"] == name]
        self.assertTrue(points, told["diagnostics"])
        return points

    def lay_terrain(self, width, height, box, **more):
        """Lays a picture with a stray patch, and returns where the map shows that patch."""
        pixels = numpy.full((height, width, 3), (0, 0x80, 0), numpy.uint8)
        pixels[box[1]:box[3], box[0]:box[2]] = STRAY
        Image.fromarray(pixels).save(self.folder / "terrain.png")
        self.change_map(terrain={"image": "terrain.png", "legend": "terrain.csv"} | more)
        mapc(self.folder, "build", "--mark-faults", "faults.png", status=2)
        marked = read_pixels(self.folder / "faults.png").astype(int)
        return marked.max(axis=2) > marked.min(axis=2)

    def test_a_color_that_is_saved_by_mistake_and_then_painted_over(self):
        server = self.serve()
        good = server.state()
        sample.write_ground(self.folder,
                            lambda x, y: 0x010203 if (x, y) == (77, 31) else sample.ground(x, y))
        state = server.wait_for(lambda now: not now["isDrafted"])
        [error] = [one for one in state["diagnostics"] if one["severity"] == "error"]
        self.assertEqual((error["name"], error["file"], error["at"]),
                         ("unknown-color", "areas.png", [77, 31]))
        self.assertEqual(state["after"], good["after"])
        sample.write_ground(self.folder, sample.ground)
        server.wait_for(lambda now: now["isDrafted"])

    def test_a_picture_that_is_stretched_or_shrunk(self):
        self.lay_terrain(24, 12, (10, 3, 11, 4))
        self.assertEqual(self.points("unknown-color"), [[52, 17]])
        self.lay_terrain(600, 300, (253, 101, 254, 102))
        self.assertEqual(self.points("unknown-color"), [[50, 20]])

    def test_a_picture_with_bounds_of_its_own(self):
        self.lay_terrain(30, 30, (4, 7, 5, 8), bounds=[0, -90, 90, 0])
        self.assertEqual(self.points("unknown-color"), [[64, 37]])
        self.lay_terrain(120, 60, (100, 9, 101, 10), bounds=[0, -90, 360, 90])
        self.assertEqual(self.points("unknown-color"), [[40, 9]])

    def test_a_picture_that_is_cropped_and_projected(self):
        (self.folder / "keys.jsonl").unlink()
        self.change_map(bounds=[-60, 0, 60, 75], projection="mercator", wrap=False, pins=[])
        is_marked = self.lay_terrain(90, 45, (50, 7, 51, 8), bounds=[-180, -90, 180, 90])
        [(x, y)] = self.points("unknown-color")
        self.assertTrue(is_marked[y, x])
        self.assertEqual((x, y), (82, 21))  # 22 degrees east, 60 north

    def test_a_pin_in_the_sea(self):
        self.change_map(pins=[{"key": "troy", "at": [44, 34]},
                              {"key": "atlantis", "at": [100, 45], "kind": "lake"}])
        self.assertEqual(self.points("pin-ignored"), [[100, 45]])

    def test_warnings_lie_at_the_first_point_that_they_name(self):
        def paint(x, y):
            if 34 <= x < 42 and 30 <= y < 38:
                return 0x010203
            if sample.within(x, y, 100, 46, 9):
                return sample.SOUTH_SEA if sample.within(x, y, 100, 46, 7) else sample.RISEN
            return sample.ground(x, y)

        sample.write_ground(self.folder, paint)
        sample.write_png(self.folder / "peaks.png", lambda x, y: sample.WHITE * (
            sample.within(x, y, 68, 26, 9) and not sample.within(x, y, 68, 26, 5)))
        heights = numpy.zeros((sample.HEIGHT, sample.WIDTH), numpy.uint16)
        heights[20, 30] = 65535
        Image.fromarray(heights).save(self.folder / "heights.png")
        self.change_map(layers=[{"image": "areas.png", "legend": "legend.csv", "snap": True},
                                {"mask": "peaks.png", "kind": "impassable"}],
                        pins=[{"key": "troy", "at": [17, 30]}])
        named = {one["name"]: (one["at"], [int(found[1]), int(found[2])])
                 for one in self.serve().state()["diagnostics"]
                 if (found := re.search(r" at (\d+),(\d+)", one["message"]))}
        self.assertLessEqual({"snapped-patch", "doubtful-heights", "pin-moved", "unreachable-land",
                              "cut-off-sea"}, set(named))
        for name, (point, told) in named.items():
            self.assertEqual(point, told, name)

    def test_a_lake_that_is_too_small(self):
        sample.write_ground(self.folder, lambda x, y: sample.EAST if sample.ground(x, y)
                            == sample.POND and (x, y) != (62, 36) else sample.ground(x, y))
        self.assertEqual(self.points("tiny-water"), [[62, 36]])

    def replace_in_legend(self, old, new):
        path = self.folder / "legend.csv"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def test_an_error_in_a_row_lies_on_that_rows_ground(self):
        self.replace_in_legend("Łódź", "Izmir")
        [point] = self.points("slug-clash")
        self.assertEqual(sample.ground(*point), sample.SOUTH)

    def test_a_gate_lies_on_the_place_that_would_retire(self):
        self.replace_in_legend("Москва", "Kiev")
        [point] = self.points("name-retires", "apply")
        self.assertEqual(sample.ground(*point), sample.SEAM)

    def test_an_area_that_is_painted_over_is_marked_where_it_was(self):
        sample.write_ground(self.folder, lambda x, y: sample.NORTH_SEA
                            if sample.ground(x, y) == sample.ISLES else sample.ground(x, y))
        [point] = filter(None, self.points("unpainted-area"))
        self.assertEqual(sample.ground(*point), sample.ISLES)

    def test_what_has_no_place_has_no_point(self):
        self.change_map(sead=1)
        self.assertEqual(self.points("unknown-field"), [None])
