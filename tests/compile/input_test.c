#include "stages.h"

SUITE(input);

// A rebuild of three locations in a row, whose keys go to `keys`.
static Stages *three_locations(const char *keys[3]) {
    Stages *first = stages_sketch("abc");
    for (int32_t i = 0; i < 3; i++) {
        keys[i] = stages_key_at(first, LEVEL_LOCATION, block_middle(i, 0));
    }
    return stages_edit(first, "abc");
}

static void join(Stages *stages, const char *key, const char *to) {
    PUSH(test_arena(), stages->map.overrides, (Override){OVERRIDE_JOIN, key, .to = to});
}

Test(input, a_chain_of_joins_ends_at_one_location) {
    const char *keys[3];
    Stages *stages = three_locations(keys);
    join(stages, keys[0], keys[1]);
    join(stages, keys[1], keys[2]);
    Overrides overrides = stages_run(stages, STAGE_OVERRIDES)->overrides;
    const Record *last = stages_record(stages, LEVEL_LOCATION, keys[2]);
    cr_expect_eq(overrides.joined_to[stages_record(stages, LEVEL_LOCATION, keys[0])->index], last);
    cr_expect(overrides.must_stay[last->index] && !overrides.joined_to[last->index]);
}

Test(input, a_circle_of_joins_and_an_unknown_key_are_errors) {
    const char *keys[3];
    Stages *circle = three_locations(keys);
    join(circle, keys[0], keys[1]);
    join(circle, keys[1], keys[0]);
    test_expect_diag(stages_run(circle, STAGE_OVERRIDES)->diags, "bad-override");
    Stages *unknown = three_locations(keys);
    join(unknown, keys[0], "atlantis");
    test_expect_diag(stages_run(unknown, STAGE_OVERRIDES)->diags, "unknown-key");
}

Test(input, a_redraw_takes_only_what_is_made_up_inside_the_place) {
    const char *keys[3];
    Stages *stages = three_locations(keys);
    PUSH(test_arena(), stages->input.redraw, stages_record(stages, LEVEL_REGION, "north"));
    for (size_t i = 0; i < 3; i++) {
        const Record *location = stages_record(stages, LEVEL_LOCATION, keys[i]);
        cr_expect_eq(input_redraws(&stages->input, location), i < 2);
    }
    cr_expect(!input_redraws(&stages->input, stages_record(stages, LEVEL_AREA, "arden")));
}
