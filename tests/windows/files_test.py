"""Windows' paths, locks and open files, and ends that come early."""
import json
import os
import random
import re
import shutil
import signal
import stat
import time
from pathlib import Path

from served import Server
from wine import WineTest, linux_mapc, on_windows
from workshop import mapc, snapshot


class Paths(WineTest):
    def test_each_way_to_name_a_folder(self):
        expected = self.files_after("build")
        devices = Path(os.environ["WINEPREFIX"], "dosdevices")
        (devices / "unc" / "sunucu").mkdir(parents=True)
        for link in [devices / "m:", devices / "unc" / "sunucu" / "paylaşım"]:
            link.symlink_to(self.folder)
            self.addCleanup(link.unlink)
        whole = on_windows(self.folder)
        for folder in [whole + "\\", whole.replace("\\", "/") + "/", whole[2:] + "\\", "M:\\", "m:",
                       f"\\\\?\\{whole}\\", "\\\\sunucu\\paylaşım\\",
                       "\\\\?\\UNC\\sunucu\\paylaşım\\", "work\\..\\WORK\\"]:
            with self.subTest(folder=folder):
                mapc(self.scratch, "build", folder + "map.json")
                self.assert_files(expected)
                ledger = folder + "keys.jsonl" if folder != "m:" else "work\\keys.jsonl"
                mapc(self.scratch, "check", folder + "build\\..", "--ledger", ledger)
                (self.folder / "keys.jsonl").unlink()
                shutil.rmtree(self.folder / "build")

    def test_a_path_of_far_over_260_characters(self):
        expected = self.files_after("edit", "rename", "troy", "Ilion")
        deep = self.scratch.joinpath(*["çok uzun bir klasör adı " * 3 + "ş"] * 8)
        deep.parent.mkdir(parents=True)
        self.folder = self.folder.rename(deep)
        map_file = on_windows(deep / "map.json")
        mapc(self.scratch, "edit", "rename", "troy", "Ilion", "--map", map_file)
        self.assert_files(expected)
        self.assertIn("Ilion", mapc(self.scratch, "query", on_windows(deep / "build" / "map.pack"),
                                    "--key", "troy").stdout)
        (deep / "events.txt").write_text("target = troy\n")
        mapc(self.scratch, "edit", "rekey", "troy", "ilion", "--map", map_file)
        mapc(self.scratch, "check", ".", "--ledger", on_windows(deep / "keys.jsonl"), "--fix")
        self.assertEqual((deep / "events.txt").read_text(), "target = ilion\n")

    def test_windows_gets_each_path_in_the_long_form(self):
        """Wine takes a long path in any form, and Windows does not."""
        log = mapc(self.folder, "build", WINEDEBUG="-all,trace+file").stderr
        calls = re.findall(r':file:(\w+W) L"(.*(?:json|png|csv|partial|lock|build))"', log)
        self.assertLessEqual({"CreateFileW", "GetFileAttributesExW", "CreateDirectoryW"},
                             {call for call, _ in calls})
        self.assertEqual([call for call in calls if not call[1].startswith(r"\\\\?\\Z:")], [])

    def test_a_folder_as_powershell_completes_it(self):
        mapc(self.folder, "build", "--out", '.\\my maps"')
        self.assertTrue((self.folder / "my maps" / "map.pack").exists())
        self.assertIn("leave out the backslash", mapc(
            self.folder, "build", "--out", '.\\my maps" --dry-run', status=2).stderr)

    def test_a_pattern_that_no_shell_has_expanded(self):
        self.assertIn("or their folder", mapc(self.folder, "init", "*.png", "--out", "new",
                                              status=2).stderr)

    def test_a_path_in_a_command_to_copy_has_double_quotes(self):
        self.assertIn('mapc build "my map/map.json"',
                      mapc(self.folder, "init", "areas.png", "--out", "my map").stdout)

    def test_a_missing_file_on_a_drive_is_not_sought_in_git(self):
        said = mapc(self.folder, "report", "C:\\nowhere\\keys.jsonl", status=2).stderr
        self.assertIn("C:/nowhere/keys.jsonl", said)
        self.assertNotIn("git", said)

    def test_a_forbidden_name_is_called_so_and_a_colon_makes_no_hidden_stream(self):
        before = snapshot(self.folder)
        for name in ["map.json:keys", "keys?.jsonl", "a<b/keys.jsonl"]:
            self.assertRegex(mapc(self.folder, "build", "--ledger", name, status=3).stderr,
                             r"(?i)name\. \(Windows error 123\)")
        self.assert_files(before)

    def test_a_source_is_known_by_any_name_and_no_other_file_is_taken_for_it(self):
        (self.folder / "out").mkdir()
        os.link(self.folder / "areas.png", self.folder / "out" / "Preview.PNG")
        self.assertIn("would overwrite",
                      mapc(self.folder, "build", "--out", "OUT", status=2).stderr)
        (self.folder / "out" / "Preview.PNG").unlink()
        shutil.copy(self.folder / "areas.png", self.folder / "out" / "preview.png")
        mapc(self.folder, "build", "--out", "OUT")

    def test_a_path_in_the_wrong_case_is_a_warning_here(self):
        (self.folder / "areas.png").rename(self.folder / "Areas.png")
        self.assertIn("areas.png is spelled Areas.png on the disk, so this map will not build on "
                      "Linux [wrong-case]", mapc(self.folder, "build").stderr)

    def test_a_build_with_nothing_to_do_is_answered_from_the_cache(self):
        mapc(self.folder, "build", MAPC_NO_CACHE="")
        before = snapshot(self.folder)
        self.assertIn("reporting from the cache",
                      mapc(self.folder, "build", "--timings", MAPC_NO_CACHE="").stderr)
        self.assertEqual(snapshot(self.folder), before)

    def test_a_read_only_file_is_replaced_and_stays_so(self):
        self.build_and_repaint()
        expected = self.files_after("build")
        (self.folder / "keys.jsonl").chmod(0o444)
        mapc(self.folder, "build")
        self.assert_files(expected)
        self.assertFalse((self.folder / "keys.jsonl").stat().st_mode & stat.S_IWUSR)


class OpenFiles(WineTest):
    def wait_for(self, name):
        deadline = time.monotonic() + 60
        while not (self.folder / name).exists():
            self.assertLess(time.monotonic(), deadline, name)
            time.sleep(0.002)

    def stalled_build(self):
        """One that has staged all its files, and waits for the preview's holder."""
        holder = self.hold("excel", "build\\preview.png")
        build = self.start_mapc("build")
        self.wait_for("build/hierarchy.json.partial")
        return build, holder

    def test_a_table_that_excel_holds_is_read_but_nothing_is_written(self):
        columns = {"people": {"type": "integer", "carry": "share"}}
        settings = json.loads((self.folder / "map.json").read_bytes())
        settings["data"] = [{"csv": "areas.csv", "level": "area", "columns": columns},
                            {"csv": "nüfus.csv", "columns": columns}]
        (self.folder / "map.json").write_text(json.dumps(settings))
        (self.folder / "areas.csv").write_text("key,people\nlodz,7\n")
        (self.folder / "nüfus.csv").write_text("key,people\ntroy,5\n")
        excel = self.hold("excel", "nüfus.csv")
        mapc(self.folder, "edit", "rekey", "troy", "ilion")
        mapc(self.folder, "edit", "rekey", "area/lodz", "lodsch")
        before, expected = snapshot(self.folder), self.files_after("data", "--fix")
        self.assertNotEqual(before["areas.csv"], expected["areas.csv"])
        self.assertIn("nüfus.csv: another program has it open\n  close it there, and run again",
                      mapc(self.folder, "data", "--fix", status=3).stderr)
        self.assert_files(before)
        excel.communicate()
        mapc(self.folder, "data", "--fix")
        self.assert_files(expected)

    def test_a_holder_that_lets_go_is_waited_for(self):
        self.build_and_repaint()
        expected = self.files_after("build")
        for holder, name, sign in [("scanner", "build\\map.pack", "build/hierarchy.json.partial"),
                                   ("excel", "build\\map.pack", "build/hierarchy.json.partial"),
                                   ("painter", "areas.png", "keys.jsonl.lock")]:
            with self.subTest(holder=holder):
                held = self.hold(holder, name)
                build = self.start_mapc("build")
                self.wait_for(sign)
                time.sleep(0.3)
                held.communicate()
                self.assertEqual(build.wait(60), 0, build.stderr.read())
                self.assert_files(expected)

    def test_a_picture_that_stays_held_is_named(self):
        self.hold("painter", "areas.png")
        self.assertRegex(mapc(self.folder, "build", status=3).stderr,
                         r"map.json:\d+: cannot read areas.png: another program has it open")

    def test_the_watcher_and_the_editor_go_on_once_a_source_is_closed(self):
        expected = self.files_after("build", "--draft")
        holder = self.hold("painter", "legend.csv")
        watcher = self.start_mapc("build", "--watch")
        server = Server(self, self.folder)
        self.assertIn("another program has it open", watcher.stderr.readline())
        self.assertIn("file-held", json.dumps(server.state()))
        holder.communicate()
        server.wait_for(lambda state: "file-held" not in json.dumps(state))
        server.stop(signal.SIGINT)
        self.wait_for("build/draft/hierarchy.json")
        self.assert_files(expected)

    def test_a_second_build_cannot_append(self):
        self.build_and_repaint()
        expected = self.files_after("build")
        first, holder = self.stalled_build()
        first.send_signal(signal.SIGSTOP)
        second = mapc(self.folder, "edit", "split", "troy", "--ledger", "KEYS.JSONL", status=3)
        self.assertIn("another process is writing", second.stderr)
        holder.communicate()
        first.send_signal(signal.SIGCONT)
        self.assertEqual(first.wait(60), 0, first.stderr.read())
        self.assert_files(expected)

    def test_racing_edits_take_turns_or_are_refused(self):
        mapc(self.folder, "build")
        areas = json.loads((self.folder / "build" / "hierarchy.json").read_bytes())["areas"][:6]
        racers = {f"Yeni{i}": self.start_mapc("edit", "rename", f"area/{area['key']}", f"Yeni{i}")
                  for i, area in enumerate(areas)}
        statuses = {name: racer.wait(60) for name, racer in racers.items()}
        self.assertIn(0, statuses.values())
        ledger = (self.folder / "keys.jsonl").read_text("utf-8")
        self.assertEqual(statuses, {name: 0 if name in ledger else 3 for name in racers})
        before = snapshot(self.folder)
        linux_mapc(self.folder, "build", "--locked")
        self.assert_files(before)

    def test_ctrl_c_leaves_nothing_behind(self):
        self.build_and_repaint()
        before = snapshot(self.folder)
        build, _ = self.stalled_build()
        build.send_signal(signal.SIGINT)
        self.assertNotIn(build.wait(60), (0, 3))
        self.assert_files(before)

    def test_a_killed_build_leaves_each_file_wholly_old_or_new(self):
        """Before the renames, between them, and at random moments once all files are staged."""
        self.build_and_repaint()
        old, new = snapshot(self.folder), self.files_after("build")
        saved = shutil.copytree(self.folder, self.scratch / "saved")
        moments = random.Random(17)
        for moment in ["before", "between", *(moments.uniform(0, 0.004) for _ in range(10))]:
            kind = "excel" if moment == "before" else "scanner"
            holder = self.hold(kind, "build\\hierarchy.json")
            build = self.start_mapc("build")
            # The holder keeps this file from moving, so it cannot be missed.
            self.wait_for("build/hierarchy.json.partial")
            while moment == "between" and (self.folder / "build/locations.png.partial").exists():
                self.assertIsNone(build.poll())
            time.sleep(moment if isinstance(moment, float) else 0)
            build.kill()
            build.wait()
            holder.communicate()
            left = snapshot(self.folder)
            allowed = {"before": [old], "between": [new]}.get(moment, [old, new])
            self.assertIn(left["keys.jsonl"], [files["keys.jsonl"] for files in allowed], moment)
            self.assertEqual([name for name in old if left[name] not in (old[name], new[name])], [])
            mapc(self.folder, "build")
            self.assert_files(new)
            shutil.copytree(saved, self.folder, dirs_exist_ok=True)
