// What mapc view does before a browser comes into it. page_test.py opens the pages.
#include "os/file.h"
#include "support/program.h"

SUITE(view);

static const char *const FROZEN = TESTDATA "/formats/1";

// Builds a square island into the folder `name`.
static void build_island(const char *name, const char *ledger, int32_t width, int locations) {
    enum { HEIGHT = 40, LAND = 0x60a040, SEA = 0x204080 };
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)width * HEIGHT);
    for (int32_t i = 0; i < width * HEIGHT; i++) {
        bool is_land = i % width >= 5 && i % width < 35 && i / width >= 5 && i / width < 35;
        pixels[i] = is_land ? LAND : SEA;
    }
    test_write_png("areas.png", pixels, width, HEIGHT);
    test_write_text("legend.csv", "color,kind,area\n#60a040,land,Isle\n#204080,sea,Ocean\n");
    test_write_text("map.json",
                    string_format(test_arena(),
                                  "{\"format\": 1, \"locations\": {\"land\": %d}, \"layers\": "
                                  "[{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}]}",
                                  locations));
    test_mapc(0, "build", "--out", name, "--ledger", ledger);
}

static const char *read_text(const char *name) {
    return test_read(test_path(name)).bytes;
}

Test(view, writes_the_same_page_beside_the_pack_each_time) {
    build_island("build", "keys.jsonl", 40, 4);
    expect_contains(test_mapc(0, "view").out, "build/view.html");
    test_mapc(0, "view", "build", "--out", "deep/er/page.html");
    expect_contains(read_text("build/view.html"), "default-src 'none'");
    cr_expect_null(strstr(read_text("build/view.html"), "{{script"));
    cr_expect(strcmp(read_text("build/view.html"), read_text("deep/er/page.html")) == 0);
    expect_contains(test_mapc(0, "view", "build/map.pack").out, "build/view.html");
}

Test(view, reads_a_pack_from_git) {
    build_island("build", "keys.jsonl", 40, 4);
    test_program(0, "git", "init", "-q");
    test_program(0, "git", "add", "build/map.pack");
    test_program(0, "git", "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm.");
    build_island("build", "keys.jsonl", 40, 6);
    cr_expect_str_empty(test_mapc(0, "view", "--against", "HEAD:build").err);
    expect_contains(test_mapc(0, "view", "HEAD:build", "--against", "build").err, "backwards");
    cr_expect(file_exists(test_path("view.html")));
}

Test(view, never_replaces_what_is_not_a_page) {
    build_island("build", "keys.jsonl", 40, 4);
    const char *ledger = read_text("keys.jsonl");
    expect_contains(test_mapc(2, "view", "--out", "keys.jsonl").err, "must end in .html");
    cr_expect_str_eq(read_text("keys.jsonl"), ledger);
}

Test(view, names_what_is_not_a_build) {
    expect_contains(test_mapc(2, "view").err, "no such folder, pack or ledger");
    test_write_text("empty/notes.txt", "These are not a map, though they are long enough.");
    expect_contains(test_mapc(2, "view", "empty").err, "has no map.pack");
    expect_contains(test_mapc(2, "view", "empty/notes.txt").err, "name the output folder");
    expect_contains(test_mapc(2, "view", FROZEN, "--against", "gone", "--out", "a.html").err,
                    "gone");
    Slice pack = test_read(path_join(test_arena(), FROZEN, "map.pack"));
    test_write("cut/map.pack", (Slice){pack.bytes, pack.size / 2});
    expect_contains(test_mapc(2, "view", "cut").err, "cut/map.pack");
    cr_expect_not(file_exists(test_path("a.html")) || file_exists(test_path("cut/view.html")));
}

Test(view, warns_of_builds_that_do_not_belong_together) {
    build_island("first", "keys.jsonl", 40, 4);
    build_island("second", "keys.jsonl", 40, 6);
    build_island("stranger", "other.jsonl", 60, 5);
    cr_expect_str_empty(test_mapc(0, "view", "second", "--against", "first").err);
    cr_expect_str_empty(test_mapc(0, "view", "first", "--against", "first").err);
    expect_contains(test_mapc(0, "view", "first", "--against", "second").err, "older than second");
    const char *warnings = test_mapc(0, "view", "stranger", "--against", "first").err;
    expect_contains(warnings, "does not follow from that of first");
    expect_contains(warnings, "from 40 x 40 to 60 x 40");
}

Test(view, refuses_a_folder_without_a_pack_whose_files_disagree) {
    build_island("wide", "other.jsonl", 60, 4);
    build_island("build", "keys.jsonl", 40, 4);
    test_mapc(0, "build", "--draft");
    test_program(0, "rm", "build/draft/map.pack");
    test_mapc(0, "view", "build/draft");
    test_write("build/draft/locations.png", test_read(test_path("areas.png")));
    expect_contains(test_mapc(2, "view", "build/draft").err, "has the color at 0,0");
    test_write("build/draft/locations.png", test_read(test_path("wide/locations.png")));
    expect_contains(test_mapc(2, "view", "build/draft").err, "its size is not");
    test_write_text("build/draft/hierarchy.json",
                    "{\"format\": 1, \"locations\": [{\"key\": \"a\", \"parent\": \"b\"}],"
                    " \"provinces\": [{\"key\": \"c\"}]}");
    expect_contains(test_mapc(2, "view", "build/draft").err, "parent of the location a");
}
