// `mapc build --protect`.
#include "check/game.h"

enum { WIDTH = 60, HEIGHT = 20 };

// The area West ends at the column `border`, and East fills the rest.
static void paint(const char *east_name, int border) {
    uint32_t pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = i % WIDTH < border ? 1 : 2;
    }
    test_write_png("map/areas.png", pixels, WIDTH, HEIGHT);
    test_write_text("map/legend.csv", string_format(test_arena(),
                                                    "color,kind,area\n#000001,land,West\n"
                                                    "#000002,land,%s\n",
                                                    east_name));
}

static void build_map(void) {
    paint("East", WIDTH / 2);
    test_write_text("map/map.json", "{\"format\": 1, \"locations\": {\"land\": 8}, \"layers\": "
                                    "[{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}]}");
    test_mapc(0, "build", "map/map.json");
}

TestSuite(protect, .init = build_map, .fini = test_clean_up);

#define build(status, ...) test_mapc(status, "build", "map/map.json", "--retire-names", __VA_ARGS__)

Test(protect, a_used_key_stops_the_build_and_nothing_is_written) {
    const char *ledger = game_read("map/keys.jsonl");
    const char *hierarchy = game_read("map/build/hierarchy.json");
    paint("Orient", WIDTH / 2);
    test_write_text("game/a.txt", "west");
    test_write_text("game/b.txt", "\nowner = east");
    expect_contains(build(1, "--protect", "game/a.txt", "game/b.txt").err,
                    "game/b.txt:2:9: the area east would retire, with the heir orient");
    expect_contains(build(1, "--protect", "game/*.txt", "--dry-run", "--github").err,
                    "::error file=game/b.txt,line=2,col=9,title=protected-key::");
    build(2, "--protect", "gaem");
    cr_expect_str_eq(game_read("map/keys.jsonl"), ledger);
    cr_expect_str_eq(game_read("map/build/hierarchy.json"), hierarchy);
    build(0, "--protect", "game/a.txt");
}

Test(protect, a_key_that_retired_earlier_does_not) {
    paint("Orient", WIDTH / 2);
    test_mapc(0, "build", "map/map.json", "--retire-names");
    test_write_text("game/a.txt", "east");
    build(0, "--redraw", "area/west", "--protect", "game");
    check(1, "--ledger", "map/keys.jsonl", "game");
}

Test(protect, rules_and_waivers_hold_and_the_maps_own_files_do_not_count) {
    paint("Orient", WIDTH / 2);
    test_write_text("game/a.txt", "go east # mapc:ignore\nlocation:east\n");
    test_write_text("game/notes.md", "east");
    test_write_text("game/mapc-check.txt", "pattern location:KEY\nexclude *.md");
    build(0, "--protect", ".");
}

Test(protect, a_key_that_falls_dormant_is_a_warning) {
    paint("East", WIDTH);
    test_write_text("a.txt", "east");
    expect_contains(build(0, "--protect", "a.txt").err, "a.txt:1:1: warning: the area east would");
}

Test(protect, a_map_named_after_it_is_not_taken_for_a_game_file) {
    test_write_text("a.txt", "");
    expect_contains(test_mapc(2, "build", "--protect", "a.txt", "map/map.json").err,
                    "name it before --protect");
}

Test(protect, files_that_are_not_there_stop_the_build) {
    const char *ledger = game_read("map/keys.jsonl");
    paint("Orient", WIDTH / 2);
    test_write_text("game/a.txt", "west");
    test_write_text(".gitmodules", "[submodule \"events\"]\n\tpath = game/events\n");
    test_program(0, "mkdir", "game/events");
    expect_contains(build(1, "--protect", "game").err, "game/events: this submodule is empty");
    cr_expect_str_eq(game_read("map/keys.jsonl"), ledger);
}

Test(protect, a_games_patterns_find_an_id_that_would_retire) {
    test_write_text("game/events/a.txt", "gold = 1\nprovince:1 province:8 province:900");
    build(0, "--redraw", "area/west", "--redraw", "area/east", "--protect", "game", "--dry-run");
    const char *errors = build(1, "--redraw", "area/west", "--redraw", "area/east", "--game", "ck3",
                               "--protect", "game")
                             .err;
    expect_contains(errors, "a.txt:2:10: the location 1 (");
    expect_contains(errors, "a.txt:2:21: the location 8 (");
    cr_expect_not(strstr(errors, "a.txt:1:") || strstr(errors, "900"));
    expect_contains(build(2, "--game", "ck3").err, "--game goes with --protect");
}
