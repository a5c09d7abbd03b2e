"""The programs and scripts of the runtime's pages, and the components that they name."""
import re
import shutil

from product import MAPC, ROOT, Case, run

SIMPLE = "cmake_minimum_required(VERSION 3.16)\nproject(game LANGUAGES C)\n"


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


class Installed(Case):
    def setUp(self):
        super().setUp()
        self.prefix = self.install()
        if not any(self.prefix.rglob("libmapc_runtime_lua.a")):
            self.skipTest("the runtime was built without Lua 5.4")
        self.env = {"PKG_CONFIG_PATH": str(next(self.prefix.rglob("pkgconfig"))),
                    "PATH": f"{self.prefix}/bin:/usr/bin:/bin", "SDL_VIDEODRIVER": "dummy"}

    def shell(self, commands):
        return run("bash", "-ec", commands, cwd=self.folder, env=self.env)


class Pages(Installed):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "testdata/anatolia", self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("build"))
        run(MAPC, "build", cwd=self.folder)

    def test_the_runtimes_page_opens_with_one_game_in_two_languages(self):
        for name, language in ("spread.lua", "lua"), ("spread.c", "c"):
            source = blocks("runtime.md", language)[0]
            self.assertLess(len(source.splitlines()), 50)
            (self.folder / name).write_text(source)
        in_lua, in_c = map(self.shell, blocks("runtime.md", "sh"))
        self.assertEqual((in_lua.stderr, in_c.stderr), (in_c.stdout, ""))
        counts = [int(count) for count in re.findall(r"(\d+) locations", in_c.stdout)]
        self.assertEqual((len(counts), counts[0], sorted(set(counts))), (5, 1, counts))

    def test_each_script_prints_what_its_comments_say(self):
        for script in blocks("lua.md", "lua"):
            (self.folder / "page.lua").write_text(script)
            said = self.shell("mapc-play build/map.pack --rules page.lua --headless --ticks 3")
            self.assertEqual(said.stderr.splitlines(), re.findall("--> (.*)", script))

    def test_an_engine_of_ones_own_plays_the_installed_game(self):
        (self.folder / "host.c").write_text(blocks("lua.md", "c")[0])
        game = next(self.prefix.rglob("examples/rules/game.lua"))
        said = self.shell(
            "cc -Wall -Wextra -Werror host.c $(pkg-config --cflags --libs mapc-runtime-lua)\n"
            f"./a.out build/map.pack '{game}' 'rename New Rome'\n"
            f"mapc-play build/map.pack --rules '{game}' --load host.save --headless --ticks 1")
        self.assertIn("saved\ntick 101,", said.stdout)
        self.assertIn(b"New Rome\0", (self.folder / "host.save").read_bytes())


class Components(Installed):
    def configure(self, lines, *options, status=0):
        (self.folder / "CMakeLists.txt").write_text(SIMPLE + lines)
        result = run("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                     *options, cwd=self.folder, status=status)
        return " ".join(result.stderr.split())

    def test_find_package_refuses_what_it_cannot_give(self):
        find = "find_package(mapc CONFIG REQUIRED COMPONENTS loader pack pack_shared runtime {})\n"
        self.assertIn('The component "runtim" is unknown; choose from',
                      self.configure(find.format("runtim"), status=1))
        self.assertIn('The component "runtime_sdl2" is not installed, or what it needs',
                      self.configure(find.format("runtime_sdl2"),
                                     "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", status=1))
        (self.folder / "host.c").write_text(blocks("lua.md", "c")[0])
        self.assertIn("found 1 0", self.configure(
            find.format("runtime_lua OPTIONAL_COMPONENTS other") + find.format("")
            + 'message("found ${mapc_runtime_lua_FOUND} ${mapc_other_FOUND}")\n'
            "add_executable(host host.c)\ntarget_link_libraries(host mapc::runtime_lua)\n"))
        run("cmake", "--build", "build", cwd=self.folder)

    def test_pkg_config_gives_a_window(self):
        if not any(self.prefix.rglob("libmapc_runtime_sdl2.a")):
            self.skipTest("the runtime was built without SDL2")
        (self.folder / "window.c").write_text(
            "#include <mapc/runtime.h>\n"
            'int main(void) { MapcPlatform it; return !mapc_open_sdl2("", 9, 9, &it, 0); }\n')
        self.shell("cc window.c $(pkg-config --cflags --libs mapc-runtime-sdl2) && ./a.out")
