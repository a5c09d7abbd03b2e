"""The installed runtime, as a game takes it. tests/pack does the same for the loader."""
import re
import shlex

from product import Case, run

GAME = r"""
#include <mapc/runtime.h>
#include <stdio.h>

int main(int count, char **words) {
    MapcFault fault = {0};
    MapcPlatform platform;
    (void)count;
#ifdef WINDOW
    if (!mapc_open_sdl2(words[0], 64, 64, &platform, &fault)) {
#else
    if (!mapc_open_headless(64, 64, &platform, &fault)) {
#endif
        fprintf(stderr, "%s: %s\n", words[0], fault.message);
        return 1;
    }
    mapc_workers_destroy(mapc_workers_create(2));
    platform.close(platform.context);
    printf("%u ticks a second\n", (unsigned)mapc_default_pace().tick_rate);
    return 0;
}
"""
PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C)
find_package(mapc CONFIG REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE mapc::runtime)
if(TARGET mapc::runtime_sdl2)
  add_executable(window game.c)
  target_compile_definitions(window PRIVATE WINDOW)
  target_link_libraries(window PRIVATE mapc::runtime_sdl2)
endif()
"""


class Libraries(Case):
    def setUp(self):
        super().setUp()
        self.prefix = self.install().rename(self.folder / "moved")
        (self.folder / "game.c").write_text(GAME)
        (self.folder / "CMakeLists.txt").write_text(PROJECT)

    def assert_runs(self, program):
        self.assertEqual(run(program, env={"SDL_VIDEODRIVER": "dummy"}).stdout,
                         "25 ticks a second\n")

    def build(self, *options):
        build = self.folder / "build"
        run("cmake", "-S", self.folder, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)
        run("cmake", "--build", build)
        return build

    def test_find_package(self):
        self.assert_runs(self.build() / "game")

    def test_find_package_with_a_window(self):
        if not any(self.prefix.rglob("libmapc_runtime_sdl2.a")):
            self.skipTest("the runtime was built without SDL2")
        self.assert_runs(self.build() / "window")

    def test_find_package_without_sdl2(self):
        build = self.build("-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON")
        self.assert_runs(build / "game")
        self.assertFalse((build / "window").exists())

    def test_pkg_config(self):
        flags = run("pkg-config", "--cflags", "--libs", "mapc-runtime",
                    env={"PKG_CONFIG_LIBDIR": str(next(self.prefix.rglob("pkgconfig")))}).stdout
        run("cc", "game.c", *shlex.split(flags), "-o", "game", cwd=self.folder)
        self.assert_runs(self.folder / "game")

    def test_linking_by_hand_with_either_loader(self):
        (self.folder / "game.c").write_text(
            GAME.replace("(void)count;", 'mapc_can_save("", 0); mapc_close(0); (void)count;'))
        lib = next(self.prefix.rglob("libmapc_runtime.a")).parent
        for libraries in (["-lmapc_runtime", "-lmapc_pack", f"-Wl,-rpath,{lib}"],
                          ["-Wl,--whole-archive", "-lmapc_runtime", lib / "libmapc_pack.a",
                           "-Wl,--no-whole-archive"]):
            run("cc", "game.c", f"-I{self.prefix}/include", f"-L{lib}", *libraries, "-pthread",
                "-o", "game", cwd=self.folder)
            self.assert_runs(self.folder / "game")

    def test_a_symbol_is_in_a_header_or_marked_private(self):
        headers = "".join(path.read_text("utf-8") for path in self.prefix.rglob("*.h"))
        public = set(re.findall(r"\b(mapc_\w+)\(", headers))
        listing = run("nm", "--extern-only", "--defined-only", *self.prefix.rglob("*.a")).stdout
        symbols = set(re.findall(r"^\w+ \w (\S+)$", listing, re.MULTILINE))
        self.assertLessEqual({"mapc_open_file", "mapc_loop"}, symbols)
        self.assertEqual({name for name in symbols - public if not name.startswith("mapc__")},
                         set(), "make it static, or start its name with mapc__")
