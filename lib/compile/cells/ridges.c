// Traces the crests of an elevation picture.
//
// As in Canny's edge detector: blur, find the direction in which the ground bends most, and keep
// the samples that are highest along it.
#include "compile/cells/steps.h"

#include "os/parallel.h"

enum {
    LEAST_STEP = 2,        // pixels from one sample to the next, so that two crests cannot touch
    MOST_SAMPLES = 4096,   // across the map, which bounds the time and the memory
    FLANK = 3,             // samples from a crest to where its fall is measured: clear of the blur
    BLUR = 16,             // the sum of the blur's weights
    LEAST_FALL = 2 * BLUR, // two greys, since one may be only the picture's rounding
    BAND = 64,             // rows of samples to a task
};

typedef struct {
    const Density *elevation;
    Canvas canvas;
    int32_t step, columns, rows;
    uint8_t *crests; // a strength for each sample
} RidgeFinder;

static int32_t clamp(int32_t number, int32_t count) {
    return MIN(MAX(number, 0), count - 1);
}

// Rows are padded by FLANK samples at each end.
static void blur_row(const RidgeFinder *finder, int32_t row, const uint16_t *columns,
                     uint16_t *sums, uint16_t *blurred) {
    const uint8_t *greys[3];
    for (int32_t i = 0; i < 3; i++) {
        int32_t y = (row + i - 1) * finder->step + finder->step / 2;
        greys[i] = finder->elevation->rows[clamp(y, finder->canvas.height)];
    }
    int32_t padded = finder->columns + 2 * FLANK;
    for (int32_t i = 0; i < padded + 2; i++) {
        sums[i] =
            (uint16_t)(greys[0][columns[i]] + 2 * greys[1][columns[i]] + greys[2][columns[i]]);
    }
    for (int32_t i = 0; i < padded; i++) {
        blurred[i] = (uint16_t)(sums[i] + 2 * sums[i + 1] + sums[i + 2]);
    }
}

static uint8_t crest_at(const uint16_t *here, ptrdiff_t stride) {
    const ptrdiff_t across[] = {1, stride, stride + 1, stride - 1};
    int32_t best_fall = 0;
    ptrdiff_t best = 0;
    for (int i = 0; i < 4; i++) {
        ptrdiff_t flank = across[i] * (i < 2 ? FLANK : FLANK - 1);
        int32_t fall = *here - MAX(here[flank], here[-flank]);
        best = fall > best_fall ? across[i] : best;
        best_fall = MAX(fall, best_fall);
    }
    bool is_crest = best_fall >= LEAST_FALL && *here >= here[best] && *here > here[-best];
    return is_crest ? (uint8_t)MIN(best_fall, UINT8_MAX) : 0;
}

static void find_crests(void *context, Task task) {
    const RidgeFinder *finder = context;
    int32_t top = (int32_t)task.index * BAND;
    int32_t rows = MIN(BAND, finder->rows - top);
    size_t stride = (size_t)finder->columns + 2 * FLANK;
    uint16_t *columns = NEW_RAW(task.scratch, uint16_t, stride + 2);
    for (int32_t i = 0; i < (int32_t)stride + 2; i++) {
        int32_t x =
            canvas_column(finder->canvas, (i - 1 - FLANK) * finder->step + finder->step / 2);
        columns[i] = finder->elevation->columns[clamp(x, finder->canvas.width)];
    }
    uint16_t *sums = NEW_RAW(task.scratch, uint16_t, stride + 2);
    uint16_t *heights = NEW_RAW(task.scratch, uint16_t, stride * (size_t)(rows + 2 * FLANK));
    for (int32_t row = 0; row < rows + 2 * FLANK; row++) {
        blur_row(finder, top + row - FLANK, columns, sums, heights + stride * (size_t)row);
    }
    for (int32_t row = 0; row < rows; row++) {
        const uint16_t *line = heights + stride * (size_t)(row + FLANK) + FLANK;
        uint8_t *crests = finder->crests + (size_t)finder->columns * (size_t)(top + row);
        for (int32_t column = 0; column < finder->columns; column++) {
            crests[column] =
                line[column] < LEAST_FALL ? 0 : crest_at(line + column, (ptrdiff_t)stride);
        }
    }
}

static uint8_t crest(const RidgeFinder *finder, int32_t column, int32_t row) {
    bool inside = column >= 0 && column < finder->columns && row >= 0 && row < finder->rows;
    return inside ? finder->crests[(size_t)finder->columns * (size_t)row + (size_t)column] : 0;
}

static void dot(RunMap *lines, Arena *arena, int32_t x0, int32_t x1, uint8_t strength) {
    uint32_t count = lines->runs.count;
    x0 = count > runmap_row(lines, lines->bottom) ? MAX(x0, lines->runs.items[count - 1].x1)
                                                  : MAX(x0, 0);
    x1 = MIN(x1, lines->canvas.width);
    if (x0 < x1) {
        runmap_add(arena, lines, x0, x1, strength);
    }
}

// One row of pixels, `below` pixels under a row of samples. Each crest is joined to its neighbors
// to the east and south, and by a corner only where no sides make the same way.
static void draw_row(Arena *arena, const RidgeFinder *finder, const Indexes *found, int32_t row,
                     int32_t below, RunMap *lines) {
    for (uint32_t i = 0; i < found->count; i++) {
        int32_t column = (int32_t)found->items[i];
        int32_t x = column * finder->step + finder->step / 2;
        uint8_t strength = crest(finder, column, row);
        if (below == 0) {
            dot(lines, arena, x, x + (crest(finder, column + 1, row) ? finder->step : 1), strength);
        } else if (crest(finder, column, row + 1)) {
            dot(lines, arena, x, x + 1, strength);
        } else {
            for (int32_t way = -1; way <= 1; way += 2) {
                if (crest(finder, column + way, row + 1) && !crest(finder, column + way, row)) {
                    dot(lines, arena, x + way * below, x + way * below + 1, strength);
                }
            }
        }
    }
}

RunMap ridges_find(Arena *arena, const Density *elevation, Canvas canvas, int threads) {
    RunMap lines = runmap_begin(arena, canvas, 0, canvas.height, 0);
    if (!elevation->rows) {
        return lines;
    }
    int32_t picture_width = MIN(elevation->columns[canvas.width - 1] + 1, MOST_SAMPLES);
    int32_t step = MAX((canvas.width + picture_width - 1) / picture_width, LEAST_STEP);
    RidgeFinder finder = {elevation, canvas, step, .columns = (canvas.width + step - 1) / step,
                          .rows = (canvas.height + step - 1) / step};
    finder.crests = NEW_RAW(arena, uint8_t, (size_t)finder.columns * (size_t)finder.rows);
    parallel_for(arena, threads, (uint32_t)(finder.rows + BAND - 1) / BAND, find_crests, &finder);
    Indexes found = {0};
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&lines)) {
        int32_t row = (int32_t)floor_div(y - step / 2, step);
        int32_t below = y - step / 2 - row * step;
        found.count = below ? found.count : 0;
        for (int32_t column = 0; below == 0 && column < finder.columns; column++) {
            if (crest(&finder, column, row)) {
                PUSH(arena, found, (uint32_t)column);
            }
        }
        draw_row(arena, &finder, &found, row, below, &lines);
    }
    return lines;
}
