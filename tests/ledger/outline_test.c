#include "ledger/outline.h"
#include "ledger_fixture.h"

SUITE(outline);

static const Canvas SMALL = {40, 12, false};

static RunMap draw(const char *const *outlines, uint32_t count, uint32_t *covered_by) {
    Slice *texts = NEW(test_arena(), Slice, count);
    for (uint32_t i = 0; i < count; i++) {
        texts[i] = slice_of(outlines[i]);
        cr_assert(outline_is_sound(texts[i], SMALL), "%s", outlines[i]);
    }
    return outlines_draw(test_arena(), SMALL, texts, count, covered_by);
}

// The manual's example, which stored ledgers depend on.
Test(outline, the_text_is_strips_of_steps) {
    static const char *const ROWS[] = {"..####......", "..####......", ".######.....",
                                       ".##########.", ".##...##...."};
    const char *text = "2,1,4YS(0,4)(0,-8) 4,4,2";
    RunMap map = draw(&text, 1, &(uint32_t){NONE});
    for (int32_t i = 0; i < 5 * 12; i++) {
        cr_expect_eq(runmap_at(&map, (Point){i % 12, 1 + i / 12}) == 0,
                     ROWS[i / 12][i % 12] == '#');
    }
    cr_expect_str_eq(outlines_trace(test_arena(), &map, 1, &(bool){true})->bytes, text);
}

Test(outline, any_map_comes_back) {
    enum { VALUES = 5 };
    const bool wanted[VALUES] = {true, true, true, true, true};
    for (uint64_t trial = 0, seed = 1; trial < 200; trial++) {
        RunMap map = runmap_begin(test_arena(), SMALL, 0, SMALL.height, 0);
        for (; map.bottom < SMALL.height; runmap_end_row(&map)) {
            for (int32_t x = 0, end = 0; x < SMALL.width; x = end) {
                end = x + 1 + (int32_t)test_random(&seed, 1 + (uint32_t)trial % 30);
                uint32_t value = test_random(&seed, VALUES + 1);
                runmap_add(test_arena(), &map, x, MIN(end, SMALL.width),
                           value < VALUES ? value : NONE);
            }
        }
        const Slice *texts = outlines_trace(test_arena(), &map, VALUES, wanted);
        uint32_t *covered_by = arena_nones(test_arena(), VALUES);
        RunMap back = outlines_draw(test_arena(), SMALL, texts, VALUES, covered_by);
        cr_assert_eq(runmap_hash(&back, 0), runmap_hash(&map, 0));
        for (uint32_t i = 0; i < VALUES; i++) {
            cr_assert(outline_is_sound(texts[i], SMALL) && covered_by[i] == NONE);
        }
    }
}

Test(outline, the_later_of_two_shows_where_they_overlap) {
    const char *const texts[] = {"0,0,10YY", "8,1,4", "20,0,2"};
    uint32_t covered_by[] = {NONE, NONE, NONE};
    RunMap map = draw(texts, 3, covered_by);
    cr_expect(runmap_at(&map, (Point){9, 0}) == 0 && runmap_at(&map, (Point){9, 1}) == 1);
    cr_expect_eq(runmap_at(&map, (Point){12, 1}), NONE);
    cr_expect(covered_by[0] == 1 && covered_by[1] == NONE && covered_by[2] == NONE);
}

Test(outline, what_is_no_shape_on_the_canvas_is_unsound) {
    const char *const texts[] = {
        " ",      "1,1",     "1,1,0",    "1,1,2 ",    "-1,0,3",          "39,0,2",
        "0,12,1", "0,11,1Y", "0,0,1R",   "0,0,1X",    "5,0,9x",          "5,0,9[",
        "5,0,9!", "5,0,9(1", "5,0,9(1,", "5,0,9(,1)", "1,1,100000000000"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cr_expect_not(outline_is_sound(slice_of(texts[i]), SMALL), "%s", texts[i]);
    }
}
