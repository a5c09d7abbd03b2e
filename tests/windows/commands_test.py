"""Each command gives the same files and words on Windows as on Linux."""
import json
import os
import random
import re
import shutil
import signal
from pathlib import Path

import sample_map
from served import Server
from wine import WineTest, linux_mapc, on_windows
from workshop import mapc, snapshot

FROZEN = Path(__file__).resolve().parents[2] / "testdata" / "frozen"


class Commands(WineTest):
    def test_a_map_from_init_to_a_fixed_script(self):
        for path in self.folder.iterdir():
            if path.name not in ("areas.png", "legend.csv"):
                path.unlink()
        (self.folder / "çizimler").mkdir()
        for name in ["areas.png", "legend.csv"]:
            (self.folder / name).rename(self.folder / "çizimler" / name)
        self.on_both("init", "çizimler\\areas.png", ".\\çizimler\\legend.csv",
                     "--out", "Dünya\\ilk\\")
        map_file, ledger = "Dünya\\ilk\\map.json", "Dünya\\ilk\\keys.jsonl"
        self.on_both("build", map_file)
        shutil.copy(self.folder / "Dünya/ilk/keys.jsonl", self.folder / "önce.jsonl")
        places = json.loads((self.folder / "Dünya/ilk/build/hierarchy.json").read_bytes())
        key = places["locations"][0]["key"]
        self.on_both("edit", "rekey", f"location/{key}", "sirnak", "--map", map_file)
        self.assertIn("Şırnak",
                      self.on_both("edit", "rename", "sirnak", "Şırnak", "--map", map_file).stdout)
        self.assertIn(key, self.on_both("diff", "önce.jsonl", ledger).stdout)

        script = self.folder / "oyun" / "olaylar ş" / "savaş.txt"
        script.parent.mkdir(parents=True)
        script.write_bytes(f"\ufeff# Şırnak\r\ntarget = {key}\r\n".encode())
        self.on_both("check", "oyun\\**\\*.txt", f"--ledger={ledger}", status=1)
        self.on_both("check", "oyun\\", "--ledger", ledger, "--fix")
        self.assertEqual(script.read_bytes(), "\ufeff# Şırnak\r\ntarget = sirnak\r\n".encode())

    def test_those_that_only_read(self):
        self.build_and_repaint()
        self.on_both("build", "--json")
        for words in [["report", ".\\keys.jsonl"], ["show", "troy"], ["view", ".\\build"],
                      ["query", "build\\map.pack", "--key", "troy", "--json"], ["--help"],
                      ["export", "geojson", "--to", "dışa\\gis"],
                      ["export", "index", "--to", "dışa"]]:
            with self.subTest(words=words):
                self.on_both(*words)

    def test_merge(self):
        mapc(self.folder, "build")
        for side, paint in [("bizim", sample_map.flooded), ("onların", sample_map.drained)]:
            shutil.copy(self.folder / "keys.jsonl", self.folder / side)
            sample_map.write_ground(self.folder, paint)
            mapc(self.folder, "build", "--ledger", side, "--out", self.scratch / side)
        self.assertIn("is now at revision", self.on_both(
            "merge", "keys.jsonl", ".\\bizim", "onların", "--out", "birleşik\\keys.jsonl").stdout)

    def test_a_mod_of_each_game_is_exported_imported_and_changed(self):
        mapc(self.folder, "build")
        for game in ["hoi4", "eu4", "ck3", "eu5", "imperator"]:
            with self.subTest(game=game):
                self.on_both("export", game, "--to", f"modlarım\\{game}")
                picture, = (path.relative_to(self.folder) for name in ["provinces", "locations"]
                            for path in self.folder.glob(f"modlarım/{game}/**/{name}.[bp][mn][pg]"))
                self.on_both("import", str(picture).replace("/", "\\"), "--out", f"içe\\{game}")
                map_file = f"içe\\{game}\\map.json"
                self.on_both("build", map_file)
                places = json.loads((self.folder / f"içe/{game}/build/hierarchy.json").read_bytes())
                largest = max((place for place in places["locations"] if place["kind"] == "land"),
                              key=lambda place: place["pixels"])
                self.on_both("edit", "split", f"location/{largest['key']}", "--name", "Çanakkale",
                             "--map", map_file)
                before = snapshot(self.folder / "modlarım")
                self.on_both("export", game, map_file, "--to", f"modlarım\\{game}")
                self.assertNotEqual(snapshot(self.folder / "modlarım"), before)

    def test_a_mod_whose_names_have_capitals(self):
        shutil.copytree(FROZEN / "hoi4" / "game", self.folder / "Mod" / "Map")
        for path in list((self.folder / "Mod" / "Map").iterdir()):
            path.rename(path.with_name(path.name.title()))
        self.on_both("import", "Mod\\Map\\Provinces.Bmp", "--out", "new")
        self.on_both("build", "new\\map.json")
        self.on_both("export", "hoi4", "new\\map.json", "--to", "Mod")

    def test_text_in_each_encoding(self):
        """Windows has another iconv. Windows-1252 leaves five bytes undefined."""
        legend = self.folder / "legend.csv"
        text = legend.read_bytes().decode()
        for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]:
            with self.subTest(encoding=encoding):
                legend.write_bytes(text.replace("Nordsee", "Œuvre€𝒜").encode(encoding, "ignore"))
                self.on_both("build", "--draft")
        legend.write_bytes(legend.read_bytes().replace(b"\x80", b"\x81\x9d"))
        self.on_both("build", "--draft")
        for encoding, name in [("utf-16", "𝒜ğ"), ("cp1252", "Œ€"), ("cp1252", "Ağrı")]:
            with self.subTest(encoding=encoding, name=name):
                (self.folder / "edits.txt").write_bytes("# café\r\n".encode(encoding))
                self.on_both("edit", "rename", "troy", name, "--draft")

    def test_a_random_series_of_edits_strokes_and_line_ends(self):
        chance = random.Random(int(os.environ.get("MAPC_SERIES", "0")))
        self.on_both("build")
        for step in range(12):
            places = json.loads((self.folder / "build/hierarchy.json").read_bytes())["locations"]
            place = chance.choice([place for place in places
                                   if place["kind"] == "land" and place["pixels"] > 30])
            key = f"location/{place['key']}"
            words = chance.choice([["edit", "split", key], ["edit", "rekey", key, f"yer_{step}"],
                                   ["edit", "rename", key, f"Şırnak {step}"], ["build"]])
            if words == ["build"]:
                sample_map.write_ground(self.folder, chance.choice(
                    [sample_map.ground, sample_map.flooded, sample_map.drained]))
            for path in [self.folder / "keys.jsonl", *self.folder.glob("edits.txt")]:
                path.write_bytes(re.sub(b"\r?\n", chance.choice([b"\n", b"\r\n"]),
                                        path.read_bytes()))
            self.on_both(*words)
        self.on_both("build", "--locked")

    def test_the_editor(self):
        mapc(self.folder, "build")
        expected = self.files_after("edit", "rename", "troy", "Hisarlık")
        server = Server(self, self.folder, ".\\map.json")
        self.assertIn(b"<canvas", server.request("GET", "/?token=TOKEN").body)
        self.assertEqual(server.request("GET", "/state?token=0").status, 403)
        self.assertIn("port", mapc(self.folder, "serve", "--port", server.port, status=3).stderr)
        server.act("edit", words=["rename", "troy", "Hisarlık"])
        server.act("apply")
        self.assert_files(expected)
        before = server.state()["version"]
        sample_map.write_ground(self.folder, sample_map.flooded)
        server.wait_for(lambda state: state["version"] != before)
        server.stop(signal.SIGINT)

    def test_the_watcher(self):
        self.build_and_repaint()
        whole = (self.folder / "areas.png").read_bytes()
        expected = self.files_after("build", "--draft")
        sample_map.write_ground(self.folder, sample_map.ground)
        watcher = self.start_mapc("build", "--watch")
        signal.alarm(120)  # a watcher that misses a save would be waited for for ever
        self.addCleanup(signal.alarm, 0)
        rounds = (line for line in watcher.stderr if line.startswith("Watching"))
        next(rounds)
        (self.scratch / "saved").write_bytes(whole)
        os.replace(self.scratch / "saved", self.folder / "areas.png")
        next(rounds)
        self.assert_files(expected)
        watcher.send_signal(signal.SIGINT)
        watcher.wait(60)


class World(WineTest):
    def test_it_gives_the_same_bytes(self):
        """From a picture and from polygons, and from the other system's ledger after an edit."""
        world = Path(os.environ["MAPC_WORLD"])
        for name, ledger in [("painted", "p"), ("smoothed", "p"), ("vector", "v")]:
            flags = ["--ledger", f"{ledger}.jsonl", "--out", ledger]
            twin = shutil.copytree(self.folder, self.scratch / name)
            linux_mapc(twin, "build", world / f"{name}.json", *flags)
            mapc(self.folder, "build", on_windows(world / f"{name}.json"), *flags)
            self.assert_files(snapshot(twin))
