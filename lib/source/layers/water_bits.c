#include "source/layers/water_bits.h"

#include "os/parallel.h"
#include "source/layers/waters.h"

enum { ROWS_PER_TASK = 8 * TILE_ROWS };

typedef struct {
    const RunMap *paint;
    WaterBits water;
} WaterMarking;

// Each shore flips the pixels east of it: first those of its word, and then the later words.
static void mark_rows(void *context, Task task) {
    const WaterMarking *marking = context;
    WaterBits water = marking->water;
    uint64_t *flips = NEW(task.scratch, uint64_t, water.row_words);
    int32_t top = (int32_t)task.index * ROWS_PER_TASK;
    for (int32_t y = top; y < MIN(top + ROWS_PER_TASK, water.canvas.height); y++) {
        uint64_t wet = 0;
        FOR_RUNS (run, marking->paint, y) {
            uint64_t next = paint_is_water(run->value) ? UINT64_MAX : 0;
            flips[run->x0 / WORD_PIXELS] ^= (wet ^ next) << run->x0 % WORD_PIXELS;
            wet = next;
        }
        flips[water.canvas.width / WORD_PIXELS] ^= wet << water.canvas.width % WORD_PIXELS;
        uint64_t *words = water_word(&water, (Point){0, y});
        wet = 0;
        for (size_t i = 0; i < water.row_words; i++) {
            words[i * TILE_ROWS] = flips[i] ^ wet;
            wet ^= -(flips[i] >> (WORD_PIXELS - 1));
            flips[i] = 0;
        }
    }
}

WaterBits water_bits_create(Arena *arena, const RunMap *paint, int threads) {
    uint32_t row_words = (uint32_t)paint->canvas.width / WORD_PIXELS + 1;
    uint32_t height = (uint32_t)paint->canvas.height;
    WaterMarking marking = {paint,
                            {paint->canvas, row_words,
                             NEW_RAW(arena, uint64_t, (size_t)row_words * (height + TILE_ROWS))}};
    parallel_for(arena, threads, (height + ROWS_PER_TASK - 1) / ROWS_PER_TASK, mark_rows, &marking);
    return marking.water;
}
