"""Follows a page of the manual as its reader would.

| A block that opens with | Is                                                        |
| sh                      | run, in the folder where the last one ended               |
| sh status=N             | the same, and must end with that status                   |
| text                    | what the commands before it print, on both streams        |
| LANGUAGE NAME           | saved under that name, or with +NAME added to the file    |
| LANGUAGE, any other     | passed over                                               |

A picture shows the file in its title. A warning that the page does not show is a failure.
With MAPC_REFRESH=1, the page's text blocks and pictures are made anew.
"""
import os
import re
import shutil
from pathlib import Path

from product import MAPC, ROOT, Case, run

STEP = re.compile(r'^```(?P<language>\w+) ?(?P<name>\S*)\n(?P<body>.*?)^```$'
                  r'|^!\[[^]]*\]\((?P<picture>\S+) "(?P<shown>[^"]+)"\)$',
                  re.MULTILINE | re.DOTALL)
REFRESH = bool(os.environ.get("MAPC_REFRESH"))


class Walkthrough(Case):
    """The reader has set up a shell as docs/installing.md says, and is now in the folder `work`."""
    page: Path

    def setUp(self) -> None:
        super().setUp()
        self.work = self.folder / "home"
        self.work.mkdir()
        (self.work / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        examples = self.folder / "examples"
        for name in "anatolia", "island", "rules":
            shutil.copytree(ROOT / "testdata" / name, examples / name,
                            ignore=shutil.ignore_patterns("build"))
        self.env = {"PATH": f"{MAPC.parent}{os.pathsep}{os.environ['PATH']}",
                    "HOME": str(self.work), "examples": str(examples),
                    "GIT_CONFIG_GLOBAL": str(self.work / ".gitconfig"), "GIT_CONFIG_NOSYSTEM": "1"}
        self.printed = ""
        self.unshown = ""

    def expect_no_hidden_warning(self) -> None:
        self.assertNotIn("warning: ", self.unshown)

    def run_block(self, commands: str, status: int) -> None:
        self.expect_no_hidden_warning()
        last_folder = self.folder / "last-folder"
        script = f"exec 2>&1; trap 'pwd >\"$0\"' EXIT\n{commands}"
        self.printed = self.unshown = run("bash", "-euo", "pipefail", "-c", script, last_folder,
                                          cwd=self.work, env=self.env, status=status).stdout
        self.work = Path(last_folder.read_text("utf-8").rstrip("\n"))

    def follow_step(self, step: "re.Match[str]") -> str:
        """Returns the step as it should stand."""
        if step["picture"]:
            self.assertTrue((self.work / step["shown"]).is_file(), step["shown"])
            if REFRESH:
                run("convert", self.work / step["shown"], "-strip", "+dither", "-colors", "128",
                    f"PNG8:{self.page.parent / step['picture']}")
        elif step["language"] == "sh":
            self.run_block(step["body"], int(step["name"].removeprefix("status=") or 0))
        elif step["name"]:
            mode = "a" if step["name"].startswith("+") else "w"
            with open(self.work / step["name"].lstrip("+"), mode, encoding="utf-8") as file:
                file.write(step["body"])
        elif step["language"] == "text":
            self.unshown = ""
            return f"```text\n{self.printed}```"
        return step[0]

    def follow(self, text: str) -> str:
        """Returns the page, or that part of it, as it should stand."""
        return STEP.sub(self.follow_step, text)

    def expect_page(self, true_page: str, suite: str) -> None:
        self.expect_no_hidden_warning()
        if REFRESH:
            self.page.write_text(true_page, "utf-8")
        else:
            self.assertEqual(self.page.read_text("utf-8"), true_page,
                             f"\nTo fix it: MAPC_REFRESH=1 ctest -R {suite}")
