"""The change that docs/contributing.md makes: its test fails before it, and passes after it."""
import os
import shlex
import shutil

from product import BUILD, ROOT, Case, run
from walkthrough import STEP

PAGE = ROOT / "docs" / "contributing.md"
CHANGED = "lib/source/text/names.c"
LIBRARIES = ["tests/libtest_support.a", "lib/source/libmapc_source.a", "ledger/libmapc_ledger.a",
             *(f"lib/{name}/libmapc_{name}.a" for name in ("model", "os", "base"))]


class Change(Case):
    def run_its_test(self, status):
        flags = run("pkg-config", "--cflags", "--libs", "criterion", "libcjson", "libpng").stdout
        run(os.environ.get("CC", "cc"), "-std=c17", "-Wall", "-Werror", "test.c", CHANGED,
            *(f"-I{ROOT / folder}" for folder in (".", "lib", "tests")),
            *(BUILD / name for name in LIBRARIES),
            *shlex.split(flags), "-lunistring", "-pthread", "-lm", cwd=self.folder)
        return run("./a.out", cwd=self.folder, status=status,
                   env={"CRITERION_TEST_PATTERN": "kind_words/*"}).stderr

    def test_the_change_makes_its_test_pass(self):
        blocks = {step["language"]: step["body"] for step in STEP.finditer(PAGE.read_text("utf-8"))}
        (self.folder / "test.c").write_text(blocks["c"])
        (self.folder / CHANGED).parent.mkdir(parents=True)
        shutil.copy(ROOT / CHANGED, self.folder / CHANGED)
        self.assertIn('"Water" is not a kind', self.run_its_test(status=1))

        old, new = ("".join(line[1:] for line in blocks["diff"].splitlines(keepends=True)
                            if line[0] in (" ", sign)) for sign in "-+")
        source = (self.folder / CHANGED).read_text("utf-8")
        self.assertIn(old, source)
        (self.folder / CHANGED).write_text(source.replace(old, new), "utf-8")
        self.assertIn("Passing: 1 ", self.run_its_test(status=0))
