"""A project that goes back and forth between Windows and Linux, through git."""
import os
import shutil

import sample_map
from wine import TOOLS, WineTest, linux_mapc, on_windows
from workshop import git, mapc, snapshot


class Git(WineTest):
    def setUp(self):
        super().setUp()
        git(self.folder, "init", "-b", "main")
        (self.folder / ".gitignore").write_text("build\n")
        linux_mapc(self.folder, "build")
        self.commit(self.folder)

    def commit(self, folder):
        git(folder, "add", "-A")
        git(folder, "commit", "-m", "Edit the map")

    def test_a_ledger_goes_back_and_forth_through_a_crlf_checkout(self):
        windows = self.scratch / "Windows kopyası"
        git(self.scratch, "clone", "-c", "core.autocrlf=true", self.folder, windows)
        turns = [(windows, mapc, sample_map.flooded, ["rename", "troy", "Hisarlık"]),
                 (self.folder, linux_mapc, sample_map.drained, ["rekey", "troy", "ilion"]),
                 (windows, mapc, sample_map.ground, ["split", "ilion"])]
        for folder, program, paint, edit in turns:
            ledger = (windows / "keys.jsonl").read_bytes()
            self.assertEqual(ledger.count(b"\n"), ledger.count(b"\r\n"))
            sample_map.write_ground(folder, paint)
            program(folder, "edit", *edit)
            self.commit(folder)
            other = self.folder if folder == windows else windows
            git(other, "pull", "--ff-only", folder, "main")
            (windows / "keys.jsonl").unlink()
            git(windows, "checkout", "keys.jsonl")
            outputs = []
            for checkout in (windows, self.folder):
                for checker in (mapc, linux_mapc):
                    checker(checkout, "build", "--locked")
                    outputs.append(snapshot(checkout / "build"))
            self.assertEqual([found == outputs[0] for found in outputs], [True] * 4)
        self.assertEqual(git(self.folder, "status", "--short").stdout, "")
        self.assertIn("ilion", mapc(windows, "diff", "HEAD~3:keys.jsonl", "keys.jsonl").stdout)

    def test_files_are_named_in_git(self):
        (self.folder / "eski ş").mkdir()
        git(self.folder, "mv", "keys.jsonl", "eski ş")
        git(self.folder, "commit", "-m", "Move the ledger")
        git(self.folder, "branch", 'ş"ube')
        git(self.folder, "branch", "z")
        sample_map.write_ground(self.folder, sample_map.flooded)
        self.on_both("build", "--ledger", "eski ş\\keys.jsonl")
        for older in ['ş"ube:eski ş\\keys.jsonl', "main~1:keys.jsonl", ":eski ş/keys.jsonl",
                      "z:eski ş/keys.jsonl"]:
            self.assertIn("retired", self.on_both("diff", older, "eski ş\\keys.jsonl").stdout)
        self.on_both("diff", "nowhere:keys.jsonl", "eski ş\\keys.jsonl", status=2)
        whole = on_windows(self.folder / "eski ş" / "keys.jsonl")
        self.assertIn("retired",
                      mapc(self.folder / "eski ş", "diff", f"main:{whole}", whole).stdout)

    def test_git_calls_it_as_its_merge_driver(self):
        (self.folder / ".gitattributes").write_text(
            "keys.jsonl merge=mapc\nedits.txt merge=union\n")
        git(self.folder, "config", "merge.mapc.driver",
            f"'{os.environ['MAPC']}' merge %O %A %B --out %A --name %P")
        self.commit(self.folder)
        git(self.folder, "branch", "other")
        for branch, edit in [("other", ["split", "troy"]), ("main", ["rename", "area/lodz", "Ł"])]:
            git(self.folder, "switch", branch)
            shutil.rmtree(self.folder / "build")
            mapc(self.folder, "edit", *edit)
            self.commit(self.folder)
        git(self.folder, "merge", "other", "-m", "Merge")
        self.on_both("build")
        self.on_both("build", "--locked")

    def test_git_is_sought_on_the_path_and_not_among_a_mods_files(self):
        shutil.copy(TOOLS / "git.exe", self.folder)
        self.assertIn("cannot run git", mapc(self.folder, "diff", "main:keys.jsonl", "keys.jsonl",
                                             status=3, WINEPATH=";.").stderr)

    def test_a_hooks_variables_do_not_reach_another_repository(self):
        """The game is a sparse checkout, which only its own repository can tell."""
        game = self.scratch / "game"
        (game / "events").mkdir(parents=True)
        (game / "events" / "war.txt").write_text("target = troy\n")
        (game / "setup.txt").write_text("capital = troy\n")
        git(game, "init")
        self.commit(game)
        git(game, "sparse-checkout", "set", "nothing")
        said = mapc(self.folder, "check", "..\\game", status=1,
                    GIT_DIR=on_windows(self.folder / ".git"))
        self.assertIn("events/war.txt: the sparse checkout leaves this out", said.stderr)
