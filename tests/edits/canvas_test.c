// Keys follow their places when the canvas is extended, cropped or scaled.
#include "studio.h"

SUITE(canvas);

static void set(Studio *studio, const char *more) {
    studio->settings =
        string_format(test_arena(), "\"locations\": {\"land\": 80, \"sea\": 20}, %s", more);
}

Test(canvas, another_size_is_never_guessed_at) {
    Studio *studio = studio_of_two_areas();
    studio_reframe(studio, 320, 200, 2, (Point){0, 0});
    expect_contains(studio_refuse(studio, "canvas-mismatch")->hint,
                    "{\"offset\": [0, 0], \"scale\": [2, 2]}");
}

Test(canvas, a_doubled_resolution_keeps_every_key) {
    Studio *studio = studio_of_two_areas();
    AtlasPlace old = *studio_at(studio, LEVEL_LOCATION, 40, 40);
    studio_reframe(studio, 320, 200, 2, (Point){0, 0});
    set(studio, "\"canvas\": {\"scale\": [2, 2]}");
    const Changes *changes = studio_build(studio);
    cr_expect_eq(changes->lists[CHANGE_RETIRED].count + changes->lists[CHANGE_NEW].count, 0);
    cr_expect_eq(changes->lists[CHANGE_MOVED].count, 0);
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 2 * old.center.x, 2 * old.center.y)->key,
                     old.key);
    test_expect_diag(studio->diags, "canvas-changed");
    set(studio, "\"seed\": 0");
    studio_build(studio);
    cr_expect_not(studio->built.changes_ledger);
}

Test(canvas, an_extension_only_adds) {
    Studio *studio = studio_of_two_areas();
    const char *key = studio_at(studio, LEVEL_LOCATION, 40, 40)->key;
    studio_reframe(studio, 260, 130, 1, (Point){100, 30});
    set(studio, "\"canvas\": {\"offset\": [100, 30]}");
    cr_expect_eq(studio_build(studio)->lists[CHANGE_RETIRED].count, 0);
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 140, 70)->key, key);
    cr_expect_eq(studio_count(studio, KIND_LAND, NULL), 80);
    cr_expect_gt(studio_count(studio, KIND_SEA, NULL), 30);
}

Test(canvas, a_crop_by_bounds_retires_what_is_cut_off) {
    Studio *studio = studio_of_two_areas();
    set(studio, "\"bounds\": [0, 0, 16, 10]");
    studio_build(studio);
    const char *key = studio_at(studio, LEVEL_LOCATION, 80, 40)->key;
    studio_reframe(studio, 120, 80, 1, (Point){-40, -20});
    set(studio, "\"bounds\": [4, 0, 16, 8]");
    const Changes *changes = studio_build(studio);
    cr_expect_str_eq(studio_at(studio, LEVEL_LOCATION, 40, 20)->key, key);
    cr_assert_gt(changes->lists[CHANGE_RETIRED].count, 0);
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        cr_expect_str_eq(changes->lists[CHANGE_RETIRED].items[i].after->facts.reason, "cropped");
    }
    set(studio, "\"bounds\": [4, 0, 16, 8], \"canvas\": {\"offset\": [5, 5]}");
    expect_contains(studio_refuse(studio, "canvas-mismatch")->message, "[-40, -20]");
}
