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
    MOST_FINER = 4,        // samples to a pixel of a projected picture
    FINE = 16,             // parts of a value, for what lies between two
    DEEP_GREY = 15,        // the metres that count as a grey in a picture of 16 bits
    BAND = 64,             // rows of samples to a task
};

typedef struct {
    const Elevation *elevation;
    Canvas canvas;
    int32_t step, columns, rows;
    int32_t flank;   // FLANK, in samples of this size
    int32_t unit;    // the parts of a value that make a grey
    uint8_t *crests; // a strength for each sample
} RidgeFinder;

static int32_t clamp(int32_t number, int32_t count) {
    return MIN(MAX(number, 0), count - 1);
}

// A projected picture's pixels do not line up with the samples, so it is read between them.
static void read_row(const RidgeFinder *finder, int32_t row, const int32_t *columns, size_t count,
                     int32_t *heights) {
    const SampleGrid *grid = &finder->elevation->grid;
    int32_t y = clamp(row * finder->step + finder->step / 2, finder->canvas.height);
    const uint16_t *nearest = sample_row(grid, axis_sample(&grid->rows, y));
    for (size_t i = 0; i < count; i++) {
        heights[i] =
            finder->elevation->is_projected
                ? sample_smooth(grid, (Point){columns[i], grid->rows.at[y]}) / (SAMPLE_UNIT / FINE)
                : nearest[columns[i] / SAMPLE_UNIT] * FINE;
    }
}

// From three rows that are wider by a sample at each end, into the first of them.
static void blur_row(int32_t *heights, size_t stride) {
    for (size_t i = 0; i < stride; i++) {
        heights[i] += 2 * heights[stride + i] + heights[2 * stride + i];
    }
    for (size_t i = 0; i + 2 < stride; i++) {
        heights[i] += 2 * heights[i + 1] + heights[i + 2];
    }
}

static uint8_t crest_at(const RidgeFinder *finder, const int32_t *here, ptrdiff_t stride) {
    int32_t unit = finder->unit;
    const ptrdiff_t across[] = {1, stride, stride + 1, stride - 1};
    int32_t best_fall = 0;
    ptrdiff_t best = 0;
    for (int i = 0; i < 4; i++) {
        ptrdiff_t flank = across[i] * (i < 2 ? finder->flank : finder->flank * 7 / 10);
        int32_t fall = *here - MAX(here[flank], here[-flank]);
        best = fall > best_fall ? across[i] : best;
        best_fall = MAX(fall, best_fall);
    }
    bool is_crest = best_fall >= LEAST_FALL * unit && *here >= here[best] && *here > here[-best];
    int32_t strength = is_crest ? best_fall / unit : 0;
    return (uint8_t)MIN(strength, UINT8_MAX);
}

static void find_crests(void *context, Task task) {
    const RidgeFinder *finder = context;
    int32_t top = (int32_t)task.index * BAND;
    int32_t rows = MIN(BAND, finder->rows - top);
    int32_t padding = finder->flank + 1; // one for the blur
    size_t stride = (size_t)finder->columns + 2 * (size_t)padding;
    int32_t *columns = NEW_RAW(task.scratch, int32_t, stride);
    for (int32_t i = 0; i < (int32_t)stride; i++) {
        int32_t x = canvas_column(finder->canvas, (i - padding) * finder->step + finder->step / 2);
        columns[i] = finder->elevation->grid.columns.at[clamp(x, finder->canvas.width)];
    }
    int32_t *heights = NEW_RAW(task.scratch, int32_t, stride * (size_t)(rows + 2 * padding));
    for (int32_t row = 0; row < rows + 2 * padding; row++) {
        read_row(finder, top + row - padding, columns, stride, heights + stride * (size_t)row);
        if (row >= 2) {
            blur_row(heights + stride * (size_t)(row - 2), stride);
        }
    }
    for (int32_t row = 0; row < rows; row++) {
        const int32_t *line = heights + stride * (size_t)(row + finder->flank) + finder->flank;
        uint8_t *crests = finder->crests + (size_t)finder->columns * (size_t)(top + row);
        for (int32_t column = 0; column < finder->columns; column++) {
            crests[column] = line[column] < LEAST_FALL * finder->unit
                                 ? 0
                                 : crest_at(finder, line + column, (ptrdiff_t)stride);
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

RunMap ridges_find(Arena *arena, const Elevation *elevation, Canvas canvas, int threads) {
    RunMap lines = runmap_begin(arena, canvas, 0, canvas.height, 0);
    if (!elevation_is_given(elevation)) {
        return lines;
    }
    const SampleAxis *across = &elevation->grid.columns;
    int32_t fewest = MAX((canvas.width + MOST_SAMPLES - 1) / MOST_SAMPLES, LEAST_STEP);
    int32_t step = MAX((across->covered + across->shown - 1) / across->shown, fewest);
    // Finer samples of an enlarged picture give curves, where its own would give stairs.
    int32_t finer = elevation->is_projected ? MIN(step / LEAST_STEP, MOST_FINER) : 1;
    int32_t flank = FLANK * step / MAX(step / finer, fewest);
    step = MAX(step / finer, fewest);
    int64_t grey = elevation->is_deep ? DEEP_GREY * FIXED_ONE / elevation->step : 1;
    RidgeFinder finder = {elevation,
                          canvas,
                          step,
                          .columns = (canvas.width + step - 1) / step,
                          .rows = (canvas.height + step - 1) / step,
                          .flank = flank,
                          .unit = FINE * (int32_t)MIN(MAX(grey, 1), 256)};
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
