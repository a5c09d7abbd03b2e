#include "stages.h"

SUITE(pieces);

static const Piece *piece_of_block(Stages *stages, int32_t x, int32_t y) {
    return piece_at(&stages_run(stages, STAGE_PIECES)->pieces, block_middle(x, y));
}

Test(pieces, a_piece_is_one_area_and_kind_joined_by_sides) {
    Stages *stages = stages_sketch("aab/..a");
    cr_expect_eq(piece_of_block(stages, 0, 0), piece_of_block(stages, 1, 0));
    cr_expect_neq(piece_of_block(stages, 1, 0), piece_of_block(stages, 2, 1), "only a corner");
    cr_expect_eq(piece_of_block(stages, 1, 0)->area, piece_of_block(stages, 2, 1)->area);
    cr_expect_eq(piece_of_block(stages, 0, 0)->pixels, 2 * BLOCK_PIXELS);
    cr_expect_eq(piece_of_block(stages, 0, 0)->mass, 2 * BLOCK_PIXELS * PLAIN_WEIGHT);
    cr_expect_eq(stages->pieces.count, 4);
}

Test(pieces, a_piece_crosses_the_seam_of_a_map_that_wraps) {
    for (int wrap = 0; wrap < 2; wrap++) {
        Stages *stages = stages_sketch("a.a");
        stages->canvas.wrap = wrap;
        cr_expect_eq(piece_of_block(stages, 0, 0) == piece_of_block(stages, 2, 0), wrap);
    }
}

Test(pieces, a_drawn_line_parts_only_what_it_closes_off) {
    for (int32_t end = BLOCK - 2; end <= BLOCK; end += 2) {
        Stages *stages = stages_sketch("aaa");
        stages_paint(stages, (Box){14, 0, 16, end}, '|');
        cr_expect_eq(stages_run(stages, STAGE_PIECES)->pieces.count, end == BLOCK ? 2 : 1);
        cr_expect_eq(piece_of_block(stages, 0, 0)->pixels, end == BLOCK ? 150 : 300);
    }
}

Test(pieces, unnamed_impassable_ground_joins_the_land_with_the_longest_border) {
    Stages *stages = stages_sketch("a#b.#/bbb..");
    cr_expect_str_eq(piece_of_block(stages, 1, 0)->area->key, "brill");
    cr_expect_eq(piece_of_block(stages, 1, 0)->kind, KIND_IMPASSABLE);
    cr_expect_null(piece_of_block(stages, 4, 0)->area->key, "it touches no land");
}

Test(pieces, a_painted_location_is_one_piece_in_any_number_of_parts) {
    Stages *stages = stages_sketch("1.1");
    cr_expect_eq(piece_of_block(stages, 0, 0), piece_of_block(stages, 2, 0));
    cr_expect_not_null(piece_of_block(stages, 0, 0)->painted);
}
