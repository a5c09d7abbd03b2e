"""A map that is rebuilt under a running game, and saves from the build before."""
import functools
import os
import shutil

from session import GodotCase, records, sample, scratch
from workshop import mapc

WAIT = "while t.heard.is_empty():\n    await t.process_frame\nt.pack = map.pack\nreturn t.heard"


@functools.cache
def edited():
    """Troy is split, another location joins its neighbor, and a third gets a new key."""
    folder = scratch() / "edited"
    shutil.copytree(sample().parent, folder)
    places = {each["key"]: each for each in records(sample())}
    gone, heir = next((key, other) for key, each in places.items() for other in each["neighbors"]
                      if each["kind"] == places[other]["kind"] == "sea"
                      and each["parent"] == places[other]["parent"])
    rekeyed = next(key for key, each in places.items() if each["kind"] == "impassable")
    (folder / "edits.txt").write_text(
        f"split troy --key aaa_new\njoin {gone} {heir}\nrekey {rekeyed} aab_rekeyed\n")
    mapc(folder, "build")
    return folder / "build", gone, heir, rekeyed


class Reloading(GodotCase):
    def setUp(self):
        self.file = scratch() / "watched.pack"
        shutil.copy(sample() / "map.pack", self.file)
        self.show(self.file)
        self.assertEqual(self.ask("t.heard"), [["changed", False]])
        self.do('t.heard.clear()\nt.kept.old = pack')

    def rebuild(self):
        shutil.copy(edited()[0] / "map.pack", self.file)
        self.assertEqual(self.do(WAIT), [["changed", True]])

    def by_key(self, expression):
        return dict(self.for_each(f"[pack.get_key(i), {expression}]"))

    def test_colors_countries_and_the_highlight_follow_their_keys(self):
        _, gone, heir, rekeyed = edited()
        self.do(f"""
            map.paint(range(pack.get_count()).map(pack.get_color))
            map.set_countries(range(pack.get_count()))
            map.highlight([pack.find("{gone}")])
            await t.settle()""")
        state = "map.get_color(i), map.get_country(i)"
        wanted = self.by_key(f"[{state}]")
        wanted |= {"aaa_new": wanted["troy"], "aab_rekeyed": wanted.pop(rekeyed)}
        del wanted[gone]
        self.rebuild()
        self.assertEqual(self.by_key(f"[{state}]"), wanted)
        self.assertEqual(self.ask("Array(map._highlighted).map(pack.get_key)"), [heir])
        self.assertEqual(self.ask("map.carry(t.kept.old.get_keys(), t.kept.old, '').slice(0, 2)"),
                         ["troy", rekeyed])
        self.do("await t.settle()")

    def test_a_column_is_painted_from_the_new_data(self):
        self.do('map.paint_column("people")')
        before = self.by_key("map.get_color(i)")
        self.rebuild()
        after = self.by_key("map.get_color(i)")
        self.assertNotEqual(after[edited()[2]], before[edited()[2]])
        self.do('map.paint_column("people")')
        self.assertEqual(after, self.by_key("map.get_color(i)"))

    def test_a_bad_file_leaves_the_map_and_a_good_one_is_taken_later(self):
        before = self.ask("pack.get_fingerprint()")
        for spoil in lambda: self.file.write_bytes(self.file.read_bytes()[:999]), self.file.unlink:
            spoil()
            (what, message), = self.refuse(WAIT, str(self.file))
            self.assertEqual([what, self.ask("pack.get_fingerprint()")], ["failed", before])
            self.assertIn(str(self.file), message)
            self.do("t.heard.clear()")
        self.rebuild()

    def test_a_copy_that_sets_the_length_first_is_taken_when_it_ends(self):
        whole = (edited()[0] / "map.pack").read_bytes()
        self.file.write_bytes(whole[:999].ljust(len(whole), b"\0"))
        begun = self.file.stat()
        self.refuse("map.reload()\nt.heard.clear()", str(self.file))
        self.file.write_bytes(whole)
        os.utime(self.file, ns=(begun.st_atime_ns, begun.st_mtime_ns))
        self.assertEqual(self.do("map._next_watch_msec = 0\nawait t.settle()\nreturn t.heard"),
                         [["changed", True]])

    def test_the_same_map_is_no_change_and_watching_can_be_off(self):
        self.assertEqual(self.ask("[map.reload(), map.pack == pack, t.heard]"), [True, True, []])
        self.do("map.watch = false")
        shutil.copy(edited()[0] / "map.pack", self.file)
        self.assertEqual(self.do("map._next_watch_msec = 0\nawait t.settle()\nreturn t.heard"), [])
        self.assertEqual(self.ask("[map.reload(), t.heard]"), [True, [["changed", True]]])

    def test_another_map_takes_over_nothing(self):
        self.refuse("""
            map.paint_column("people")
            map.set_countries(range(pack.get_count()))
            map.highlight([0])
            map.pack_path = "res://map.pack"
            t.pack = map.pack
            await t.settle()""", 'no column "people"')
        self.assertEqual({tuple(each) for each in
                          self.for_each("[map.get_color(i), map.get_country(i)]")},
                         {("#ffffff00", -1)})

    def test_old_keys(self):
        _, gone, heir, _ = edited()
        self.rebuild()
        answers = self.ask(f"""[
            pack.get_key(pack.resolve("{gone}")), pack.find("{gone}"), pack.resolve("never"),
            ["troy", "{gone}", "never"].map(pack.get_key_status)
                == [MapcPack.KEY_LIVE, MapcPack.KEY_RETIRED, MapcPack.KEY_UNKNOWN],
            pack.get_lineage(t.kept.old.get_revision()) == MapcPack.REVISION_OLDER,
            t.kept.old.get_lineage(pack.get_revision()) == MapcPack.REVISION_UNKNOWN]""")
        self.assertEqual(answers, [heir, -1, -1, True, True, True])
        matched = self.by_key(f'pack.match_keys(["never", "troy", "{gone}", "troy"])[i]')
        self.assertEqual({key: at for key, at in matched.items() if at >= 0},
                         {"troy": 1, "aaa_new": 1, heir: 2})
        self.assertEqual(self.ask('pack.divide(t.kept.old.get_keys(), t.kept.old.get_integers('
                                  '"people"), t.kept.old.get_revision())'),
                         self.ask('pack.get_integers("people")'))
