// Columns from pictures that have bounds of their own.
#include "table_fixture.h"

#include "edits/map_fixture.h"

SUITE(fill_bounds);

// The pictures cover the western half of West.
static MapFixture *map_with(const char *type, const char *fill) {
    MapFixture *fixture = map_fixture_of_two_squares();
    map_fixture_set(fixture,
                    "\"locations\": {\"land\": 6}, \"bounds\": [0, 0, 40, 20], \"data\": "
                    "[{\"level\": \"area\", \"columns\": {\"c\": {\"type\": \"%s\", \"fill\": "
                    "{\"bounds\": [-5, 0, 5, 20], %s}}}}]",
                    type, with_double_quotes(fill));
    test_write_png("p.png", (uint32_t[]){0xffffff, 0x141414}, 2, 1);
    return fixture;
}

static DataValue value_at(const MapFixture *fixture, int32_t x) {
    const Atlas *atlas = &fixture->built.atlas;
    const AtlasPlace *area = map_fixture_at(fixture, LEVEL_AREA, x, 10);
    return atlas->data[LEVEL_AREA].items[0].values[area - atlas->places[LEVEL_AREA]];
}

Test(fill_bounds, pixels_off_a_grey_picture_do_not_count) {
    MapFixture *fixture = map_with("integer", "'image': 'p.png', 'base': 3, 'combine': 'mean'");
    map_fixture_build(fixture);
    cr_expect_eq(value_at(fixture, 0).number, 23);
    cr_expect_not(value_at(fixture, 15).is_set);
}

Test(fill_bounds, a_legend_needs_only_the_colors_on_the_map) {
    MapFixture *fixture =
        map_with("text", "'image': 'p.png', 'legend': 'p.csv', 'combine': 'majority'");
    test_write_text("p.csv", "color,c\n#141414,dark\n");
    map_fixture_build(fixture);
    cr_expect_str_eq(value_at(fixture, 0).text, "dark");
    cr_expect_not(value_at(fixture, 15).is_set);
}

Test(fill_bounds, points_take_none) {
    map_fixture_refuse(map_with("integer", "'csv': 'p.csv', 'combine': 'sum'"), "misplaced-field");
}
