#include "model/row_bands.h"
#include "support/support.h"

SUITE(row_bands);

enum { WIDTH = 9 };

static int32_t runs_in_row(int32_t y) {
    return y % WIDTH;
}

// The context is by how many runs in a hundred it errs, up and down in turn if that is odd.
static uint32_t foresee_roughly(const void *context, int32_t top, int32_t bottom) {
    int32_t error = *(const int32_t *)context;
    int32_t runs = 0;
    for (int32_t y = top; y < bottom; y++) {
        runs += runs_in_row(y);
    }
    return (uint32_t)(runs * (100 + (error % 2 && top % 2 ? -error : error)) / 100);
}

static void fill_stairs(const void *context, Arena *arena, RunMap *band, int32_t bottom) {
    (void)context;
    for (int32_t y = band->top; y < bottom; y++, runmap_end_row(band)) {
        for (int32_t x = 0; x < runs_in_row(y); x++) {
            runmap_add(arena, band, x, x + 1, (uint32_t)(y * WIDTH + x));
        }
    }
}

Test(row_bands, the_map_is_whole_however_wrongly_its_runs_were_foreseen) {
    static const int32_t ERRORS[] = {0, 30, -30, -100, 11, -11};
    for (int32_t trial = 0; trial < 36; trial++) {
        int32_t top = trial;
        int32_t bottom = top + trial * trial * 4;
        RowBands bands = {{WIDTH, bottom, false}, top,         bottom,
                          foresee_roughly,        fill_stairs, &ERRORS[trial % 6]};
        RunMap map = row_bands_make(test_arena(), test_arena(), &bands, 1 + trial % 5);
        RunMap plain = runmap_begin(test_arena(), bands.canvas, top, bottom - top, 0);
        fill_stairs(NULL, test_arena(), &plain, bottom);
        cr_assert(map.bottom == bottom && runmap_hash(&map, 0) == runmap_hash(&plain, 0));
    }
}
