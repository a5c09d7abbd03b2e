#include "stages.h"

SUITE(atlas);

Test(atlas, places_are_in_the_order_of_their_keys_and_still_on_their_ground) {
    Stages *stages = stages_run(stages_sketch("cb./so#/a1u"), STAGE_ATLAS);
    const Atlas *atlas = &stages->atlas;
    for (Level level = 0; level < LEVEL_CONTINENT; level++) {
        for (uint32_t i = 1; i < atlas->counts[level]; i++) {
            cr_expect_lt(strcmp(atlas->places[level][i - 1].key, atlas->places[level][i].key), 0);
        }
        for (int32_t block = 0; block < 9; block++) {
            Point point = block_middle(block % 3, block / 3);
            uint32_t place = runmap_at(&atlas->owners, point);
            for (Level below = 0; below < level; below++) {
                place = atlas->places[below][place].parent;
            }
            cr_expect_str_eq(atlas->places[level][place].key, stages_key_at(stages, level, point));
        }
    }
}

Test(atlas, every_place_has_a_name_and_the_pixels_of_its_members) {
    const Atlas *atlas = &stages_run(stages_sketch("aab.u"), STAGE_ATLAS)->atlas;
    const AtlasPlace *north =
        &atlas->places[LEVEL_REGION][atlas_find(atlas, LEVEL_REGION, "north")];
    cr_expect_str_eq(north->name, "North");
    cr_expect_eq(north->pixels, 3 * BLOCK_PIXELS);
    for (Level level = 0; level < LEVEL_CONTINENT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            cr_expect_str_not_empty(atlas->places[level][i].name);
        }
    }
}
