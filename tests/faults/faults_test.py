"""Spoils each file operation of each command that writes, in every way, one at a time.

With FAULT_STRIDE=N only every Nth fault is tried, for slow builds.
"""
import functools
import http.client
import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sample_map
from served import Server
from workshop import Image, Workshop, expect, mapc, read_pixels, run, snapshot

STRIDE = int(os.environ.get("FAULT_STRIDE", "1"))
INTERRUPTS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
NEEDS_ROOM = {"create", "write", "fsync", "rename", "mkdir"}
CHANGE_NOTHING = {"stat", "lstat", "fstat", "realpath", "open", "read", "opendir", "readdir"}
BUILD = ["build", "--threads", "1"]
RELEASED = Path(__file__).resolve().parents[2] / "testdata" / "formats" / "1"
OUTLINED = RELEASED.with_name("1-outlines")
MODS = RELEASED.with_name("1-mods")
CACHED = {"MAPC_NO_CACHE": ""}
CACHE = "build/.mapc-cache"
JOURNAL = "mod/mapc-export"
tally = Counter()


def shimmed(kind, at):
    # ASan would otherwise insist on being loaded before the shim.
    return {"LD_PRELOAD": os.environ["FAULT_SHIM"], "FAULT_AT": str(at),
            "FAULT_KIND": kind if isinstance(kind, str) else str(int(kind)),
            "ASAN_OPTIONS": "verify_asan_link_order=0:abort_on_error=1"}


def is_side_file(name):
    return name.endswith((".partial", ".lock"))


def differing(one, other):
    return sorted(name for name in one.keys() | other.keys()
                  if one.get(name, 0) != other.get(name, 0))


def faults_at(number, operation, previous):
    yield from ["fail", INTERRUPTS[number % len(INTERRUPTS)]]
    # After an operation that changes nothing, a kill leaves what it would have left before that.
    if previous not in CHANGE_NOTHING or operation == "write":
        yield signal.SIGKILL
    if operation in NEEDS_ROOM:
        yield "full"
    if operation in ("read", "write"):
        yield "short"


def faults_at_writes(log, step=1):
    """For a command that reads as another does. Of many like files, a `step` takes only some."""
    return [(kind, number) for number, (operation, path) in enumerate(log, 1)
            if operation not in CHANGE_NOTHING and (operation != "close" or is_side_file(path))
            for kind in faults_at(number, operation, None)][::step]


def read_log(path, folder):
    return [(name, os.path.relpath(folder / file, folder)) for name, file
            in (line.split("\t") for line in path.read_text().splitlines())]


class Job:
    """A command, and what it does to a folder when nothing goes wrong."""
    copies = itertools.count()

    def __init__(self, folder, words, status=0, **environment):
        self.folder, self.words = folder, words
        self.before = snapshot(folder)
        copy = self.copy()
        log = folder.parent / "log"
        self.result = mapc(copy, *words, status=status, FAULT_LOG=str(log), **shimmed("fail", 0),
                           **environment)
        self.after = snapshot(copy)
        self.log = read_log(log, copy)
        self.renamed = [path.removesuffix(".partial") for name, path in self.log
                        if name == "rename" and not path.startswith(JOURNAL)]
        # What it removes when all else is done. One of these that stays does no harm.
        self.spare = [path for name, path in self.log
                      if name == "unlink" and path in self.before]

    def snapshot(self, folder):
        left = snapshot(folder)
        is_done = left.get(self.renamed[0]) == self.after[self.renamed[0]]
        return {name: left[name] for name in left
                if name != JOURNAL and not (is_done and name in self.spare)}

    def copy(self):
        return shutil.copytree(self.folder, self.folder.parent / f"copy{next(self.copies)}")


class Faults(Workshop):
    def setUp(self):
        super().setUp()
        sample_map.write_map(self.folder)

    def build_and_edit(self):
        mapc(self.folder, "build")
        sample_map.write_ground(self.folder, sample_map.flooded)

    def check_order(self, job):
        """What a power cut needs: bytes are synced before their rename, and the first rename
        before the second."""
        self.assertLessEqual({name for name in differing(job.before, job.after)
                              if job.after.get(name) is not None}, set(job.renamed))
        renames = [i for i, (name, _) in enumerate(job.log) if name == "rename"]
        for path in job.renamed:
            steps = [name for name, file in job.log[:renames[0]]
                     if file == f"{path}.partial" and name in ("write", "fsync")]
            self.assertEqual(steps[-1], "fsync", path)
        first = job.log[renames[0]][1]
        between = job.log[renames[0]:(renames + [None])[1]]
        for made in [first, *(path for name, path in job.log if name == "mkdir")]:
            if first.startswith(made):
                self.assertIn(("fsync", os.path.dirname(made) or "."), between)

    def check_files(self, job, left):
        """Each is wholly old or wholly new, and none is new before the first is."""
        for name in (job.before.keys() | left.keys()) - set(filter(is_side_file, left)):
            self.assertTrue(left.get(name, 0) in (job.before.get(name, 0), job.after.get(name, 0)),
                            f"{name} is neither old nor new")
        if left.get(job.renamed[0]) != job.after[job.renamed[0]]:
            self.assertEqual([name for name in job.renamed
                              if left.get(name) != job.before.get(name)], [])

    def check_outcome(self, job, kind, number, result, left):
        operation = job.log[number - 1][0]
        if kind in INTERRUPTS:
            self.assertEqual(result.returncode, -kind)
            self.assertTrue(left in (job.before, job.after), differing(left, job.before))
        elif kind == signal.SIGKILL:
            self.assertEqual(result.returncode, -kind)
        elif result.returncode == 0:
            self.assertFalse(kind != "short" and operation in NEEDS_ROOM, "it went unnoticed")
            self.assertEqual([name for name in differing(left, job.after)
                              if operation != "unlink" or not is_side_file(name)], [])
        else:
            self.assertNotEqual(kind, "short", result.stderr)
            # A path that cannot be looked up is reported as a bad one.
            statuses = (2, 3) if operation in ("stat", "lstat", "realpath") else (3,)
            self.assertIn(result.returncode, statuses, result.stderr)
            self.assertTrue(result.stderr)
            if left.get(job.renamed[0]) != job.after[job.renamed[0]]:
                # A file that could not be locked may be another's, so it is not removed.
                self.assertEqual([name for name in differing(left, job.before)
                                  if operation not in ("flock", "fstat", "stat")
                                  or left[name] not in (b"", None)], [])

    def check_recovery(self, job, folder, left):
        last = job.renamed[-1]
        if last.endswith("/map.json") and last in left:
            # The new project is whole, so what comes next is its build.
            self.assertEqual([name for name in differing(left, job.after)
                              if not is_side_file(name)], [])
            mapc(folder, "build", last, **shimmed("fail", 0))
            self.assertEqual(list(filter(is_side_file, snapshot(folder))), [])
        elif job.words[0] == "edit" and left.get("edits.txt") == job.after["edits.txt"]:
            # The same words again would be a second edit.
            if "undo" in job.words:
                mapc(folder, *job.words, status=2, **shimmed("fail", 0))
            else:
                mapc(folder, *BUILD, *{"--draft"} & set(job.words), **shimmed("fail", 0))
            self.assertEqual(differing(job.snapshot(folder), job.after), [], "after the next run")
        else:
            mapc(folder, *job.words, **shimmed("fail", 0))
            self.assertEqual(differing(snapshot(folder), job.after), [], "after the next run")

    def try_fault(self, job, folder, kind, number):
        result = run(folder, os.environ["MAPC"], *job.words, **shimmed(kind, number))
        left = job.snapshot(folder)
        self.check_files(job, left)
        self.check_outcome(job, kind, number, result, left)
        # From a folder that is just as it was or should be, the next run holds no surprise.
        if left not in (job.before, job.after) or (folder / JOURNAL).exists():
            self.check_recovery(job, folder, left)

    def try_each(self, job, faults, attempt):
        """`attempt` gets a copy of the job's folder, and a fault's kind and number."""
        def failure_of(fault):
            folder = job.copy()
            try:
                attempt(folder, *fault)
            except AssertionError as error:
                return f"{fault[0]!r} at {fault[1]} {job.log[fault[1] - 1]}: {error}"
            finally:
                shutil.rmtree(folder)

        faults = faults[::STRIDE]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            failures = list(filter(None, pool.map(failure_of, faults)))
        self.assertTrue(faults)
        self.assertFalse(failures, "\n" + "\n".join(failures[:20]))
        tally.update("interrupt" if kind in INTERRUPTS else "kill" if kind == signal.SIGKILL
                     else "pause" if kind == signal.SIGSTOP else kind for kind, _ in faults)
        print(f"{self.id()}: {len(job.log)} operations, {len(faults)} faults", file=sys.stderr)

    def spoil(self, *words):
        job = Job(self.folder, words)
        self.check_order(job)
        faults = [(kind, number) for number, (operation, _) in enumerate(job.log, 1)
                  for kind in faults_at(number, operation, job.log[number - 2][0])]
        self.try_each(job, faults, functools.partial(self.try_fault, job))
        return job

    def spoil_writes(self, *words, step=1):
        job = Job(self.folder, words)
        self.check_order(job)
        self.try_each(job, faults_at_writes(job.log, step), functools.partial(self.try_fault, job))
        return job

    def test_first_build(self):
        job = self.spoil(*BUILD, "--ledger", "keys/of/map.jsonl")
        self.assertEqual(job.renamed[0], "keys/of/map.jsonl")

    def test_build_after_an_edit(self):
        self.build_and_edit()
        self.assertEqual(self.spoil(*BUILD).renamed[0], "keys.jsonl")

    def test_upgrade(self):
        shutil.copytree(RELEASED, self.folder / "old")
        job = self.spoil("upgrade", "old/map.json", "--threads", "1")
        self.assertEqual(job.renamed[0], "old/keys.jsonl")

    def test_merge(self):
        ledger = self.folder / "keys.jsonl"
        mapc(self.folder, "build")
        for side, paint in [("ours", sample_map.flooded), ("theirs", sample_map.drained)]:
            shutil.copy(ledger, self.folder / side)
            sample_map.write_ground(self.folder, paint)
            mapc(self.folder, "build", "--ledger", side, "--out", self.scratch / side)
        self.spoil("merge", "keys.jsonl", "ours", "theirs", "--out", "ours")

    def test_check_fix(self):
        self.build_and_edit()
        report = json.loads(mapc(self.folder, "build", "--json").stdout)
        key = next(gone["key"] for gone in report["retired"]
                   if gone["level"] == "location" and gone["heir"])
        (self.folder / "game" / "events").mkdir(parents=True)
        for name, text in [("places.txt", "%s = { }\n"), ("setup.txt", "capital = %s\n"),
                           ("events/war.txt", "target = %s\n")]:
            (self.folder / "game" / name).write_text(text % key)
        job = self.spoil("check", "--ledger", "keys.jsonl", "game", "--fix")
        self.assertEqual(len(job.renamed), 3)

    def test_init(self):
        self.spoil("init", "areas.png", "--out", "new")

    def test_import(self):
        mapc(self.folder, "build")
        mapc(self.folder, "export", "ck3", "--to", "mod")
        sample_map.write_table(self.folder / "retired.csv",
                               [("level", "key", "id"), ("location", "atlantis", 900)])
        picture = next(self.folder.glob("mod/**/provinces.png")).relative_to(self.folder)
        job = self.spoil("import", picture, "--retired", "retired.csv", "--out", "new")
        self.assertEqual(job.renamed[0], "new/keys.jsonl")

    def test_export_over_an_older_one(self):
        words = ["export", "ck3", "--to", "mod", "--threads", "1"]
        mapc(self.folder, "build")
        mapc(self.folder, *words)
        sample_map.write_ground(self.folder, sample_map.flooded)
        mapc(self.folder, "build")
        self.spoil(*words)

    def start_small_map(self, **settings):
        """One with two sources, since the builds above spoil the reading of every kind."""
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        for name in ["areas.png", "legend.csv", "keys.jsonl"]:
            shutil.copy(OUTLINED / name, self.folder)
        settings |= json.loads((OUTLINED / "map.json").read_text())
        (self.folder / "map.json").write_text(json.dumps(settings))

    def repaint(self):
        pixels = read_pixels(OUTLINED / "locations.png")
        pixels[8:12, 9:13] = 1, 2, 3
        Image.fromarray(pixels).save(self.folder / "repainted.png")

    def test_edit(self):
        self.start_small_map()
        self.repaint()
        mapc(self.folder, "edit", "rename", "area/west", "Wessex")
        job = self.spoil("edit", "paint", "repainted.png", "--threads", "1")
        self.assertRegex(" ".join(job.renamed), r"^paint-\w+.txt edits.txt keys.jsonl build/")
        at = job.log.index(("rename", "keys.jsonl.partial")) + 1
        self.assertEqual(job.log[:at].count(("fsync", ".")), 2)
        self.assertIn(("fsync", "."), job.log[at:])
        self.assertIn("run mapc build to finish",
                      mapc(self.folder, *job.words, status=3, **shimmed("fail", at)).stderr)

    def test_undo(self):
        self.start_small_map()
        self.repaint()
        mapc(self.folder, "edit", "paint", "repainted.png", "--draft")
        job = self.spoil("edit", "undo")
        self.assertRegex(" ".join(job.spare), r"^paint-\w+.txt$")

    def test_data_fix(self):
        columns = {"people": {"type": "integer", "carry": "share"}}
        tables = {"location": "east_z96n", "area": "west"}
        self.start_small_map(data=[{"csv": f"{level}.csv", "level": level, "columns": columns}
                                   for level in tables])
        for level, key in tables.items():
            sample_map.write_table(self.folder / f"{level}.csv", [("key", "people"), (key, 900)])
        mapc(self.folder, "edit", "rekey", "area/west", "wessex")
        self.assertEqual(self.spoil("data", "--fix").renamed, ["location.csv", "area.csv"])

    def test_a_set_value_counts_once_wherever_its_fix_stops(self):
        """The edits file is written twice, so it may be neither old nor new."""
        self.start_small_map(data=[{"csv": "people.csv", "columns": {
            "people": {"type": "integer", "carry": "share"}}}])
        (self.folder / "people.csv").write_text("key,people\neast_n7d7,5\n")
        (self.folder / "edits.txt").write_text(
            "set people 900 east_x1rp\njoin east_x1rp east_n7d7\n")
        mapc(self.folder, "build")
        job = Job(self.folder, ["data", "--fix"])
        self.assertEqual(job.renamed, ["edits.txt", "people.csv", "edits.txt"])
        self.assertEqual(job.after["people.csv"], b"key,people\neast_n7d7,905\n")
        self.check_repeats(job, [(kind, number) for number, (operation, _) in enumerate(job.log, 1)
                                 for kind in ("fail", signal.SIGKILL)
                                 if operation not in CHANGE_NOTHING])

    def check_repeats(self, job, faults):
        """For a command with several commits: wherever it stops, the same words finish it."""
        def attempt(folder, kind, number):
            run(folder, os.environ["MAPC"], *job.words, **shimmed(kind, number))
            mapc(folder, *job.words, status=job.result.returncode, **shimmed("fail", 0))
            self.assertEqual(differing(snapshot(folder), job.after), [])

        self.try_each(job, faults, attempt)

    def test_edit_set(self):
        self.start_small_map(data=[{"csv": "people.csv", "columns": {
            "people": {"type": "integer", "carry": "share"}}}])
        (self.folder / "people.csv").write_text("key,people\neast_n7d7,5\n")
        job = Job(self.folder, ["edit", "set", "people", "9", "east_x1rp", "--threads", "1"])
        self.assertEqual((job.renamed[0], job.renamed[-2:]),
                         ("edits.txt", ["people.csv", "edits.txt"]))
        self.check_repeats(job, faults_at_writes(job.log, 4))

    def test_data_fill(self):
        self.start_small_map(data=[{"csv": "tables/rain.csv", "columns": {"rain": {
            "type": "integer", "carry": "share",
            "fill": {"image": "areas.png", "combine": "sum"}}}}])
        self.assertEqual(self.spoil_writes("data", "--fix").renamed, ["tables/rain.csv"])

    def test_draft(self):
        self.start_small_map()
        job = self.spoil_writes("edit", "split", "east_x1rp", "--draft", "--threads", "1", step=4)
        self.assertNotIn("keys.jsonl", job.renamed)

    def test_mark_faults(self):
        self.start_small_map()
        (self.folder / "legend.csv").write_text("color,kind,area\n#204080,sea,Ocean\n")
        job = Job(self.folder, [*BUILD, "--mark-faults", "faults.png"], status=2)
        self.assertEqual(job.renamed, ["faults.png"])
        self.check_repeats(job, faults_at_writes(job.log))

    def test_view(self):
        self.start_small_map()
        mapc(self.folder, "build", "--out", "map/build")
        self.spoil_writes("view", "map/build", "--out", "pages/view.html")

    def test_report(self):
        self.start_small_map()
        self.spoil_writes("report", "keys.jsonl", "--out", "report.csv")

    def test_export_of_each_other_kind(self):
        """They share their way of writing with the one above."""
        self.start_small_map()
        for kind in ["geojson", "index", "table", "names"]:
            with self.subTest(kind):
                self.spoil_writes("export", kind, "--to", "out", "--threads", "1", step=7)
        for game in ["eu4", "eu5", "hoi4"]:
            with self.subTest(game):
                self.spoil_moves("export", game, step=3)

    def spoil_moves(self, *words, step=1):
        """The mod is then a mix of old and new files, and those are what an export goes by."""
        job = Job(self.folder, [*words, "--to", "mod", "--threads", "1"])
        self.check_order(job)
        moves = [(kind, number) for number, (operation, _) in enumerate(job.log, 1)
                 for kind in [signal.SIGKILL if number % 3 else "fail"]
                 if operation == "rename" or (operation == "unlink" and kind != "fail")]
        self.check_repeats(job, moves[::step] + faults_at_writes(job.log, 61))
        return job

    def start_mod(self, game, *lines):
        shutil.rmtree(self.folder)
        shutil.copytree(MODS / game, self.folder)
        with (self.folder / "edits.txt").open("a") as edits:
            edits.writelines(line + "\n" for line in ["split location/elm --key yew", *lines])
        mapc(self.folder, "build", "--out", self.scratch / game)

    def test_export_into_the_imported_mod(self):
        self.start_mod("hoi4", "join location/elm location/yew")
        self.spoil_moves("export", "hoi4")

    def test_export_that_renumbers(self):
        self.start_mod("imperator", "join location/elm location/yew")
        self.spoil_moves("export", "imperator", "--renumber")

    def test_export_that_renumbers_the_whole_mod(self):
        self.start_mod("eu4")
        (self.folder / "mod/history/provinces/6 - Cedar.txt").unlink()
        mapc(self.folder, "export", "eu4", "--to", "mod")
        job = self.spoil_moves("export", "eu4", "--renumber", "--apply")
        self.assertEqual(job.spare, ["mod/history/provinces/8 - yew.txt"])

    def test_a_journal_spares_a_later_change_and_leads_nowhere_else(self):
        self.start_mod("hoi4")
        words = ["export", "hoi4", "--to", "mod", "--threads", "1"]
        at = Job(self.folder, words).log.index(("rename", "mod/map/definition.csv.partial")) + 1
        mapc(self.folder, *words, status=-signal.SIGKILL, **shimmed(signal.SIGKILL, at))
        journal, changed = self.folder / JOURNAL, self.folder / "mod/map/buildings.txt"
        whole = journal.read_bytes()
        (self.folder / "mod/link").symlink_to(self.scratch)
        astray = [whole.replace(b" map/buildings.txt", b" " + name) for name in
                  [b"../buildings.txt", b"new/../../a.txt", b"link/new/a.txt", b".git/config"]]
        for damaged in [whole[:-1], *astray]:
            journal.write_bytes(damaged)
            self.assertIn("it is damaged", mapc(self.folder, *words, status=2).stderr)
        journal.write_bytes(whole)
        changed.write_bytes(b"1;bunker;1.23;9.00;4.56;0.00;0\n" + changed.read_bytes())
        mapc(self.folder, *words)
        self.assertIn(b"1;bunker;1.23;", changed.read_bytes())
        self.assertFalse(journal.exists())

    def test_a_journal_in_the_folder_of_the_map_is_finished_above_it_too(self):
        self.start_mod("hoi4")
        words = ["export", "hoi4", "--to", "mod/map", "--threads", "1"]
        at = Job(self.folder, words).log.index(("rename", "mod/map/definition.csv.partial")) + 1
        mapc(self.folder, *words, status=-signal.SIGKILL, **shimmed(signal.SIGKILL, at))
        journal = self.folder / "mod/map/mapc-export"
        self.assertIn(b" ../history/states/", journal.read_bytes())
        mapc(self.folder, *words)
        self.assertFalse(journal.exists())

    def serve(self, folder, kind, number, **environment):
        """Makes a stroke, undoes it, redoes it and applies it. Returns the files after each of
        those that was done."""
        settings = shimmed(kind, number) | environment | {"FAULT_SERVER": "1"}
        states = []
        server = Server(self, folder, "--threads", "1",
                        wrapper=["env", *(f"{name}={value}" for name, value in settings.items())])
        try:
            for action, fields in [("edit", {"words": ["split", "east_x1rp"]}), ("undo", {}),
                                   ("redo", {}), ("apply", {})]:
                answer = server.act(action, **fields)
                if answer["outcome"] != "done":
                    self.assertTrue(answer["diagnostics"] or answer["outcome"] == "outdated")
                    break
                states.append({name: data for name, data in snapshot(folder).items()
                               if not is_side_file(name)})
        except (OSError, http.client.HTTPException):
            self.assertEqual((kind, server.process.wait()), (signal.SIGKILL, -signal.SIGKILL))
        finally:
            server.kill()
        return states

    def test_serve(self):
        self.start_small_map()
        job = Job(self.folder, ["edit", "split", "east_x1rp"])
        copy, log = job.copy(), self.scratch / "log"
        states = self.serve(copy, "fail", 0, FAULT_LOG=str(log))
        self.assertEqual((len(states), states[-1]), (4, job.after))
        job.log = read_log(log, copy)

        def attempt(folder, kind, number):
            done = self.serve(folder, kind, number)
            self.assertTrue(done == states[:len(done)], "it says that it has done what it has not")
            left = snapshot(folder)
            for name in left.keys() - filter(is_side_file, left):
                self.assertTrue(any(left[name] == state.get(name)
                                    for state in [job.before, *states]), name)
            is_applied = left["keys.jsonl"] == job.after["keys.jsonl"]
            if left.get("edits.txt") and not is_applied:
                mapc(folder, "edit", "undo", **shimmed("fail", 0))
            mapc(folder, *(BUILD if is_applied else job.words), **shimmed("fail", 0))
            self.assertEqual(differing(snapshot(folder), job.after), [])

        self.try_each(job, [(kind, number) for kind, number in faults_at_writes(job.log)
                            if kind in ("fail", signal.SIGKILL)][::3], attempt)

    def check_next_build(self, folder):
        """Whatever the cache holds, it says what a whole build does."""
        ours, whole = (mapc(folder, *BUILD, "--dry-run", "--json", *flags, **CACHED)
                       for flags in ([], ["--no-cache"]))
        self.assertEqual((ours.stdout, ours.stderr), (whole.stdout, whole.stderr))

    def test_no_fault_of_the_cache_fails_a_build(self):
        self.start_small_map()
        for is_idle in (False, True):
            job = Job(self.folder, BUILD, **CACHED)
            self.assertEqual((bool(job.renamed), CACHE in job.after), (not is_idle, True))

            def attempt(folder, kind, number):
                result = run(folder, os.environ["MAPC"], *BUILD, **shimmed(kind, number), **CACHED)
                if isinstance(kind, str):
                    self.assertEqual((result.returncode, result.stdout, result.stderr),
                                     (0, job.result.stdout, job.result.stderr))
                mapc(folder, *BUILD, **shimmed("fail", 0), **CACHED)
                self.assertEqual(differing(snapshot(folder), job.after), [])

            self.try_each(job, [
                (kind, number) for number, (operation, path) in enumerate(job.log, 1)
                for kind in faults_at(number, operation, job.log[number - 2][0])
                if path == CACHE or (is_idle and path != "." and kind in ("fail", "short"))
            ], attempt)
            mapc(self.folder, *BUILD, **CACHED)

    def test_a_source_that_is_saved_at_any_step_leaves_no_false_cache(self):
        self.start_small_map()
        old = (self.folder / "legend.csv").read_bytes()
        new = old.replace(b"Mere", b"Moor")
        job = Job(self.folder, BUILD, **CACHED)

        def attempt(folder, kind, number):
            path = folder / "legend.csv"
            build = self.start_and_pause(folder, number, BUILD, **CACHED)
            dates = path.stat()
            path.write_bytes(new)
            os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
            build.send_signal(signal.SIGCONT)
            self.assertEqual(build.wait(), 0)
            for text in (new, old):
                path.write_bytes(text)
                self.check_next_build(folder)

        self.try_each(job, [(signal.SIGSTOP, number) for number, (operation, path)
                            in enumerate(job.log, 1)
                            if path in ("legend.csv", CACHE) and operation != "fstat"], attempt)

    def test_the_shim_knows_every_call_that_changes_a_file(self):
        writers = {"creat", "openat", "pwrite", "writev", "pwritev", "fdatasync", "truncate",
                   "renameat", "renameat2", "link", "linkat", "symlink", "unlinkat",
                   "mkdirat", "mkstemp", "sendfile", "copy_file_range", "posix_fallocate", "open64"}
        symbols = expect(0, run(self.folder, "nm", "-Du", os.environ["MAPC"])).stdout.split()
        called = {symbol.split("@")[0] for symbol in symbols}
        self.assertIn("fsync", called)
        self.assertEqual(called & writers, set())

    def start_and_pause(self, folder, number, words, **environment):
        process = subprocess.Popen([os.environ["MAPC"], *words], cwd=folder,
                                   env=os.environ | shimmed(signal.SIGSTOP, number) | environment,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        stop = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        self.assertEqual(stop.si_code, os.CLD_STOPPED)
        return process

    def test_a_second_build_at_each_step_of_the_first(self):
        """Each has an edit of its own. The ledger must be as if those that passed took turns."""
        self.build_and_edit()
        sample_map.write_ground(sample_map.write_map(self.folder / "other").parent,
                                sample_map.drained)
        builds = {"first": BUILD,
                  "second": ["build", "other/map.json", "--ledger", "keys.jsonl", "--out", "build"]}
        job = Job(self.folder, BUILD)
        in_turn = {}
        for order in [("first",), ("first", "second"), ("second", "first")]:
            folder = job.copy()
            for name in order:
                mapc(folder, *builds[name])
            in_turn[order] = snapshot(folder)
        seen = set()
        for number in range(1, len(job.log) + 1, STRIDE):
            folder = job.copy()
            first = self.start_and_pause(folder, number, BUILD)
            second = run(folder, os.environ["MAPC"], *builds["second"], **shimmed("fail", 0))
            first.send_signal(signal.SIGCONT)
            self.assertEqual(first.wait(), 0)
            if second.returncode:
                self.assertIn("another process is writing", expect(3, second).stderr)
            left = snapshot(folder)
            orders = [order for order, files in in_turn.items()
                      if files == left and ("second" in order) == (second.returncode == 0)]
            self.assertTrue(orders, f"paused at {number} {job.log[number - 1]}")
            seen.update(orders)
            tally["second build"] += 1
        self.assertLessEqual({("first",), ("second", "first")}, seen)

    def test_an_ignored_hangup_stays_ignored(self):
        job = Job(self.folder, BUILD)
        at = job.log.index(("write", "keys.jsonl.partial")) + 1
        settings = [f"{name}={value}" for name, value in shimmed(signal.SIGHUP, at).items()]
        expect(0, run(self.folder, "nohup", "env", *settings, os.environ["MAPC"], *BUILD))
        self.assertEqual(differing(snapshot(self.folder), job.after), [])

    def test_a_killed_builds_keys_do_not_outlive_its_edit(self):
        mapc(self.folder, "build")
        before = snapshot(self.folder)
        sample_map.write_ground(self.folder, sample_map.flooded)
        at = Job(self.folder, BUILD).log.index(("rename", "keys.jsonl.partial")) + 1
        mapc(self.folder, *BUILD, status=-signal.SIGKILL, **shimmed(signal.SIGKILL, at))
        sample_map.write_ground(self.folder, sample_map.ground)
        mapc(self.folder, "build")
        self.assertEqual(differing(snapshot(self.folder), before), [])

    def test_a_limit_on_file_size_is_a_full_disk(self):
        before = snapshot(self.folder)
        result = subprocess.run(
            [os.environ["MAPC"], "build"], cwd=self.folder, capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertIn("cannot write keys.jsonl", expect(3, result).stderr)
        self.assertEqual(differing(snapshot(self.folder), before), [])


def setUpModule():
    for number in INTERRUPTS:  # a shell's background job inherits them ignored
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def tearDownModule():
    print(f"\n{tally.total()} in all: {dict(tally)}", file=sys.stderr)
