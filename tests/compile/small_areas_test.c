#include "stages.h"

SUITE(small_areas);

// Each block of land is ground for one location.
static Stages *with_min_area(const char *sketch, uint32_t min_area) {
    Stages *stages = stages_sketch(sketch);
    for (const char *letter = sketch; *letter; letter++) {
        stages->map.counts[KIND_LAND] += strchr("abcu", *letter) != NULL;
    }
    stages->map.min_area = min_area;
    stages->input.records_outlines = true;
    return stages;
}

static const char *area_at(Stages *stages, int32_t x, int32_t y) {
    return stages_key_at(stages, LEVEL_AREA, block_middle(x, y));
}

Test(small_areas, an_area_joins_only_when_it_is_under_the_limit) {
    cr_expect_str_eq(area_at(with_min_area("aaaabb", 2), 5, 0), "brill");
    Stages *stages = with_min_area("aaaabb", 3);
    cr_expect_str_eq(area_at(stages, 5, 0), "arden");
    cr_expect_eq(stages->pieces.count, 1);
    cr_expect_eq(stages->diags->list.count, 0);
    cr_assert_eq(stages->claims.reserved.count, 1);
    cr_expect_str_eq(stages->claims.reserved.items[0]->key, "brill");
}

Test(small_areas, an_area_joins_no_other_region_and_no_unnamed_land) {
    cr_expect_str_eq(area_at(with_min_area("aaaac", 3), 4, 0), "cale");
    Stages *stages = with_min_area("uuuub", 3);
    stages_row(stages, 'u')->name[LEVEL_REGION] = "North";
    cr_expect_str_eq(area_at(stages, 4, 0), "brill");
}

Test(small_areas, small_ones_go_by_the_chief_town_or_else_the_largest) {
    cr_expect_str_eq(area_at(with_min_area("abb", 3), 0, 0), "brill");
    Stages *stages = with_min_area("abb", 3);
    stages_add_entry(stages, (GazetteerEntry){block_middle(0, 0), .name = "Capital"});
    stages_add_entry(stages, (GazetteerEntry){block_middle(1, 0), "Village", .standing = 1});
    cr_expect_str_eq(area_at(stages, 2, 0), "arden");
}

Test(small_areas, a_large_area_keeps_its_key_whoever_has_the_town) {
    Stages *stages = with_min_area("abbb", 3);
    stages_add_entry(stages, (GazetteerEntry){block_middle(0, 0), .name = "Capital"});
    cr_expect_str_eq(area_at(stages, 0, 0), "brill");
}

Test(small_areas, an_island_joins_only_over_narrow_water) {
    cr_expect_str_eq(area_at(with_min_area("aaaa..b", 3), 6, 0), "arden");
    cr_expect_str_eq(area_at(with_min_area("aaaa....b", 3), 8, 0), "brill");
}

Test(small_areas, mountains_are_no_ground_for_locations) {
    Stages *stages = with_min_area("aaaabbb", 3);
    stages->map.counts[KIND_LAND] = 6;
    stages_run(stages, STAGE_PAINTED);
    const Run *brill = &stages->surface.paint.runs.items[1];
    uint32_t plain = brill->value;
    FOR_EACH (run, stages->surface.paint.runs) {
        if (run->value == plain && run > brill + BLOCK) {
            run->value = paint_value(paint_row(plain), KIND_IMPASSABLE);
        }
    }
    cr_expect_str_eq(area_at(stages, 6, 0), "arden");
}

Test(small_areas, an_area_with_a_target_neither_joins_nor_takes_others) {
    static const char *const KEYS[] = {"arden", "brill"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        Stages *stages = with_min_area("aaaab", 3);
        PUSH(test_arena(), stages->map.targets, (Target){LEVEL_AREA, KEYS[i], .count = i ? 1 : 4});
        cr_expect_str_eq(area_at(stages, 4, 0), "brill");
    }
}

Test(small_areas, the_target_of_a_region_sets_the_scale_in_it) {
    Stages *stages = with_min_area("aaaabcccccccccccccccccccc", 3);
    PUSH(test_arena(), stages->map.targets, (Target){LEVEL_REGION, "north", .count = 20});
    cr_expect_str_eq(area_at(stages, 4, 0), "brill");
}

Test(small_areas, a_scrap_joins_land_of_its_region_but_not_of_another) {
    for (uint32_t min_area = 0; min_area <= 2; min_area += 2) {
        Stages *stages = with_min_area("aaabbbccc", min_area);
        stages_paint(stages, (Box){42, 3, 46, 7}, 'a');
        stages_paint(stages, (Box){72, 3, 76, 7}, 'a');
        cr_expect_str_eq(area_at(stages, 4, 0), min_area ? "brill" : "arden");
        cr_expect_str_eq(area_at(stages, 7, 0), "arden");
    }
}

Test(small_areas, a_scrap_stays_one_when_the_count_rises_a_little) {
    Stages *first = with_min_area("aaabbb", 2);
    stages_paint(first, (Box){42, 3, 46, 7}, 'a');
    Stages *edit = stages_edit(first, "aaabbb");
    stages_paint(edit, (Box){42, 3, 46, 7}, 'a');
    edit->map.counts[KIND_LAND] = 7;
    cr_expect_str_eq(area_at(edit, 4, 0), "brill");
}

Test(small_areas, a_scrap_that_has_a_location_keeps_it) {
    Stages *first = with_min_area("aaabbb", 0);
    stages_paint(first, (Box){42, 3, 46, 7}, 'a');
    Stages *edit = stages_edit(first, "aaabbb");
    stages_paint(edit, (Box){42, 3, 46, 7}, 'a');
    edit->map.min_area = 2;
    cr_expect_str_eq(stages_key_at(edit, LEVEL_LOCATION, block_middle(4, 0)),
                     stages_key_at(first, LEVEL_LOCATION, block_middle(4, 0)));
    cr_expect_str_eq(area_at(edit, 4, 0), "arden");
}
