"""Files as Windows has them, met on Linux: no locks, held files, slow saves, letter case."""
import json
import os
import shutil
import signal
import subprocess
import time

import sample_map
from faults_test import BUILD, Job, differing, is_side_file, shimmed
from served import Server
from workshop import Image, Workshop, mapc, snapshot


class Project(Workshop):
    def setUp(self):
        super().setUp()
        sample_map.write_map(self.folder)

    def edit_map(self, **fields):
        path = self.folder / "map.json"
        path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | fields, indent=1))

    def twin_after(self, *words):
        twin = shutil.copytree(self.folder, self.scratch / "twin")
        mapc(twin, *words)
        return snapshot(twin)

    def start(self, *words, **environment):
        process = subprocess.Popen([os.environ["MAPC"], *words], cwd=self.folder, text=True,
                                   env=os.environ | environment, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process


class NoLocks(Project):
    DRIVE = {"FAULT_DRIVE": "no-locks"}

    def on_drive(self, *words, status=0):
        return mapc(self.folder, *words, status=status, **shimmed("fail", 0), **self.DRIVE)

    def test_commands_write_the_same_and_leave_nothing(self):
        for words in [["build", "--draft"], ["build"], ["edit", "rename", "troy", "Ilion"],
                      ["export", "ck3", "--to", "mod"]]:
            expected = self.twin_after(*words)
            shutil.rmtree(self.scratch / "twin")
            self.on_drive(*words)
            self.assertEqual(differing(snapshot(self.folder), expected), [], words)

    def test_a_second_build_is_refused_and_what_a_killed_one_left_is_named(self):
        job = Job(self.folder, BUILD)
        at = job.log.index(("write", "keys.jsonl.partial"))
        first = self.start(*BUILD, **shimmed(signal.SIGSTOP, at), **self.DRIVE)
        stop = os.waitid(os.P_PID, first.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        self.assertEqual(stop.si_code, os.CLD_STOPPED)
        during = snapshot(self.folder)
        self.assertIn("another process is writing", self.on_drive(*BUILD, status=3).stderr)
        first.kill()
        first.wait()
        self.assertIn("delete keys.jsonl.lock", self.on_drive(*BUILD, status=3).stderr)
        self.assertEqual(differing(snapshot(self.folder), during), [])
        for name in filter(is_side_file, during):
            (self.folder / name).unlink()
        self.on_drive(*BUILD)
        self.assertEqual(differing(snapshot(self.folder), job.after), [])


class Held(Project):
    def holding(self, name, tries, *words, status=0):
        return mapc(self.folder, *words, status=status, FAULT_DRIVE=f"held {tries} {name}",
                    **shimmed("fail", 0))

    def test_a_scanner_is_waited_for(self):
        expected = self.twin_after("build")
        self.holding("map.pack", 5, "build")
        self.assertEqual(differing(snapshot(self.folder), expected), [])

    def test_a_table_that_excel_holds_stays_as_it_is(self):
        self.edit_map(data=[{"csv": "people.csv", "columns": {
            "people": {"type": "integer", "carry": "share"}}}])
        (self.folder / "people.csv").write_text("key,people\ntroy,5\n")
        mapc(self.folder, "edit", "rekey", "troy", "ilion")
        before = snapshot(self.folder)
        self.assertRegex(self.holding("people.csv", 10000, "data", "--fix", status=3).stderr,
                         r"cannot replace \S*people.csv: another program has it open\n  close it")
        self.assertEqual(differing(snapshot(self.folder), before), [])


class SlowSaves(Project):
    def setUp(self):
        super().setUp()
        mapc(self.folder, "build")
        self.picture = self.folder / "areas.png"
        sample_map.write_ground(self.folder, sample_map.flooded)

    def save_slowly(self, whole, meanwhile=lambda: None):
        """In place and in parts, as an encoder that streams its rows does."""
        with self.picture.open("wb", buffering=0) as file:
            started = meanwhile()
            for start in range(0, len(whole), len(whole) // 3 + 1):
                time.sleep(0.2)
                file.write(whole[start:][:len(whole) // 3 + 1])
        return started

    def check_build(self, *words):
        expected = self.twin_after(*words)
        build = self.save_slowly(self.picture.read_bytes(), lambda: self.start(*words))
        self.assertEqual(build.wait(60), 0, build.stderr.read())
        self.assertEqual(differing(snapshot(self.folder), expected), [])

    def test_a_build_waits_for_a_png(self):
        self.check_build("build")

    def test_a_build_waits_for_a_bmp(self):
        Image.open(self.picture).convert("RGB").save(self.picture, "BMP")
        self.check_build("build")

    def test_a_build_waits_for_the_picture_of_a_paint_line(self):
        self.picture = self.folder / "dabs" / "dab.png"
        self.picture.parent.mkdir()
        sample_map.write_png(self.picture, white_is_clear=True, paint=lambda x, y: (
            0xff00ff if sample_map.within(x, y, 40, 36, 4) else sample_map.WHITE))
        (self.folder / "edits.txt").write_text("paint dabs\\dab.png\n")
        self.check_build("build", "--draft")

    def test_a_table_that_is_half_written_when_it_is_read_is_read_again(self):
        towns = self.folder / "towns.csv"
        whole = towns.read_bytes()
        expected = self.twin_after(*BUILD)
        towns.write_bytes(b"".join(whole.splitlines(keepends=True)[:-1]))
        job = Job(self.folder, BUILD)
        self.assertNotEqual(job.after["keys.jsonl"], expected["keys.jsonl"])
        build = self.start(*BUILD,
                           **shimmed(signal.SIGSTOP, job.log.index(("close", "towns.csv")) + 1))
        os.waitid(os.P_PID, build.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        towns.write_bytes(whole)
        build.send_signal(signal.SIGCONT)
        self.assertEqual(build.wait(60), 0)
        self.assertEqual(differing(snapshot(self.folder), expected), [])

    def test_the_watcher_reports_no_fault(self):
        whole = self.picture.read_bytes()
        expected = self.twin_after("build", "--draft")["build/draft/map.pack"]
        sample_map.write_ground(self.folder, sample_map.ground)
        watcher = self.start("build", "--watch")
        next(line for line in watcher.stderr if line.startswith("Watching"))
        self.save_slowly(whole)
        printed = "".join(iter(watcher.stderr.readline, "Watching for changes. Ctrl-C stops.\n"))
        self.assertNotRegex(printed, "damaged|empty")
        self.assertEqual((self.folder / "build/draft/map.pack").read_bytes(), expected)

    def test_the_editor_shows_no_fault(self):
        server = Server(self, self.folder)
        whole = self.picture.read_bytes()
        self.picture.write_bytes(whole[:100])
        finish = subprocess.Popen(["sh", "-c", "sleep 0.5 && cat >> areas.png"], cwd=self.folder,
                                  stdin=subprocess.PIPE)
        with finish:
            finish.stdin.write(whole[100:])
            finish.stdin.close()
            while finish.poll() is None:
                self.assertNotIn("damaged", json.dumps(server.state()))

    def test_a_picture_that_stays_cut_short_is_an_error(self):
        self.picture.write_bytes(self.picture.read_bytes()[:100])
        self.assertIn("areas.png: this PNG is damaged", mapc(self.folder, "build", status=2).stderr)


class LetterCase(Project):
    def refusal(self, *words):
        before = snapshot(self.folder)
        said = mapc(self.folder, *words, status=2).stderr
        self.assertEqual(differing(snapshot(self.folder), before), [])
        return said

    def test_each_source_is_named_with_its_line_and_its_spelling(self):
        text = (self.folder / "map.json").read_text("utf-8")
        names = [path.name for path in self.folder.iterdir() if path.name != "map.json"]
        for name in names:
            (self.folder / name).rename(self.folder / name.upper())
        said = self.refusal("build")
        for name in names:
            line = text[:text.index(f'"{name}"')].count("\n") + 1
            self.assertRegex(said, rf"map.json:{line}: {name} is spelled {name.upper()} on the "
                                   rf'disk.*\n  write "{name.upper()}"')

    def test_a_folder_before_a_pattern(self):
        (self.folder / "Kıyı").mkdir()
        (self.folder / "cape.geojson").rename(self.folder / "Kıyı" / "cape.geojson")
        self.edit_map(size=[120, 60], layers=[{"geojson": "kıyı\\*.geojson", "kind": "land"}])
        self.assertIn('write "Kıyı/*.geojson"', self.refusal("build"))

    def test_no_second_ledger_edits_file_or_table_is_started(self):
        mapc(self.folder, "edit", "rename", "troy", "Ilion")
        shutil.rmtree(self.folder / "build")
        for name in ["keys.jsonl", "edits.txt"]:
            (self.folder / name).rename(self.folder / name.title())
            self.assertIn(f"rename {name.title()}", self.refusal("build"))
            (self.folder / name.title()).rename(self.folder / name)
        (self.folder / "People.csv").write_text("key,height\ntroy,5\n")
        self.edit_map(data=[{"csv": "people.csv", "columns": {
            "height": {"type": "integer", "carry": "share",
                       "fill": {"image": "heights.png", "combine": "sum"}}}}])
        self.assertIn('write "People.csv"', self.refusal("data", "--fix"))

    def test_the_output_folder_and_a_ledger_that_is_not_used_are_let_be(self):
        (self.folder / "Build").mkdir()
        self.edit_map(output="build")
        for _ in range(2):
            self.assertNotIn("spelled", mapc(self.folder, "build", "--ledger", "Keys.jsonl").stderr)
