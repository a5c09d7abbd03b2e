// With no ledger at all, a piece's seeds depend only on its own pixels, weights and quota.
#include "studio.h"

SUITE(independence);

// Builds afresh, and lists the centers in the area West.
static const char *fresh_centers(Studio *studio) {
    studio_forget(studio);
    studio_build(studio);
    Text centers = {.arena = test_arena()};
    for (int32_t i = 0; i < studio->width * studio->height; i++) {
        Point pixel = {i % studio->width, i / studio->width};
        if (studio->paint[i] == WEST &&
            point_equal(studio_at(studio, LEVEL_LOCATION, pixel.x, pixel.y)->center, pixel)) {
            text_addf(&centers, "%d,%d ", pixel.x, pixel.y);
        }
    }
    return centers.bytes;
}

Test(independence, other_areas_and_the_order_of_rows_do_not_matter) {
    Studio *studio = studio_of_two_areas();
    studio->settings = "\"targets\": {\"area/west\": 33}";
    const char *centers = fresh_centers(studio);
    studio_paint(studio, OCEAN, (Box){60, 10, 90, 40});
    studio_paint(studio, studio_add(studio, (Row){KIND_LAND, .area = "Aleph"}),
                 (Box){0, 0, 150, 6});
    studio_shade(studio, 250, (Box){60, 0, 160, 100});
    cr_expect_str_eq(fresh_centers(studio), centers);
    const char *ledger = test_read(test_path("keys.jsonl")).bytes;
    studio->reverse_legend = true;
    cr_expect_str_eq(fresh_centers(studio), centers);
    cr_expect_str_eq(test_read(test_path("keys.jsonl")).bytes, ledger);
}

Test(independence, its_own_weights_and_the_seed_do) {
    Studio *studio = studio_of_two_areas();
    studio->settings = "\"targets\": {\"area/west\": 33}";
    const char *centers = fresh_centers(studio);
    studio->settings = "\"seed\": 1, \"targets\": {\"area/west\": 33}";
    const char *reseeded = fresh_centers(studio);
    cr_expect_str_neq(reseeded, centers);
    studio_shade(studio, 250, (Box){0, 0, 60, 40});
    cr_expect_str_neq(fresh_centers(studio), reseeded);
}
