// Which files are checked.
#include "check/game.h"

static void write_game(void) {
    game_write_ledger();
    test_write_text("g/a.txt", "nice");
    test_write_text("g/b.md", "nice");
    test_write_text("g/sub/deep/c.txt", "nice");
    test_write_text("g/sub/d.yml", "nice");
    test_write_text("g/.git/e.txt", "nice");
}

TestSuite(files, .init = write_game, .fini = test_clean_up);

#define A "g/a.txt:1:1"
#define B "g/b.md:1:1"
#define C "g/sub/deep/c.txt:1:1"
#define D "g/sub/d.yml:1:1"

Test(files, each_file_comes_once_in_the_order_of_names) {
    expect_places(check(1, "g/", "g/a.txt", "./g/sub"), A " " B " " D " " C);
}

Test(files, globs_include_and_exclude) {
    expect_places(check(1, "g", "--include", "*.txt"), A " " C);
    expect_places(check(1, "g", "--include", "*.{md,yml}"), B " " D);
    expect_places(check(1, "g", "--exclude", "sub/"), A " " B);
    expect_places(check(1, "g", "--include", "sub/**", "--exclude", "deep"), D);
    expect_places(check(1, "g", "--exclude", "/deep", "--exclude", "/*.*"), D " " C);
    expect_places(check(1, "g/sub", "--exclude", "g"), D " " C);
    expect_contains(check(0, "g", "--include", "*.tx").err, "no text file to check");
}

Test(files, a_path_can_be_a_glob) {
    expect_places(check(1, "g/**/*.txt"), A " " C);
    expect_places(check(1, "g/*.txt"), A);
    expect_places(check(1, "?/s*"), D " " C);
    expect_places(check(1, "**/*.{md,yml}"), B " " D);
    expect_contains(check(2, "g/*.yml").err, "no file or folder matches g/*.yml");
    expect_contains(check(2, "none/*").err, "no file or folder matches");
    test_write_text("{x}", "nice");
    expect_places(check(1, "{x}"), "{x}:1:1");
}

Test(files, links_are_followed_but_never_upward) {
    test_write_text("mod/f", "nice");
    test_write_text("outside", "nice");
    test_program(0, "ln", "-s", "../../../mod", "g/sub/deep/mod");
    test_program(0, "ln", "-s", "../../..", "g/sub/deep/up");
    test_program(0, "ln", "-s", "nowhere", "g/sub/deep/broken");
    test_program(0, "mkfifo", "g/sub/deep/pipe");
    expect_places(check(1, "g/sub/deep"), C " g/sub/deep/mod/f:1:1");
    expect_places(check(1, "g/**/c.txt"), C);
}

Test(files, a_glob_follows_links_but_not_round_in_circles) {
    test_write_text("mod/f.txt", "nice");
    test_write_text("game/sound.txt", "dover");
    test_program(0, "ln", "-s", "../mod", "game/mod");
    test_program(0, "ln", "-s", "../game", "mod/game");
    expect_places(check(1, "game/**/*.txt"), "game/mod/f.txt:1:1");
}

static void expect_not_checked(const char *path, const char *cause, const char *exclude) {
    expect_contains(check(1, path).err, cause);
    check(0, path, "--exclude", exclude);
}

Test(files, a_link_that_leads_nowhere_does_not_pass) {
    test_write_text("game/sound.txt", "dover");
    test_program(0, "ln", "-s", "nowhere", "game/.#sound.txt");
    test_program(0, "ln", "-s", "nowhere", "game/flag.dds");
    check(0, "game");
    test_program(0, "ln", "-s", "nowhere", "game/events");
    expect_not_checked("game", "game/events: this link", "events");
    expect_not_checked("game/**/*.txt", "game/events: this link", "events");
    check(0, "game/*.txt");
}

Test(files, an_empty_submodule_does_not_pass) {
    test_write_text("game/sound.txt", "dover");
    test_program(0, "mkdir", "game/events", "game/empty");
    check(0, "game");
    test_write_text(".gitmodules", "[submodule \"a\"]\r\n\tpath = game/events\r\n");
    expect_not_checked("game", "game/events: this submodule is empty", "events");
    expect_not_checked("game/**/*.txt", "game/events: this submodule is empty", "events");
    expect_contains(check(1, "game/events").err, "git submodule update");
    test_write_text("game/events/war.txt", "dover");
    check(0, "game");
}

Test(files, an_lfs_pointer_does_not_pass_for_text) {
    test_write_text("game/flag.dds", "version https://git-lfs.github.com/spec/v1\n");
    check(0, "game");
    test_write_text("game/people.csv", game_read("game/flag.dds"));
    expect_not_checked("game", "game/people.csv: this is only a Git LFS pointer", "*.csv");
}

Test(files, what_a_sparse_checkout_leaves_out_does_not_pass) {
    test_write_text("game/common/sound.txt", "dover");
    test_write_text("game/events/old/war.txt", "nice");
    test_write_text("game/gfx/flag.dds", "");
    test_program(0, "sh", "-c",
                 "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; git init -q && git add -A && git -c "
                 "user.name=A -c user.email=a@example.com commit -qm. && git sparse-checkout set "
                 "game/common");
    expect_not_checked("game", "game/events/old/war.txt: the sparse checkout", "events");
    expect_not_checked("game/**/*.txt", "game/events/old/war.txt: the sparse checkout", "old");
    check(0, "game/common");
    expect_contains(test_program(1, "sh", "-c", "PATH=none \"$0\" check game", MAPC_PROGRAM).err,
                    "git cannot list");
}

Test(files, a_map_and_its_ledger_are_no_part_of_the_game) {
    test_write_text("m/maps/world.json",
                    "{\"format\": 1, \"overrides\": [{\"join\": \"nice\", \"to\": \"dover\"}],"
                    "\"layers\": [{\"image\": \"a.png\", \"legend\": \"../legend.csv\"}]}");
    test_write_text("m/legend.csv", "color,kind,area\n#000000,land,nice\n");
    test_write_text("m/copy.jsonl", game_read("keys.jsonl"));
    test_write_text("m/ui.json", "{\"format\": 1, \"layers\": [\"nice\"]}");
    expect_places(check(1, "m", "keys.jsonl"), "m/ui.json:1:27");
}
