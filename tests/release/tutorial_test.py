"""Follows docs/tutorial.md with an installed mapc.

A block of `sh` is run. A block whose language is followed by a name is saved under that name.
A block of `text` is what the commands before it print. A picture shows the file in its title.

Each version of ImageMagick may paint other pixels along a curve, which would lead to other keys. So
a stand-in for `convert` hands out the pictures in painted/, and another test holds the real one to
them. With MAPC_REFRESH=1, those pictures and the page's own and its text blocks are made anew.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

from needs import need_program
from product import ROOT, Case, run
from workshop import read_pixels

PAGE = ROOT / "docs" / "tutorial.md"
STEP = re.compile(r'^```(?P<language>\w+) ?(?P<name>\S*)\n(?P<body>.*?)^```$'
                  r'|^!\[[^]]*\]\((?P<picture>\S+) "(?P<shown>[^"]+)"\)$',
                  re.MULTILINE | re.DOTALL)
PAINTED = Path(__file__).with_name("painted")
# Its last argument is the file to write.
STAND_IN = """#!/bin/bash
echo >>"$0.calls"
cp "$PAINTED/$(wc -l <"$0.calls").png" "${@: -1}"
"""
REFRESH = bool(os.environ.get("MAPC_REFRESH"))


class Tutorial(Case):
    def follow(self, step):
        """Returns the step as it should stand."""
        if step["picture"]:
            self.assertTrue((self.work / step["shown"]).is_file(), step["shown"])
            if REFRESH:
                run("convert", self.work / step["shown"], "-strip", "+dither", "-colors", "128",
                    f"PNG8:{PAGE.parent / step['picture']}")
        elif step["name"]:
            (self.work / step["name"]).write_text(step["body"], "utf-8")
        elif step["language"] == "text":
            return f"```text\n{self.printed}```"
        else:
            self.assertEqual(step["language"], "sh")
            result = run("bash", "-euo", "pipefail", "-c", step["body"], cwd=self.work,
                         env=self.env)
            self.assertNotIn("warning: ", result.stderr, step["body"])
            self.printed = result.stdout
        return step[0]

    def test_imagemagick_paints_the_stored_pictures(self):
        # Windows and GraphicsMagick each have another program of this name.
        version = subprocess.run([need_program("convert"), "-version"], capture_output=True)
        if not version.stdout.startswith(b"Version: ImageMagick"):
            self.skipTest("ImageMagick is not installed")
        commands = re.findall(r"^convert (?:.*\\\n)*.*", PAGE.read_text("utf-8"), re.MULTILINE)
        self.assertTrue(commands)
        for number, command in enumerate(commands, 1):
            run("bash", "-c", command, cwd=self.folder)
            fresh, stored = self.folder / command.split()[-1], PAINTED / f"{number}.png"
            if REFRESH:
                shutil.copy(fresh, stored)
            differing = (read_pixels(stored) != read_pixels(fresh)).any(axis=2)
            self.assertLess(differing.mean(), 0.01, command)  # room for the pixels along outlines

    def test_the_page_is_true(self):
        prefix = self.install()
        (prefix / "bin" / "convert").write_text(STAND_IN)
        (prefix / "bin" / "convert").chmod(0o755)
        self.work = self.folder / "work"
        self.work.mkdir()
        settings = self.folder / "gitconfig"
        settings.write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        self.env = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
                    "PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))),
                    "GIT_CONFIG_GLOBAL": str(settings), "GIT_CONFIG_NOSYSTEM": "1",
                    "PAINTED": str(PAINTED)}
        page = PAGE.read_text("utf-8")
        true_page = STEP.sub(self.follow, page)
        self.assertIn("An army in ", true_page.split("./game\n")[1])
        if REFRESH:
            PAGE.write_text(true_page, "utf-8")
        else:
            self.assertEqual(page, true_page,
                             "\nTo fix it: MAPC_REFRESH=1 ctest -R release_tutorial")
