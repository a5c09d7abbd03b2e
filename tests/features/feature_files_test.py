"""A layer of many files is followed as a whole by --watch, and guarded as a whole."""
import json
import os
import signal
import subprocess

from workshop import Workshop, mapc


def square(name, west):
    ring = [[west, 2], [west + 8, 2], [west + 8, 8], [west, 8]]
    return json.dumps({"type": "Feature", "properties": {"name": name},
                       "geometry": {"type": "Polygon", "coordinates": [ring]}})


class FeatureFiles(Workshop):
    def setUp(self):
        super().setUp()
        (self.folder / "lands").mkdir()
        self.save("a.json", square("Arn", 1))
        self.save("b.json", square("Bel", 11))
        (self.folder / "map.json").write_text(json.dumps({
            "size": [80, 20], "bounds": [0, 0, 40, 10],
            "layers": [{"geojson": "lands/*.json", "kind": "land", "area": "name"}]}))

    def save(self, name, text):
        (self.scratch / name).write_text(text)
        os.replace(self.scratch / name, self.folder / "lands" / name)

    def test_watch_follows_files_that_change_come_and_go(self):
        watcher = subprocess.Popen([os.environ["MAPC"], "build", "--watch"], cwd=self.folder,
                                   text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(watcher.__exit__, None, None, None)
        self.addCleanup(watcher.kill)
        signal.alarm(120)  # a watcher that misses a save would be waited for for ever
        self.addCleanup(signal.alarm, 0)

        def next_areas():
            next(line for line in watcher.stderr if line.startswith("Watching"))
            text = (self.folder / "build" / "draft" / "hierarchy.json").read_text()
            return [name for name in ["Arn", "Bel", "Cor", "Dun"] if f'"{name}"' in text]

        self.assertEqual(next_areas(), ["Arn", "Bel"])
        self.save("b.json", square("Cor", 11))
        self.assertEqual(next_areas(), ["Arn", "Cor"])
        self.save("c.json", square("Dun", 21))
        self.assertEqual(next_areas(), ["Arn", "Cor", "Dun"])
        (self.folder / "lands" / "a.json").unlink()
        self.assertEqual(next_areas(), ["Cor", "Dun"])

    def test_no_output_overwrites_a_file_of_the_set(self):
        self.save("hierarchy.json", square("Cor", 21))
        refused = mapc(self.folder, "build", "--out", "lands", status=2)
        self.assertIn("would overwrite it", refused.stderr)
