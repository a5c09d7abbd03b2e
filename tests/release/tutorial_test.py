"""Follows docs/tutorial.md with an installed mapc.

A block of `sh` is run. A block whose language is followed by a name is saved under that name.
A block of `text` is what the commands before it print. A picture shows the file in its title.
With MAPC_REFRESH=1, the page's text blocks and pictures are replaced by what this run gives.
"""
import os
import re

from needs import need_program
from product import ROOT, Case, run

PAGE = ROOT / "docs" / "tutorial.md"
STEP = re.compile(r'^```(?P<language>\w+) ?(?P<name>\S*)\n(?P<body>.*?)^```$'
                  r'|^!\[[^]]*\]\((?P<picture>\S+) "(?P<shown>[^"]+)"\)$',
                  re.MULTILINE | re.DOTALL)
# Another version may paint other pixels along the curves, and so lead to other keys.
PAINTER = "ImageMagick 6.9.11"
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

    def test_the_page_is_true(self):
        need_program("convert")
        prefix = self.install()
        self.work = self.folder / "work"
        self.work.mkdir()
        settings = self.folder / "gitconfig"
        settings.write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        self.env = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
                    "PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))),
                    "GIT_CONFIG_GLOBAL": str(settings), "GIT_CONFIG_NOSYSTEM": "1"}
        page = PAGE.read_text("utf-8")
        true_page = STEP.sub(self.follow, page)
        self.assertIn("An army in ", true_page.split("./game\n")[1])
        if REFRESH:
            PAGE.write_text(true_page, "utf-8")
        elif PAINTER not in run("convert", "--version").stdout:
            self.skipTest(f"comparing what the commands print takes {PAINTER}")
        else:
            self.assertEqual(page, true_page,
                             "\nTo mend it: MAPC_REFRESH=1 ctest -R release_tutorial")
