"""The loader and the runtime keep to the C that MSVC knows.

MSVC is not needed: clang reads their Windows halves against mingw-w64's headers. Those come
first, precompiled. From there on the compiler poses as MSVC, and what only GCC has is an error.
"""
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from needs import need_program
from product import ROOT, run

FOLDERS = [ROOT / "lib/pack", ROOT / "lib/runtime"]
# All that the code may include. MSVC lacks stdatomic.h, threads.h and most of POSIX.
HEADERS = ("ctype.h errno.h fcntl.h inttypes.h io.h limits.h locale.h math.h process.h signal.h "
           "stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h wchar.h windows.h "
           "xxhash.h lua.h lauxlib.h lualib.h").split()
# Any other name that starts with two underscores is taken for GCC's.
KNOWN = {"__declspec", "__stdcall", "__cplusplus", "__VA_ARGS__", "__FILE__", "__LINE__",
         "__func__", "__GNUC__", "__unix__", "__APPLE__", "__clang_analyzer__"}
LACKING = {"_Atomic", "_Complex", "max_align_t", "ssize_t", "aligned_alloc", "strcasecmp",
           "strncasecmp"}
FLAGS = ["--target=x86_64-w64-mingw32", "-std=c11", "-DNO_OLDNAMES", "-DWIN32_LEAN_AND_MEAN=",
         "-DXXH_INLINE_ALL=", "-DXXH_VECTOR=0"]
STRICT = ["-pedantic-errors", "-Wgnu", "-Wvla", "-Werror"]


class Portability(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.clang = need_program("clang")
        need_program("x86_64-w64-mingw32-gcc")
        scratch = tempfile.TemporaryDirectory(prefix="mapc-portability-")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        (cls.folder / "empty").mkdir()
        for name in HEADERS:
            (cls.folder / "empty" / name).touch()
        (cls.folder / "system.h").write_text("".join(f"#include <{name}>\n" for name in HEADERS))
        (cls.folder / "empty/lua5.4-deb-multiarch.h").touch()  # Debian's luaconf.h asks for it
        run(cls.clang, *FLAGS, "-idirafter", "/usr/include/lua5.4", "-idirafter", "/usr/include",
            "-idirafter", "empty", "system.h", "-o", "system.pch", cwd=cls.folder)

    def faults(self, sources, texts, *options):
        reserved = set(re.findall(r"\b__\w+", " ".join(texts))) - KNOWN
        (self.folder / "msvc.h").write_text(
            "#pragma clang system_header\n#undef __GNUC__\n#undef __clang__\n#undef __MINGW32__\n"
            f"#define _MSC_VER 1928\n#pragma GCC poison {' '.join(sorted(reserved | LACKING))}\n")
        includes = [f"-I{folder / 'include'}" for folder in FOLDERS]
        return subprocess.run(
            [self.clang, *FLAGS, *STRICT, "-fsyntax-only", "-include-pch", "system.pch",
             "-include", "msvc.h", "-nostdinc", "-Iempty", *includes, *options, *sources],
            cwd=self.folder, capture_output=True, encoding="utf-8").stderr

    def faults_in(self, text):
        (self.folder / "sample.c").write_text(text + "\n")
        return self.faults(["sample.c"], [text])

    def test_the_loader_and_the_runtime(self):
        texts = [path.read_text("utf-8") for folder in FOLDERS for path in folder.rglob("*.[ch]")]
        sources = [path for folder in FOLDERS for path in folder.glob("*.c")]
        sources += (ROOT / "lib/runtime/lua").glob("*.c")
        self.assertIn(ROOT / "lib/runtime/system.c", sources)
        self.assertEqual(self.faults(sources, texts, "-DMAPC_PACK_EXPORTS"), "")
        # clang has no warning for this form of a parameter.
        self.assertNotRegex(" ".join(texts), r"\[\s*(static|const|restrict)\b")

    def test_what_msvc_lacks_is_caught(self):
        self.assertEqual(self.faults_in("#include <stdio.h>\n#ifdef __GNUC__\n"
                                        "__attribute__((cold))\n#endif\nint f(void);"), "")
        for text in ["__attribute__((cold)) int f(void);",
                     "int f(unsigned n) { return __builtin_clz(n); }",
                     "int f(int n) { int a[n]; return a[0] = n; }",
                     "int f(void) { return ({ 1; }); }",
                     "int f(int n) { return n ?: 1; }",
                     "void *f(void *p) { return p + 1; }",
                     "char *f(void) { return strdup(\"\"); }",
                     "struct S {};",
                     "int a[2] = {};",
                     "_Atomic int a;",
                     "max_align_t a;",
                     "#include <stdatomic.h>\nint a;",
                     "#include <unistd.h>\nint a;"]:
            with self.subTest(text):
                self.assertRegex(self.faults_in(text), r"sample\.c:1:\d+: (fatal )?error")
