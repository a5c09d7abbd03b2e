#include "stages.h"

SUITE(gazetteer);

static PlacedGazetteer place(Stages *stages, GazetteerEntry entry) {
    stages_add_entry(stages, entry);
    return stages_run(stages, STAGE_GAZETTEER)->gazetteer;
}

Test(gazetteer, a_town_just_off_the_coast_is_set_on_it) {
    PlacedGazetteer placed = place(stages_sketch("a."), (GazetteerEntry){{13, 5}, .name = "Port"});
    cr_assert_eq(placed.entries.count, 1);
    cr_expect(point_equal(placed.entries.items[0].point, (Point){9, 5}));
}

Test(gazetteer, an_important_town_in_open_water_is_left_out_with_a_warning) {
    Stages *stages = stages_sketch("a.");
    cr_expect_eq(place(stages, (GazetteerEntry){{14, 5}, "Port", .important = true}).entries.count,
                 0);
    test_expect_diag(stages->diags, "landmark-at-sea");
}

Test(gazetteer, a_pin_holds_in_open_water_but_not_on_painted_ground) {
    GazetteerEntry pin = {block_middle(1, 0), .key = "mark"};
    cr_expect(place(stages_sketch("a.."), pin).entries.items[0].pin);
    Stages *stages = stages_sketch("a1.");
    cr_expect_eq(place(stages, pin).entries.count, 0);
    test_expect_diag(stages->diags, "pin-ignored");
}

Test(gazetteer, a_pin_takes_over_a_key_only_on_its_ground) {
    Stages *first = stages_sketch("a...b");
    const char *key = stages_key_at(first, LEVEL_LOCATION, block_middle(0, 0));
    Stages *near = stages_edit(first, "a...b");
    cr_expect_str_eq(place(near, (GazetteerEntry){{1, 1}, .key = key}).entries.items[0].record->key,
                     key);
    test_expect_no_failure(near->diags);
    Stages *far = stages_edit(first, "a...b");
    place(far, (GazetteerEntry){block_middle(4, 0), .key = key});
    test_expect_diag(far->diags, "key-held");
}
