// Tables under `mapc edit`, and under several typed lines that act in one revision.
#include "table_fixture.h"

SUITE(edits);

#define HEADER "key,people,culture,notes\n"

// Three painted locations of 200 pixels in a row: west, mid and east.
static void start(void) {
    uint32_t pixels[60 * 10];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = 1 + (uint32_t)(i % 60 / 20);
    }
    test_write_png("a.png", pixels, 60, 10);
    test_write_text("d.csv",
                    "color,kind,key\n#000001,land,west\n#000002,land,mid\n#000003,land,east\n");
    declare_columns(PEOPLE ", " CULTURE);
    test_write("map.json", replaced(test_read(test_path("map.json")), "\"a.png\"",
                                    "\"a.png\", \"definitions\": \"d.csv\""));
    test_write_text("t.csv", HEADER "west,1000,jute,w\nmid,200,saxon,m\neast,40,norse,e\n");
    test_mapc(0, "build");
}

static void expect_rows(const char *rows) {
    const char *outputs = contents_of("build/hierarchy.json");
    cr_expect_str_eq(fixed(0, contents_of("t.csv")) + strlen(HEADER), rows);
    test_mapc(0, "build");
    cr_expect_str_eq(contents_of("build/hierarchy.json"), outputs);
}

static void expect_after_lines(const char *lines, const char *rows) {
    start();
    test_write_text("edits.txt", lines);
    test_mapc(0, "build");
    expect_rows(rows);
}

// A quarter of west, on its west side.
#define SPLIT_WEST "split west --line 5,0 5,9 --key cape\n"

Test(edits, a_split_a_rekey_and_a_join_are_carried_one_after_another) {
    start();
    expect_contains(
        test_mapc(0, "edit", "split", "west", "--line", "5,0", "5,9", "--key", "cape").err,
        "mapc data --fix");
    expect_contains(test_mapc(0, "query", "build/map.pack", "--key", "cape", "--json").out,
                    "\"people\": 250");
    test_mapc(0, "edit", "rekey", "west", "wessex");
    test_mapc(0, "edit", "join", "mid", "wessex");
    expect_rows("wessex,950,jute,w\ncape,250,jute,\neast,40,norse,e\n");
}

Test(edits, a_border_that_moves_changes_no_row) {
    expect_after_lines("give mid --polygon 10,0 25,0 25,10 10,10\n",
                       "west,1000,jute,w\nmid,200,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_rekeyed_place_takes_its_row_whole_whatever_ground_it_gains) {
    expect_after_lines("give mid --polygon 10,0 25,0 25,10 10,10\nrekey mid a\nrekey a mercia\n",
                       "west,1000,jute,w\nmercia,200,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_place_is_split_and_rekeyed_at_once) {
    expect_after_lines(SPLIT_WEST "rekey west wessex\n",
                       "wessex,750,jute,w\ncape,250,jute,\nmid,200,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_new_place_is_rekeyed_at_once) {
    expect_after_lines(SPLIT_WEST "rekey cape point\n",
                       "west,750,jute,w\npoint,250,jute,\nmid,200,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_place_is_split_and_its_rest_joined_at_once) {
    expect_after_lines(SPLIT_WEST "join west mid\n",
                       "cape,250,jute,\nmid,950,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_place_is_rekeyed_split_and_joined_at_once) {
    expect_after_lines("rekey west a\nsplit a --line 5,0 5,9 --key cape\njoin a mid\n",
                       "cape,250,jute,\nmid,950,saxon,m\neast,40,norse,e\n");
}

Test(edits, a_place_joins_one_that_is_rekeyed_at_once) {
    expect_after_lines("join west mid\nrekey mid mercia\n",
                       "mercia,1200,saxon,m\neast,40,norse,e\n");
}
