"""Seeded edits of every kind, in a mod of each game that has all the files which mapc knows."""
import json
import random
import re
import shutil

from modding import PICTURES, ModdingCase, tiles

SEEDS = range(2)
ROUNDS = 3
NOTE = b"# the modder's own\r\n"


class Follow(ModdingCase):
    def make_mod(self, game, seed):
        """An export of a generated map, saved on Windows and with a comment in each script."""
        for path in list(self.folder.iterdir()):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        rows = ["5555555555555555"] * 3 + ["5111112222555445"] * 3 + ["5116132222225445"] * 2
        rows += ["5111112222555555"] * 3 + ["5555555555555555"] * 5
        self.paint("a.png", tiles(*([int(cell) for cell in row] for row in rows)))
        self.write("a.csv", "color,kind,area,region,continent\n#010101,land,Ash,West,Mu\n"
                   "#020202,land,Birch,East,Mu\n#030303,impassable,Alps,West,Mu\n"
                   "#040404,land,Isle,East,Mu\n#050505,sea,,,\n#060606,lake,,,\n")
        self.write("map.json", json.dumps({
            "layers": [{"image": "a.png", "legend": "a.csv"}], "straits": {"reach": 12},
            "wrap": True, "seed": seed, "locations": {"land": 24, "sea": 8}}))
        self.mapc("build")
        self.mapc("export", game, "--to", "mod")
        for name, contents in self.files("mod").items():
            if name.endswith((".txt", ".map")) and b"{" in contents:
                self.write(f"mod/{name}", contents.replace(b"\n", b"\r\n") + NOTE)
        self.adopt(f"mod/{PICTURES[game]}")

    def edit(self, *words):
        self.mapc("edit", *words, "--map", "p/map.json")

    def add_island(self, rng):
        pixels = self.pixels("p/painted.png")
        color = 0xfe0000 + len(self.text("p/painted.csv").splitlines())
        x, y = rng.randrange(2, 120), rng.randrange(104, 120)
        pixels[y:y + 4, x:x + 4] = color
        self.paint("p/painted.png", pixels)
        self.write("p/painted.csv", self.text("p/painted.csv") + f"#{color:06x},land\n")
        self.mapc("build", "p/map.json", "--retire-names")

    def edit_at_random(self, rng):
        places = self.places()["location"]
        kind = rng.choice(["land", "land", "sea"])
        own = [place for place in places.values() if place["kind"] == kind]
        pairs = [(place["key"], other) for place in own for other in place["neighbors"]
                 if places[other]["kind"] == kind]
        one, other = rng.choice(pairs)
        verb = rng.choice(["split", "split", "join", "join", "island", "move", "rename"])
        if verb == "split":
            self.edit(verb, "location/" + rng.choice(
                [place["key"] for place in own if place["pixels"] > 100]))
        elif verb == "join":
            self.edit(verb, f"location/{one}", f"location/{other}")
        elif verb == "island":
            self.add_island(rng)
        elif verb == "rename":
            self.edit(verb, f"location/{one}", f"Näs {rng.randrange(99)}")
        elif places[one]["parent"] != places[other]["parent"]:
            self.edit(verb, f"location/{one}", f"province/{places[other]['parent']}")

    def export(self, game):
        return self.mapc("export", game, "p/map.json", "--to", "mod")

    def expect_no_change(self, game):
        before = self.files("mod")
        self.assertNotIn("changed-in", self.export(game).stderr)
        self.assertEqual(self.changed(before, "mod"), [])

    def expect_to_come_in_again(self, game):
        shutil.rmtree(self.folder / "q", ignore_errors=True)
        self.adopt(f"mod/{PICTURES[game]}", out="q")
        self.assert_same(*({place["color"]: (place["kind"], place["key" if game == "eu5" else "id"])
                            for place in self.places(build)["location"].values()}
                           for build in ("p/build", "q/build")))

    def follow(self, game, seed):
        rng = random.Random(f"{game} {seed}")
        self.make_mod(game, seed)
        noted = [name for name, contents in self.files("mod").items() if NOTE in contents]
        self.expect_no_change(game)
        for _ in range(ROUNDS):
            for _ in range(3):
                self.edit_at_random(rng)
            told = self.export(game).stderr
            self.assertEqual(re.findall(r".*\[rule-(?:definitions|positions)\]", told), [])
            self.fix(game)
            self.expect_no_change(game)
        self.expect_to_come_in_again(game)
        files = self.files("mod")
        for name in filter(files.__contains__, noted):
            self.assertIn(NOTE, files[name], name)
            self.assertNotRegex(files[name], rb"(?<!\r)\n", name)

    def fix(self, game):
        """What is stale afterwards has been listed for a person."""
        words = "check", "mod", "--game", game, "--ledger", "p/keys.jsonl", "--json"
        fixed, after = (json.loads(self.mapc(*words, *flags, status=None).stdout)["findings"]
                        for flags in (["--fix"], []))
        self.assertEqual(
            sorted((found["file"], found["key"]) for found in after),
            sorted((found["file"], found["key"]) for found in fixed
                   if found["fix"] not in ("rewrite", "drop")))

    def test_each_games_mod_follows(self):
        for game in PICTURES:
            for seed in SEEDS:
                with self.subTest(game=game, seed=seed):
                    self.follow(game, seed)
