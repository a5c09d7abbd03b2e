#include "shires.h"

#include <stdio.h>

TestSuite(paint, .init = shires_start, .fini = test_clean_up);

static uint32_t color_at(Copy copy, int32_t x, int32_t y) {
    return copy.pixels[y * copy.width + x];
}

static const char *stroke_file(void) {
    const char *line = text_of("edits.txt") + strlen("paint ");
    return slice_copy(test_arena(), (Slice){line, strcspn(line, "\n")});
}

static void paint_three_changes(void) {
    Copy copy = copy_open();
    copy_fill(copy, (Box){20, 10, 24, 20}, color_at(copy, 5, 15));
    copy_fill(copy, (Box){74, 10, 80, 20}, 0xff00ff);
    copy_fill(copy, (Box){0, 20, 20, 30}, color_at(copy, 25, 25));
    copy_save(copy);
}

Test(paint, moves_borders_adds_colors_and_retires_what_is_covered) {
    paint_three_changes();
    const char *report = edit("paint copy.png");
    expect_contains(report, "#ff00ff is the new location");
    expect_contains(report, "is covered, and retires");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "ash")->pixels, 240);
    cr_expect_str_eq(place_at(map, LEVEL_PROVINCE, 78, 15)->key, "north_east");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "elm"), "fir");
    Copy painted;
    painted.pixels =
        test_decode_png(test_read(test_path("copy.png")), &painted.width, &painted.height);
    cr_expect_arr_eq(copy_open().pixels, painted.pixels,
                     sizeof(uint32_t) * SHIRES_WIDTH * SHIRES_HEIGHT);
}

Test(paint, replays_from_a_small_file_without_the_picture) {
    const char *ledger = text_of("keys.jsonl");
    paint_three_changes();
    edit("paint copy.png");
    const char *hierarchy = text_of("build/hierarchy.json");
    cr_expect_lt(strlen(text_of(stroke_file())), 200);
    cr_assert_eq(remove(test_path("copy.png")), 0);
    test_write_text("keys.jsonl", ledger);
    test_program(0, "/bin/rm", "-r", "build");
    test_mapc(0, "build");
    cr_expect_str_eq(text_of("build/hierarchy.json"), hierarchy);
}

Test(paint, a_soft_edge_makes_no_location) {
    Copy copy = copy_open();
    uint32_t ash = color_at(copy, 5, 15);
    copy_fill(copy, (Box){20, 10, 24, 20}, ash);
    copy_fill(copy, (Box){24, 10, 25, 20}, ash + 0x020201);
    copy_fill(copy, (Box){25, 10, 26, 20}, ash + 0x0e0a07);
    copy_save(copy);
    expect_contains(edit_ending(0, "paint copy.png").err, "20 pixels of soft edges");
    const BuildResult *map = settled();
    cr_expect_eq(map->atlas.counts[LEVEL_LOCATION], 13);
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "ash")->pixels, 250);
}

Test(paint, a_layer_by_itself_leaves_what_is_transparent) {
    Copy copy = copy_open();
    uint32_t ash = color_at(copy, 5, 15);
    copy_fill(copy, (Box){0, 0, SHIRES_WIDTH, SHIRES_HEIGHT}, NONE);
    copy_fill(copy, (Box){20, 10, 24, 20}, ash);
    copy_save(copy);
    expect_contains(edit("paint copy.png"), "Repainted 40 pixels of birch.");
}

Test(paint, a_stroke_over_the_coast_stops_there) {
    Copy copy = copy_open();
    copy_fill(copy, (Box){20, 7, 24, 20}, color_at(copy, 5, 15));
    copy_save(copy);
    expect_contains(
        edit_ending(0, "paint copy.png").err,
        "12 painted pixels would move the coast, and stay as before: the first is at 20,7");
    cr_expect_eq(place_called(settled(), LEVEL_LOCATION, "north_sea")->pixels, 400);
}

Test(paint, a_copy_from_before_a_split_gets_a_warning) {
    copy_save(copy_open());
    edit("split ash --key rowan");
    expect_contains(edit_ending(0, "paint copy.png --draft").err, "may be a copy of an older map");
}

Test(paint, another_picture_is_refused) {
    Copy copy = copy_open();
    copy_save(copy);
    expect_refusal(2, "paint copy.png", "moves no border");
    copy_fill(copy, (Box){0, 0, SHIRES_WIDTH, SHIRES_HEIGHT}, 0x123456);
    copy_save(copy);
    expect_refusal(2, "paint copy.png", "has few of the colors");
    copy.height--;
    copy_save(copy);
    expect_refusal(2, "paint copy.png", "this picture is 80 x 39");
}

Test(paint, undo_removes_a_draft_s_stroke) {
    paint_three_changes();
    edit("paint copy.png --draft");
    const char *file = stroke_file();
    cr_assert_str_not_empty(text_of(file));
    edit("undo");
    cr_expect_str_empty(text_of(file));
    settled();
}

Test(paint, a_damaged_stroke_is_reported_by_its_line) {
    paint_three_changes();
    edit("paint copy.png --draft");
    replace_in(stroke_file(), "ash ", "ash ?");
    expect_contains(test_mapc(2, "build").err, string_format(test_arena(), "%s:2", stroke_file()));
}

// Its colors hardly change at either end.
Test(paint, a_wide_soft_edge_makes_no_location) {
    static const uint32_t SIXTEENTHS[] = {1, 1, 1, 2, 4, 6, 10, 12, 14, 15, 15, 15};
    Copy copy = copy_open();
    uint32_t ash = color_at(copy, 5, 15);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(SIXTEENTHS); i++) {
        uint32_t step = SIXTEENTHS[i];
        copy_fill(copy, (Box){20 + i, 10, 21 + i, 20},
                  ash + (step << 16 | (12 * step / 16) << 8 | step / 2));
    }
    copy_save(copy);
    edit("paint copy.png");
    const BuildResult *map = settled();
    cr_expect_eq(map->atlas.counts[LEVEL_LOCATION], 13);
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 24, 15)->key, "ash");
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 29, 15)->key, "birch");
}

Test(paint, a_typed_line_may_name_a_picture_and_is_told_that_it_depends_on_it) {
    paint_three_changes();
    test_write_text("edits.txt", "paint copy.png\n");
    expect_contains(test_mapc(0, "build").err, "only while copy.png stays as it is");
    cr_expect_eq(place_called(settled(), LEVEL_LOCATION, "ash")->pixels, 240);
}
