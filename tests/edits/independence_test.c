// With no ledger at all, a piece's seeds depend only on its own pixels, weights and quota.
#include "map_fixture.h"

SUITE(independence);

// Builds afresh, and lists the centers in the area West.
static const char *fresh_centers(MapFixture *fixture) {
    map_fixture_forget(fixture);
    map_fixture_build(fixture);
    Text centers = {.arena = test_arena()};
    for (int32_t i = 0; i < fixture->width * fixture->height; i++) {
        Point pixel = {i % fixture->width, i / fixture->width};
        if (fixture->paint[i] == WEST &&
            point_equal(map_fixture_at(fixture, LEVEL_LOCATION, pixel.x, pixel.y)->center, pixel)) {
            text_addf(&centers, "%d,%d ", pixel.x, pixel.y);
        }
    }
    return centers.bytes;
}

Test(independence, other_areas_and_the_order_of_rows_do_not_matter) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->settings = "\"targets\": {\"area/west\": 33}";
    const char *centers = fresh_centers(fixture);
    map_fixture_paint(fixture, OCEAN, (Box){60, 10, 90, 40});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Aleph"}),
                      (Box){0, 0, 150, 6});
    map_fixture_shade(fixture, 250, (Box){60, 0, 160, 100});
    cr_expect_str_eq(fresh_centers(fixture), centers);
    const char *ledger = test_read(test_path("keys.jsonl")).bytes;
    fixture->reverse_legend = true;
    cr_expect_str_eq(fresh_centers(fixture), centers);
    cr_expect_str_eq(test_read(test_path("keys.jsonl")).bytes, ledger);
}

Test(independence, its_own_weights_and_the_seed_do) {
    MapFixture *fixture = map_fixture_of_two_areas();
    fixture->settings = "\"targets\": {\"area/west\": 33}";
    const char *centers = fresh_centers(fixture);
    fixture->settings = "\"seed\": 1, \"targets\": {\"area/west\": 33}";
    const char *reseeded = fresh_centers(fixture);
    cr_expect_str_neq(reseeded, centers);
    map_fixture_shade(fixture, 250, (Box){0, 0, 60, 40});
    cr_expect_str_neq(fresh_centers(fixture), reseeded);
}
