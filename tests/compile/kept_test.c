#include "stages.h"

SUITE(kept);

// A strip of Arden, 50 x 10 pixels, as one location with an outline. Its center is at 25,5.
static Stages *edit_of_strip(void) {
    Stages *first = stages_sketch("aaaaa/.....");
    first->input.records_outlines = true;
    first->map.counts[KIND_LAND] = 1;
    return stages_edit(first, "aaaaa/.....");
}

static const KeptLocation *kept_of_strip(Stages *stages) {
    const Record *record = input_former_at(&stages->input, (Point){0, 0});
    return &stages_run(stages, STAGE_KEPT)->kept.locations[record->index];
}

Test(kept, a_ledger_without_outlines_keeps_no_ground) {
    Stages *stages = stages_edit(stages_sketch("aa.."), "aa..");
    cr_expect_null(stages_run(stages, STAGE_KEPT)->kept.pieces);
}

Test(kept, an_unedited_location_keeps_all_and_can_double) {
    const KeptLocation *kept = kept_of_strip(edit_of_strip());
    cr_expect(kept->part->pixels == 500 && kept->part->holds_center && kept->spare == 500);
}

Test(kept, the_key_goes_with_the_largest_part) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){18, 0, 20, 10}, '.');
    stages_paint(stages, (Box){30, 0, 35, 10}, '.');
    const KeptLocation *kept = kept_of_strip(stages);
    cr_expect(kept->part->pixels == 180 && !kept->part->holds_center);
    cr_expect_eq(kept->spare, 2 * 180 - 430);
}

Test(kept, ground_in_another_area_counts_and_that_of_another_kind_does_not) {
    for (const char *letter = "b#"; *letter; letter++) {
        Stages *stages = edit_of_strip();
        stages_paint(stages, (Box){10, 0, 50, 10}, *letter);
        cr_expect_eq(kept_of_strip(stages)->part->pixels, *letter == 'b' ? 400 : 100);
    }
}

// The piece is made large enough by new ground to the south.
Test(kept, a_few_pixels_keep_the_key_only_with_the_center) {
    for (int32_t x = 0; x <= 24; x += 24) {
        Stages *stages = edit_of_strip();
        Point center = input_former_at(&stages->input, (Point){0, 0})->facts.center;
        int32_t west = x ? center.x : 0;
        stages_paint(stages, (Box){0, 0, 50, 10}, '.');
        stages_paint(stages, (Box){west, center.y, west + 1, 20}, 'a');
        cr_expect_eq(kept_of_strip(stages)->part != NULL, x != 0);
    }
}

Test(kept, a_sliver_has_the_owner_of_most_of_it) {
    Stages *stages = edit_of_strip();
    stages_paint(stages, (Box){4, 8, 6, 11}, '#');
    stages_run(stages, STAGE_KEPT);
    cr_expect_eq(stages->kept.pieces[piece_at(&stages->pieces, (Point){4, 8})->index].owner,
                 input_former_at(&stages->input, (Point){0, 0}));
}

enum { WIDTH = 30 * BLOCK, HEIGHT = 8 * BLOCK, STROKES = 12 };

// Two lands in one sea, which are large enough to be remembered. The density is enlarged.
static Stages *large_map(const Stages *before, const uint8_t *greys) {
    Text sketch = {.arena = test_arena()};
    for (int y = 0; y < HEIGHT / BLOCK; y++) {
        text_addf(&sketch, "%saaaaaaaa....s.ss......bbbbbbbb", y ? "/" : "");
    }
    Stages *stages = stages_sketch(sketch.bytes);
    stages->map.counts[KIND_LAND] = 60;
    stages->map.counts[KIND_SEA] = 40;
    stages->input.records_outlines = true;
    if (before) {
        stages->input.ledger = before->input.ledger;
        stages->input.former = before->input.former;
    }
    const uint8_t **rows = NEW(test_arena(), const uint8_t *, HEIGHT);
    uint16_t *columns = NEW(test_arena(), uint16_t, WIDTH);
    for (int i = 0; i < WIDTH; i++) {
        rows[i % HEIGHT] = greys + i % HEIGHT / 3;
        columns[i] = (uint16_t)(i / 3);
    }
    stages->surface.density = (Density){rows, columns};
    return stages;
}

static uint8_t *random_greys(uint64_t *state) {
    uint8_t *greys = NEW(test_arena(), uint8_t, WIDTH);
    for (int i = 0; i < WIDTH; i++) {
        greys[i] = (uint8_t)(1 + test_random(state, UINT8_MAX));
    }
    return greys;
}

// Against a look at every pixel.
static void expect_true_parts(const Stages *stages, const Piece *piece) {
    const KeptPiece *kept = &stages->kept.pieces[piece->index];
    int64_t *masses = NEW(test_arena(), int64_t, kept->parts.count);
    uint32_t wrong = 0;
    FOR_ALL_RUNS (run, y, &piece->shape) {
        for (Point at = {run->x0, y}; at.x < run->x1; at.x++) {
            uint32_t part = runmap_at(&kept->map, at);
            wrong += kept->parts.items[part].record != input_former_at(&stages->input, at);
            masses[part] += density_at(&piece->weights.density, at);
        }
    }
    for (uint32_t i = 0; i < kept->parts.count; i++) {
        wrong += masses[i] != kept->parts.items[i].mass;
    }
    cr_assert_eq(wrong, 0);
}

static Slice events_of(Stages *stages) {
    return ledger_update_events(test_arena(), &stages_run(stages, STAGE_KEYS)->update, false);
}

Test(kept, a_memo_spares_the_pieces_that_a_bay_leaves_alone_and_changes_nothing) {
    uint64_t state = 1;
    const uint8_t *greys = random_greys(&state);
    const Stages *recorded = stages_edit(large_map(NULL, greys), "a");
    Memo *memo = memo_create(test_arena());
    const Run *last_runs[2] = {0};
    for (int stroke = 0; stroke < STROKES; stroke++) {
        bool is_new_picture = stroke % 5 == 0;
        greys = stroke && is_new_picture ? random_greys(&state) : greys;
        int32_t x = 6 * BLOCK + (int32_t)test_random(&state, 2 * BLOCK - 1);
        int32_t y = (int32_t)test_random(&state, HEIGHT - BLOCK);
        Stages *builds[2];
        for (int i = 0; i < 2; i++) {
            builds[i] = large_map(recorded, greys);
            builds[i]->input.memo = i ? memo : NULL;
            stages_paint(builds[i], (Box){x, y, 8 * BLOCK, y + 1 + stroke % BLOCK}, '.');
        }
        cr_assert(slice_equal(events_of(builds[0]), events_of(builds[1])), "stroke %d", stroke);
        FOR_EACH (piece, builds[1]->pieces) {
            expect_true_parts(builds[1], piece);
        }
        for (int east = 0; east < 2; east++) {
            const Piece *land = piece_at(&builds[1]->pieces, (Point){east * (WIDTH - 1), 0});
            const Run *runs = builds[1]->kept.pieces[land->index].map.runs.items;
            cr_assert_eq(runs == last_runs[east], east && !is_new_picture, "stroke %d", stroke);
            last_runs[east] = runs;
        }
        memo_end_round(memo, true);
    }
}
