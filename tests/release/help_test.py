"""Help, versions, the man pages and the reference agree with the programs."""
import re
import shlex

from needs import need_program
from product import BUILD, MAPC, PLAY, ROOT, Case, commands, options_in, run


class Help(Case):
    def test_every_command_has_an_example_that_uses_its_own_options(self):
        for name, text in commands().items():
            with self.subTest(name):
                example = re.search(r"^example: (.*)", text, re.MULTILINE)[1]
                self.assertIn(f"mapc {name} ", example + " ")
                words = [word.split("=")[0] for word in shlex.split(example)]
                self.assertLessEqual({word for word in words if word.startswith("--")},
                                     set(options_in(text)))
                self.assertEqual(run(MAPC, "help", name).stdout, text)

    def test_wrapped_help_loses_no_word_and_fits_a_terminal(self):
        rows = re.findall(r"^\| `(--.*?)` \| (.*) \|$", run(MAPC, "manual", "markdown").stdout,
                          re.MULTILINE)
        helps = "".join(commands().values())
        self.assertGreater(len(rows), 30)
        for row in rows:
            self.assertIn(" ".join(row).replace("\\", ""), " ".join(helps.split()))
        self.assertEqual([line for line in helps.splitlines()
                          if line.startswith("  ") and len(line) >= 80], [])

    def test_both_programs_give_the_releases_version(self):
        version = re.search(r"\d+\.\d+\.\d+", (ROOT / "lib/pack/version.cmake").read_text())[0]
        for program in MAPC, PLAY:
            self.assertEqual(run(program, "--version").stdout, f"{program.name} {version}\n")

    def test_an_unknown_form_is_bad_usage(self):
        self.assertIn("man|markdown", run(MAPC, "manual", "pdf", status=2).stderr)
        self.assertIn("bash|zsh|fish", run(MAPC, "completion", "csh", status=2).stderr)


class Manual(Case):
    def test_the_reference_is_what_the_program_says(self):
        self.assertEqual((ROOT / "docs/commands.md").read_text("utf-8"),
                         run(MAPC, "manual", "markdown").stdout,
                         "\nTo fix it: mapc manual markdown > docs/commands.md")

    def test_the_sample_games_page_lists_its_options(self):
        page = (ROOT / "docs/sample-game.md").read_text("utf-8")
        terms = "".join(re.findall(r"^\| `--[^|]*", page, re.MULTILINE))
        self.assertCountEqual(re.findall(r"--[a-z-]+", terms),
                              options_in(run(PLAY, "--help").stdout))

    def test_the_man_pages_set_cleanly_and_hold_every_option_and_example(self):
        need_program("man")
        for name, helps in (("mapc", commands().values()),
                            ("mapc-play", [run(PLAY, "--help").stdout])):
            page = run("man", "--warnings=w", "-l", BUILD / "cmd/packaging" / f"{name}.1.gz",
                       env={"MANWIDTH": "200", "LC_ALL": "C.UTF-8"})
            self.assertEqual(page.stderr, "")
            for text in helps:
                self.assertIn(text.split("example: ")[1], page.stdout)
                for option in options_in(text):
                    self.assertRegex(page.stdout, rf"\n +{option}\s")
