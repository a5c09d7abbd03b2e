"""The sample map, built and then edited, gives the hash in golden.txt wherever it is built.

After a change that is meant to alter the outputs: cmake --build build --target renew_golden
"""
import hashlib
import json
import sys
import tempfile
from pathlib import Path

import sample_map
from workshop import Workshop, expect, mapc, read_pixels, run

GOLDEN = Path(__file__).with_name("golden.txt")


def build_and_hash(folder, *flags, **environment):
    map_file = sample_map.write_map(folder)
    digest = hashlib.sha256()
    settings = json.loads(map_file.read_text())
    for paint, targets in [(sample_map.ground, {}), (sample_map.flooded, {"area/lodz": 12})]:
        sample_map.write_ground(folder, paint)
        map_file.write_text(json.dumps(settings | {"targets": targets}))
        mapc(folder.parent, "build", map_file, *flags, **environment)
        for name in ["keys.jsonl", "build/hierarchy.json", "build/map.pack"]:
            digest.update((folder / name).read_bytes())
        digest.update(read_pixels(folder / "build" / "locations.png").tobytes())
    return digest.hexdigest()


class Golden(Workshop):
    def check(self, folder, *flags, **environment):
        self.assertEqual(build_and_hash(folder, *flags, **environment), GOLDEN.read_text().strip(),
                         __doc__)

    def test_thread_counts(self):
        for threads in [1, 2, 3, 16]:
            with self.subTest(threads=threads):
                self.check(self.folder / str(threads), "--threads", threads)

    def test_folders(self):
        for name in ["my maps/first try", "İĞDIR ıi/地図 é%s", "caf\udce9"]:
            with self.subTest(folder=ascii(name)):
                self.check(self.folder / name, LC_ALL="C")

    def test_locales(self):
        """Turkish has other capitals for i, and both have a decimal comma."""
        if not Path("/usr/share/i18n/locales/tr_TR").exists():
            self.skipTest("the package locales is not installed")
        for language, encoding in [("tr_TR", "UTF-8"), ("de_DE", "ISO-8859-1")]:
            name = f"{language}.{encoding}"
            expect(0, run(self.scratch, "localedef", "-i", language, "-f", encoding, f"./{name}"))
            locale = {"LOCPATH": str(self.scratch), "LC_ALL": name}
            self.assertEqual(run(self.folder, "locale", "decimal_point", **locale).stdout, ",\n")
            with self.subTest(locale=name):
                leaks = GOLDEN.with_name("locale_leaks.txt")
                self.check(self.folder / f"{language} ığ", **locale,
                           LSAN_OPTIONS=f"suppressions='{leaks}':print_suppressions=0")

    def test_the_map_uses_every_feature(self):
        """Each field changes the hash, so none is there only in name."""
        build_and_hash(self.folder)
        ledger = (self.folder / "keys.jsonl").read_text(encoding="utf-8")
        for sign in ['"retire":"location"', '"origin":', '"key":"troy"', "Köln",
                     '"kind":"lake"', '"kind":"impassable"', '"new":"continent"', "Isıklı"]:
            self.assertTrue(sign in ledger, sign)
        whole = json.loads((self.folder / "map.json").read_text())
        fields = ["wrap", "seed", "density", "rivers", "elevation", "terrain", "names", "pins",
                  "archipelago"]
        variants = [whole,
                    *({key: whole[key] for key in whole if key != field} for field in fields),
                    *(whole | {"layers": whole["layers"][:i] + whole["layers"][i + 1:]}
                      for i in range(1, len(whole["layers"])))]
        packs = []
        for i, settings in enumerate(variants):
            (self.folder / "map.json").write_text(json.dumps(settings))
            mapc(self.folder, "build", "--ledger", f"{i}.jsonl", "--out", i)
            packs.append((self.folder / str(i) / "map.pack").read_bytes())
        self.assertEqual([i for i in range(1, len(packs)) if packs[i] == packs[0]], [])


# The target renew_golden.
if __name__ == "__main__" and sys.argv[1:] == ["--renew"]:
    with tempfile.TemporaryDirectory() as scratch:
        GOLDEN.write_text(build_and_hash(Path(scratch) / "map") + "\n")
