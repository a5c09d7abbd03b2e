#include "model/adjacency.h"
#include "stages.h"

SUITE(locations);

static uint32_t location_at(Stages *stages, Point point) {
    return runmap_at(&stages_run(stages, STAGE_LOCATIONS)->locations.owners, point);
}

static const Place *place_at(Stages *stages, Point point) {
    uint32_t location = location_at(stages, point);
    return &stages->locations.places[location];
}

Test(locations, an_islet_joins_its_own_area_though_another_is_nearer) {
    Stages *stages = stages_sketch("a..b");
    stages_paint(stages, (Box){27, 4, 28, 5}, 'a');
    cr_expect_eq(location_at(stages, (Point){27, 4}), location_at(stages, block_middle(0, 0)));
    cr_expect_eq(place_at(stages, (Point){27, 4})->facts.kind, KIND_LAND);
}

Test(locations, a_puddle_joins_the_ground_around_it) {
    Stages *stages = stages_sketch("a");
    stages_paint(stages, (Box){1, 1, 3, 3}, 'o');
    cr_expect_eq(stages_run(stages, STAGE_LOCATIONS)->locations.count, 1);
}

Test(locations, the_highest_entry_names_a_location_and_a_pin_gives_the_key) {
    Stages *stages = stages_sketch("ab");
    stages_add_entry(stages, (GazetteerEntry){{15, 5}, .key = "keep"});
    stages_add_entry(stages, (GazetteerEntry){{2, 2}, .name = "Großstadt"});
    stages_add_entry(stages, (GazetteerEntry){{5, 5}, .name = "Dorf"});
    cr_expect_str_eq(place_at(stages, block_middle(0, 0))->facts.name, "Großstadt");
    cr_expect_str_eq(place_at(stages, block_middle(0, 0))->slug, "grossstadt");
    cr_expect_str_eq(place_at(stages, block_middle(1, 0))->key, "keep");
}

Test(locations, those_that_a_line_parts_are_neighbors_but_not_open_to_each_other) {
    Stages *stages = stages_sketch("aa");
    stages->map.counts[KIND_LAND] = 2;
    stages_paint(stages, (Box){9, 0, 11, BLOCK}, '|');
    const Locations *locations = &stages_run(stages, STAGE_LOCATIONS)->locations;
    cr_assert_eq(locations->count, 2);
    cr_expect_eq(locations->neighbors.first[2], 2);
    cr_expect_eq(locations->neighbors.links[0].sides, BLOCK);
    cr_expect_eq(locations->open.first[2], 0);
}

Test(locations, a_new_area_knows_whose_ground_it_took) {
    Stages *first = stages_sketch("aaa");
    first->map.counts[KIND_LAND] = 1;
    const Place *place = place_at(stages_edit(first, "aab"), block_middle(2, 0));
    cr_expect_null(place->record);
    cr_expect_str_eq(place->origin->key, stages_key_at(first, LEVEL_LOCATION, block_middle(2, 0)));
}

Test(locations, a_far_islet_joins_the_nearest_ground_of_its_area) {
    for (int wrap = 0; wrap < 2; wrap++) {
        Stages *stages = stages_sketch("a.a....b......");
        stages->canvas.wrap = wrap;
        stages_paint(stages, (Box){100, 4, 101, 5}, 'a');
        cr_expect_eq(location_at(stages, (Point){100, 4}),
                     location_at(stages, block_middle(wrap ? 0 : 2, 0)));
    }
}
