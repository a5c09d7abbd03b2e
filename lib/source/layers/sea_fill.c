// Gives the pixels that no layer covers to the sea.
//
// An exact distance transform after Meijster, Roerdink and Hesselink: the nearest sea within each
// column, then the lower envelope of those along a row. It visits only the gaps and the columns
// within their reach.
#include "source/layers/layer_paint.h"

// From row `y` down, a column holds this sea, or NONE for anything else.
typedef struct {
    int32_t y;
    uint32_t sea;
} ColumnChange;

// The nearest sea in the column `x`, which may lie across the seam.
typedef struct {
    int64_t x, dy2;
    uint32_t sea;
    int64_t from; // the first pixel of the gap for which it is the nearest of all
} NearestSea;

typedef struct {
    Canvas canvas;
    // Of one column after another, from the top. Before each column's come two changes far above
    // the canvas, and after them one far below it, all to no sea.
    ColumnChange *changes;
    uint32_t *reached; // for each column, its first change below the row last asked about
    NearestSea *envelope;
} SeaColumns;

enum { FAR_ROWS = 1 << 24, SPARE_CHANGES = 3 };

static uint32_t sea_of(uint32_t value) {
    return value != NONE && paint_kind(value) == KIND_SEA ? value : NONE;
}

// Where a row's sea is not that of the row above.
static RunMap find_changes(Arena *arena, const RunMap *paint) {
    int32_t width = paint->canvas.width;
    RunMap changes = runmap_begin_like(arena, paint, paint->runs.count);
    const Run outside = {0, width, NONE};
    for (int32_t y = 0; y < paint->bottom; y++, runmap_end_row(&changes)) {
        const Run *above = y ? &paint->runs.items[runmap_row(paint, y - 1)] : &outside;
        const Run *here = &paint->runs.items[runmap_row(paint, y)];
        for (int32_t x = 0, end; x < width; x = end) {
            end = MIN(above->x1, here->x1);
            PUSH(arena, changes.runs, (Run){x, end, sea_of(here->value)});
            changes.runs.count -= sea_of(above->value) == sea_of(here->value);
            above += above->x1 == end;
            here += here->x1 == end;
        }
    }
    return changes;
}

static SeaColumns find_seas(Arena *arena, const RunMap *paint) {
    RunMap found = find_changes(arena, paint);
    size_t width = (size_t)paint->canvas.width;
    uint32_t *steps = NEW(arena, uint32_t, width + 1); // in the count, from column to column
    FOR_EACH (run, found.runs) {
        steps[run->x0]++;
        steps[run->x1]--;
    }
    uint32_t *next = NEW_RAW(arena, uint32_t, width);
    uint32_t total = 0;
    for (uint32_t x = 0, count = 0; x < width; x++) {
        count += steps[x];
        next[x] = total + 2;
        total += count + SPARE_CHANGES;
    }
    SeaColumns seas = {paint->canvas, NEW_RAW(arena, ColumnChange, total),
                       arena_copy(arena, next, width, sizeof *next),
                       NEW_RAW(arena, NearestSea, 2 * width + 2)};
    FOR_ALL_RUNS (run, y, &found) {
        for (int32_t x = run->x0; x < run->x1; x++) {
            seas.changes[next[x]++] = (ColumnChange){y, run->value};
        }
    }
    for (size_t x = 0; x < width; x++) {
        seas.changes[seas.reached[x] - 2] = seas.changes[seas.reached[x] - 1] =
            (ColumnChange){-FAR_ROWS, NONE};
        seas.changes[next[x]] = (ColumnChange){FAR_ROWS, NONE};
    }
    return seas;
}

// Rows are asked about from the top down. The sea is NONE if the column has none.
static inline NearestSea nearest_in_column(SeaColumns *seas, int32_t x, int32_t y) {
    uint32_t *reached = &seas->reached[canvas_column(seas->canvas, x)];
    while (seas->changes[*reached].y <= y) {
        ++*reached;
    }
    const ColumnChange *next = &seas->changes[*reached];
    bool is_sea = next[-1].sea != NONE;
    int64_t up = is_sea ? 0 : y - next[-1].y + 1;
    int64_t down = next->y - y;
    int64_t dy = MIN(up, down);
    return (NearestSea){x, dy * dy, .sea = next[down < up ? 0 : is_sea - 2].sea};
}

// The last column, going from `x` by `step`, that may hold the sea nearest to that pixel.
static int32_t reach(SeaColumns *seas, int32_t x, int32_t y, int32_t step) {
    Canvas canvas = seas->canvas;
    int32_t limit = canvas.wrap ? canvas.width / 2 : step < 0 ? x : canvas.width - 1 - x;
    int64_t best = INT64_MAX;
    int32_t dx = 0;
    for (; dx <= limit && (int64_t)dx * dx <= best; dx++) {
        int64_t distance2 = (int64_t)dx * dx + nearest_in_column(seas, x + step * dx, y).dy2;
        best = MIN(best, distance2);
    }
    return x + step * (dx - 1);
}

// The first pixel that is nearer to `east` than to `west`.
static int64_t takeover(NearestSea west, NearestSea east) {
    int64_t lead = east.x * east.x - west.x * west.x + east.dy2 - west.dy2;
    return floor_div(lead, 2 * (east.x - west.x)) + 1;
}

// Finds the nearest seas of the pixels of `gap`, in the columns up to `last`.
static void find_envelope(SeaColumns *seas, Run gap, int32_t y, int32_t last) {
    NearestSea *envelope = seas->envelope;
    uint32_t count = 0;
    for (int32_t x = reach(seas, gap.x0, y, -1); x <= last; x++) {
        NearestSea next = nearest_in_column(seas, x, y);
        if (next.sea == NONE) {
            continue;
        }
        while (count &&
               (next.from = takeover(envelope[count - 1], next)) <= envelope[count - 1].from) {
            count--;
        }
        next.from = count ? next.from : gap.x0;
        if (next.from < gap.x1) {
            envelope[count++] = next;
        }
    }
    envelope[count].from = gap.x1;
}

// Fills the gap `run` and the later ones within its reach, which would otherwise each search the
// same columns. Returns the run after the last of them.
static const Run *fill_gaps(Arena *arena, SeaColumns *seas, const Run *run, const Run *row_end,
                            RunMap *map) {
    int32_t y = map->bottom;
    int32_t last = reach(seas, run->x1 - 1, y, 1);
    const Run *final = run;
    for (const Run *later = run + 1; later < row_end && later->x0 <= last; later++) {
        final = later->value == NONE ? later : final;
    }
    last = final == run ? last : reach(seas, final->x1 - 1, y, 1);
    find_envelope(seas, (Run){run->x0, final->x1, NONE}, y, last);
    const NearestSea *nearest = seas->envelope;
    for (; run <= final; run++) {
        if (run->value != NONE) {
            runmap_add(arena, map, run->x0, run->x1, run->value);
            continue;
        }
        for (int32_t x = run->x0, end; x < run->x1; x = end) {
            while (nearest[1].from <= x) {
                nearest++;
            }
            end = (int32_t)MIN(nearest[1].from, run->x1);
            runmap_add(arena, map, x, end, nearest->sea);
        }
    }
    return run;
}

// The sea that every gap must join: the spare one, the only one, or NONE if there is a choice.
static uint32_t obvious_sea(const RunMap *paint, uint32_t spare_sea) {
    uint32_t only = NONE;
    bool several = false;
    bool gaps = false;
    FOR_EACH (run, paint->runs) {
        uint32_t sea = sea_of(run->value);
        gaps = gaps || run->value == NONE;
        several = several || (sea != NONE && only != NONE && sea != only);
        only = sea != NONE ? sea : only;
    }
    return several && gaps ? NONE : only != NONE ? only : spare_sea;
}

RunMap sea_fill(Arena *arena, const RunMap *paint, uint32_t spare_sea) {
    Arena *scratch = arena_child(arena);
    uint32_t obvious = obvious_sea(paint, spare_sea);
    SeaColumns seas = obvious == NONE ? find_seas(scratch, paint) : (SeaColumns){0};
    RunMap map = runmap_begin_like(arena, paint, paint->runs.count + paint->runs.count / 4);
    for (int32_t y = 0; y < paint->canvas.height; y++) {
        const Run *end = paint->runs.items + runmap_row(paint, y + 1);
        for (const Run *run = paint->runs.items + runmap_row(paint, y); run < end;) {
            if (run->value == NONE && obvious == NONE) {
                run = fill_gaps(arena, &seas, run, end, &map);
            } else {
                runmap_add(arena, &map, run->x0, run->x1,
                           run->value == NONE ? obvious : run->value);
                run++;
            }
        }
        runmap_end_row(&map);
    }
    arena_destroy(scratch);
    return map;
}
