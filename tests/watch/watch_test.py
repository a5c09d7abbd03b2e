"""mapc build --watch gives what a full build gives, whatever is saved and in whatever order."""
import json
import os
import signal
import subprocess

import sample_map as sample
from workshop import Workshop, mapc, snapshot


class Watch(Workshop):
    def setUp(self):
        super().setUp()
        sample.write_map(self.folder)
        mapc(self.folder, "build")
        self.watcher = subprocess.Popen(
            [os.environ["MAPC"], "build", "--watch"], cwd=self.folder, text=True,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(self.watcher.__exit__, None, None, None)
        self.addCleanup(self.watcher.kill)
        signal.alarm(300)  # a watcher that misses a save would be waited for for ever
        self.addCleanup(signal.alarm, 0)
        self.next_round()

    def next_round(self):
        printed = ""
        for line in self.watcher.stderr:
            if line.startswith("Watching"):
                return printed
            printed += line
        self.fail(f"the watcher has stopped:\n{printed}")

    def save(self, name, write):
        """As an editor does, in one step."""
        write(self.scratch / name)
        os.replace(self.scratch / name, self.folder / name)
        return self.next_round()

    def replace(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        return self.save(name, lambda path: path.write_text(text.replace(old, new), "utf-8"))

    def paint(self, name, painter):
        return self.save(name, lambda path: sample.write_png(path, painter))

    def draft(self):
        mapc(self.folder, "build", "--draft", "--out", "full")
        draft = snapshot(self.folder / "build" / "draft")
        self.assertEqual(draft, snapshot(self.folder / "full" / "draft"))
        return draft

    def test_the_picture_of_a_paint_line_is_followed(self):
        def dab(radius):
            return lambda path: sample.write_png(path, white_is_clear=True, paint=lambda x, y: (
                0xff00ff if sample.within(x, y, 68, 30, radius) else sample.WHITE))

        dab(4)(self.folder / "dab.png")
        self.save("edits.txt", lambda path: path.write_text("paint dab.png\n"))
        before = self.draft()
        self.save("dab.png", dab(6))
        self.assertNotEqual(self.draft(), before)

    def test_each_source_is_followed(self):
        ledger = (self.folder / "keys.jsonl").read_bytes()
        settings = json.loads((self.folder / "map.json").read_text()) | {"wander": 90}
        edits = {
            "areas": lambda: self.paint("areas.png", sample.flooded),
            "mask": lambda: self.paint("peaks.png", lambda x, y: sample.WHITE * (x + y < 50)),
            "borders": lambda: self.paint("borders.png", lambda x, y: sample.WHITE * (y != 33)),
            "density": lambda: self.paint("density.png", lambda x, y: 0x010101 * (250 - x)),
            "heights": lambda: self.paint("heights.png", lambda x, y: 0x010101 * (y % 20 * 12)),
            "legend": lambda: self.replace("legend.csv", "Nordsee", "North Sea"),
            "terrain": lambda: self.replace("terrain.csv", "forest", "marsh"),
            "towns": lambda: self.replace("towns.csv", "Köln", "Cologne"),
            "rivers": lambda: self.replace("rivers.geojson", "-48.1", "-20.1"),
            "polygons": lambda: self.replace("cape.geojson", "110.1", "130.1"),
            "map file": lambda: self.save("map.json", lambda p: p.write_text(json.dumps(settings))),
            "areas again": lambda: self.paint("areas.png", sample.ground),
        }
        before = self.draft()
        for name, edit in edits.items():
            edit()
            after = self.draft()
            self.assertNotEqual(after, before, name)
            before = after
        self.assertEqual((self.folder / "keys.jsonl").read_bytes(), ledger)

    def test_a_real_build_beside_it_is_followed(self):
        self.paint("areas.png", sample.flooded)
        mapc(self.folder, "build")
        self.next_round()
        self.paint("areas.png", sample.ground)
        self.draft()

    def test_a_fault_is_reported_and_outlived(self):
        good = self.draft()
        self.assertIn("#010203", self.paint("areas.png", lambda x, y: 0x010203))
        self.assertIn("map.json:", self.replace("map.json", '"seed"', '"sead"'))
        self.assertEqual(snapshot(self.folder / "build" / "draft"), good)
        self.replace("map.json", '"sead"', '"seed"')
        self.paint("areas.png", sample.ground)
        self.assertEqual(self.draft(), good)

    def test_ctrl_c_stops_it(self):
        self.watcher.send_signal(signal.SIGINT)
        self.assertEqual(self.watcher.wait(60), -signal.SIGINT)
