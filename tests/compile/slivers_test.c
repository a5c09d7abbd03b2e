#include "stages.h"

SUITE(slivers);

static const Point ISLAND = {22, 2};

// Arden, and an island of `side` x `side` pixels 13 pixels off its coast.
static Stages *with_island(char letter, int32_t side) {
    Stages *stages = stages_sketch("a...");
    stages_paint(stages, (Box){ISLAND.x, ISLAND.y, ISLAND.x + side, ISLAND.y + side}, letter);
    return stages;
}

static bool island_is_sliver(Stages *stages) {
    stages_run(stages, STAGE_SLIVERS);
    return stages->slivers.is_sliver[piece_at(&stages->pieces, ISLAND)->index];
}

Test(slivers, min_pixels_decides) {
    cr_expect(island_is_sliver(with_island('a', 2)));
    cr_expect(!island_is_sliver(with_island('a', 3)));
}

Test(slivers, named_land_always_keeps_one_piece) {
    cr_expect(!island_is_sliver(with_island('b', 1)));
    cr_expect(island_is_sliver(with_island('u', 1)));
}

Test(slivers, only_an_important_town_saves_its_rock) {
    for (int important = 0; important < 2; important++) {
        Stages *stages = with_island('a', 1);
        stages_add_entry(stages, (GazetteerEntry){ISLAND, "Rock", .important = important});
        cr_expect_eq(island_is_sliver(stages), !important);
    }
}

Test(slivers, an_archipelago_gathers_the_islands_within_its_reach) {
    for (uint32_t reach = 10; reach <= 20; reach += 10) {
        Stages *stages = with_island('a', 4);
        stages->map.island_pixels = 50;
        stages->map.island_reach = reach;
        cr_expect_eq(island_is_sliver(stages), reach == 20);
    }
}

Test(slivers, an_archipelago_spares_an_island_that_has_a_key) {
    Stages *stages = with_island('a', 4);
    stages->input.ledger = stages_commit(with_island('a', 4));
    stages->map.island_pixels = 50;
    stages->map.island_reach = 20;
    cr_expect(!island_is_sliver(stages));
}

// Each is 10 pixels from the next, and the first as far from the coast.
Test(slivers, an_island_that_gets_a_location_gathers_those_within_reach_of_it) {
    enum { ISLANDS = 12 };
    Stages *stages = stages_sketch("a.............");
    stages->map.island_pixels = 50;
    stages->map.island_reach = 25;
    for (int32_t x = 19; x < 19 + 10 * ISLANDS; x += 10) {
        stages_paint(stages, (Box){x, 4, x + 1, 5}, 'a');
    }
    stages_run(stages, STAGE_SLIVERS);
    for (int32_t i = 0; i < ISLANDS; i++) {
        const Piece *island = piece_at(&stages->pieces, (Point){19 + 10 * i, 4});
        cr_expect_eq(stages->slivers.is_sliver[island->index], i % 3 != 2, "island %d", i);
    }
}
