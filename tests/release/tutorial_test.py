"""Follows docs/tutorial.md with an installed mapc.

Each version of ImageMagick may paint other pixels along a curve, which would lead to other keys. So
a stand-in for `convert` hands out the pictures in painted/, and another test holds the real one to
them. With MAPC_REFRESH=1, those pictures are made anew too.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

from needs import need_program
from product import ROOT, run
from walkthrough import REFRESH, Walkthrough
from workshop import read_pixels

PAGE = ROOT / "docs" / "tutorial.md"
PAINTED = Path(__file__).with_name("painted")
# Its last argument is the file to write.
STAND_IN = """#!/bin/bash
echo >>"$0.calls"
cp "$PAINTED/$(wc -l <"$0.calls").png" "${@: -1}"
"""


class Tutorial(Walkthrough):
    page = PAGE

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
        settings = self.folder / "gitconfig"
        settings.write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        env = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
               "PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))),
               "GIT_CONFIG_GLOBAL": str(settings), "GIT_CONFIG_NOSYSTEM": "1",
               "PAINTED": str(PAINTED)}
        true_page = self.follow(PAGE.read_text("utf-8"), env)
        self.assertIn("An army in ", true_page.split("./game\n")[1])
        self.expect_page(true_page, "release_tutorial")
