#include "base/hash.h"
#include "compile/seeds/dice.h"
#include "stages.h"

SUITE(seeds);

static const SeededPiece *seeded_at(Stages *stages, int32_t x) {
    stages_run(stages, STAGE_SEEDS);
    return &stages->seeding.pieces[piece_at(&stages->pieces, block_middle(x, 0))->index];
}

static uint32_t count_kept(const SeededPiece *seeded) {
    uint32_t kept = 0;
    FOR_EACH (seed, seeded->seeds) {
        kept += seed->record && point_equal(seed->center, seed->record->facts.center);
    }
    return kept;
}

// Six seeds in Arden and two in Brill.
static Stages *first_build(void) {
    Stages *stages = stages_sketch("aaab.../aaab...");
    stages->map.counts[KIND_LAND] = 8;
    return stages;
}

Test(seeds, a_count_is_shared_by_mass) {
    Stages *stages = first_build();
    cr_expect_eq(seeded_at(stages, 0)->seeds.count, 6);
    cr_expect_eq(seeded_at(stages, 3)->seeds.count, 2);
}

Test(seeds, a_target_takes_its_seeds_out_of_the_count) {
    Stages *stages = first_build();
    PUSH(test_arena(), stages->map.targets, (Target){LEVEL_AREA, "brill", .count = 5});
    cr_expect_eq(seeded_at(stages, 0)->seeds.count, 3);
    cr_expect_eq(seeded_at(stages, 3)->seeds.count, 5);
}

Test(seeds, new_ground_gets_new_seeds_at_the_recorded_scale_and_no_other_moves) {
    Stages *edit = stages_edit(first_build(), "aaab.cc/aaab.cc");
    cr_expect_eq(seeded_at(edit, 5)->seeds.count, 4);
    cr_expect_eq(count_kept(seeded_at(edit, 5)), 0);
    cr_expect(seeded_at(edit, 0)->seeds.count == 6 && count_kept(seeded_at(edit, 0)) == 6);
    cr_expect_eq(edit->seeding.quotas.count, 0);
}

Test(seeds, a_changed_count_only_adds_or_only_removes) {
    for (uint32_t count = 4; count <= 12; count += 8) {
        Stages *edit = stages_edit(first_build(), "aaab.../aaab...");
        edit->map.counts[KIND_LAND] = count;
        const SeededPiece *arden = seeded_at(edit, 0);
        const SeededPiece *brill = seeded_at(edit, 3);
        cr_expect_eq(arden->seeds.count + brill->seeds.count, count);
        cr_expect_eq(count_kept(arden) + count_kept(brill), MIN(count, 8));
    }
}

Test(seeds, a_center_that_is_painted_over_steps_aside) {
    Stages *first = stages_sketch("aaa/aaa/aaa");
    first->map.counts[KIND_LAND] = 1;
    Point center = seeded_at(first, 0)->seeds.items[0].center;
    Stages *edit = stages_edit(first, "aaa/aaa/aaa");
    stages_paint(edit, (Box){center.x - 1, center.y - 1, center.x + 2, center.y + 2}, 'o');
    const Seed *seed = seeded_at(edit, 0)->seeds.items;
    cr_expect(seed->record && seed->stepped);
    cr_expect_eq(piece_at(&edit->pieces, seed->center)->kind, KIND_LAND);
}

Test(seeds, important_towns_get_a_cell_each_whatever_the_count) {
    Stages *stages = stages_sketch("aaa");
    stages->map.counts[KIND_LAND] = 1;
    stages_add_entry(stages, (GazetteerEntry){{4, 5}, "One", .important = true});
    stages_add_entry(stages, (GazetteerEntry){{8, 5}, "Two", .important = true});
    const RunMap *cells = &seeded_at(stages, 0)->cells;
    cr_expect_neq(runmap_at(cells, (Point){4, 5}), runmap_at(cells, (Point){8, 5}));
}

Test(seeds, the_die_of_a_pixel_is_its_hash) {
    uint64_t state = 1;
    for (int round = 0; round < 200; round++) {
        Point pixel = {.x = (int32_t)test_random(&state, MAX_CANVAS_SIDE - 100)};
        pixel.y = (int32_t)test_random(&state, MAX_CANVAS_SIDE);
        Box box = {pixel.x, pixel.y, pixel.x + 100, pixel.y + 1};
        uint64_t salt = round ? hash_number(state, 0) : 0;
        // Just over or just at one face, or else over all.
        uint64_t limit = round % 3 == 2
                             ? 4 * FACES
                             : (hash_pixel(box.x0, box.y0, salt) >> 32) + (uint64_t)(round % 3);
        PixelDice dice = dice_create(test_arena(), box, salt);
        for (int32_t x = box.x0; x < box.x1; x++) {
            uint64_t face = hash_pixel(x, pixel.y, salt) >> 32;
            if (face < limit) {
                cr_assert(dice_next_below(&dice, &pixel, box.x1, limit) == face && pixel.x++ == x);
            }
        }
        cr_assert_eq(dice_next_below(&dice, &pixel, box.x1, limit), FACES);
    }
}
