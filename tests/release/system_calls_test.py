"""Only lib/os calls the operating system, so a port of the compiler changes only that folder.

The compiled objects are read, so no macro or header can hide a call.
"""
import json
import os
import re
import shlex
from pathlib import Path

from product import BUILD, ROOT, Case, run

# What the compiler may take from outside itself. None of it touches a file, a clock or a process.
PURE = re.compile("|".join([
    "mem(chr|cmp|cpy|move|set)|bcmp",
    "str(n?cmp|n?cpy|r?chr|c?spn|n?len|pbrk|str|to(d|u?ll?))|v?snprintf",
    "malloc|calloc|realloc|free|qsort|bsearch|l?l?abs|_?setjmp|_?longjmp|errno_location",
    "(sqrt|floor|ceil|l?l?round|trunc|fabs|fmin|fmax|fmod|hypot|pow|exp|log2?)f?",
    "(a?sin|a?cos|sincos|a?tan2?)f?",
    r"png_(?!init_io|image_)\w+|(adler32|crc32|deflate|inflate|compress|uncompress|isal_)\w*",
    r"u8_(normalize|check|mbtoucr|uctomb(_aux)?)|uninorm_nfc|uc_toupper|"
    r"iconv(_open|_close)?|cJSON_\w+",
    # A broken invariant stops the program, in ISO C.
    "assert_fail|abort",
    # The C compiler's own helpers.
    r"_GLOBAL_OFFSET_TABLE_|stack_chk_fail|[a-z]+[dt]i[234]|gcov_\w+|aarch64_\w+",
]))
# The HTTP library has the sockets, on Windows too.
HTTP = re.compile(r"MHD_\w+|hton[sl]")


def objects():
    """Each object that has been built, and its source's path in the repository."""
    found = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text("utf-8")):
        source, words = Path(entry["file"]).resolve(), shlex.split(entry["command"])
        built = Path(entry["directory"], words[words.index("-o") + 1])
        if built.exists():
            found[str(built)] = os.path.relpath(source, ROOT)
    return found


def symbols(files, *options):
    """As (object, symbol)."""
    listing = run("nm", "--portability", "--print-file-name", *options, *files).stdout
    return re.findall(r"^(.*): (\S+) \w", listing, re.MULTILINE)


def plain_name(symbol):
    """__snprintf_chk and __isoc23_strtol are the C library's spellings of snprintf and strtol."""
    return re.sub(r"^__(isoc\d+_)?|_chk$", "", symbol)


class SystemCalls(Case):
    @classmethod
    def setUpClass(cls):
        cls.objects = objects()
        product = [built for built, source in cls.objects.items()
                   if not source.startswith("tests/")]
        ours = {symbol for _, symbol in symbols(product, "--defined-only", "--extern-only")}
        cls.taken = [(cls.objects[built], plain_name(symbol))
                     for built, symbol in symbols(product, "--undefined-only")
                     if symbol not in ours]

    def calls(self, pattern):
        """What the matching sources call beyond PURE, as (source, function)."""
        taken = [(source, name) for source, name in self.taken if re.match(pattern, source)]
        self.assertTrue(taken, pattern)
        return [(source, name) for source, name in taken if not PURE.fullmatch(name)]

    def test_the_libraries_make_none(self):
        self.assertEqual(self.calls("ledger/|lib/(?!os/|pack/|runtime/|serve/http\\.c)"), [],
                         "move the call to lib/os or, if it only computes, add it to PURE")

    def test_the_server_leaves_them_to_its_library(self):
        self.assertEqual([call for call in self.calls(r"lib/serve/http\.c")
                          if not HTTP.fullmatch(call[1])], [], "move the call to lib/os")

    def test_the_program_makes_none_but_for_its_signal_guard(self):
        self.assertEqual(self.calls("cmd/mapc/(?!posix/)"), [], "move the call to lib/os")

    def test_only_the_program_handles_signals(self):
        handling = {"signal", "sysv_signal", "sigaction", "sigwait", "sigprocmask",
                    "pthread_sigmask", "raise"}
        self.assertEqual({source for source, name in self.calls("lib/os/|cmd/mapc/")
                          if name in handling}, {"cmd/mapc/posix/signal_guard.c"})

    def test_the_portable_files_of_lib_os_use_only_iso_c(self):
        self.assertLessEqual({name for _, name in self.calls("lib/os/(?!posix/)")},
                             {"getenv", "mallopt", "cpu_model"},
                             "move the call to lib/os/posix")

    def test_the_calls_in_lib_os_are_seen(self):
        self.assertLessEqual({"rename", "fsync", "isatty", "fwrite", "pthread_create"},
                             {name for _, name in self.calls("lib/os/posix/")})
