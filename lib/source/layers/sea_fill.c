// Gives the pixels that no layer covers to the sea.
//
// An exact distance transform after Meijster, Roerdink and Hesselink: the nearest sea within each
// column, then the lower envelope of those along a row. It visits only the gaps and the columns
// within their reach.
#include "source/layers/layer_paint.h"

#include "base/sort.h"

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
    VEC(ColumnChange) changes;
    Buckets columns;   // of changes, from the top
    uint32_t *reached; // for each column, its first change below the row last asked about
    NearestSea *envelope;
} SeaColumns;

static uint32_t sea_of(uint32_t value) {
    return value != NONE && paint_kind(value) == KIND_SEA ? value : NONE;
}

static SeaColumns find_seas(Arena *arena, const RunMap *paint) {
    SeaColumns seas = {.canvas = paint->canvas};
    int32_t width = seas.canvas.width;
    Indexes column_of = {0};
    const Run outside = {0, width, NONE};
    for (int32_t y = 0; y < seas.canvas.height; y++) {
        const Run *above = y ? &paint->runs.items[runmap_row(paint, y - 1)] : &outside;
        const Run *here = &paint->runs.items[runmap_row(paint, y)];
        for (int32_t x = 0; x < width;) {
            int32_t end = MIN(above->x1, here->x1);
            for (; sea_of(above->value) != sea_of(here->value) && x < end; x++) {
                PUSH(arena, seas.changes, (ColumnChange){y, sea_of(here->value)});
                PUSH(arena, column_of, (uint32_t)x);
            }
            above += above->x1 == end;
            here += here->x1 == end;
            x = end;
        }
    }
    seas.columns = sort_into_buckets(arena, column_of.items, column_of.count, (uint32_t)width);
    seas.reached = arena_copy(arena, seas.columns.first, (size_t)width, sizeof(uint32_t));
    seas.envelope = NEW_RAW(arena, NearestSea, 2 * (size_t)width + 2);
    return seas;
}

static const ColumnChange *change_at(const SeaColumns *seas, uint32_t position) {
    return &seas->changes.items[seas->columns.items[position]];
}

// Rows are asked about from the top down. The sea is NONE if the column has none.
static inline NearestSea nearest_in_column(SeaColumns *seas, int32_t x, int32_t y) {
    int32_t column = canvas_column(seas->canvas, x);
    uint32_t end = seas->columns.first[column + 1];
    uint32_t next = seas->reached[column];
    while (next < end && change_at(seas, next)->y <= y) {
        next++;
    }
    seas->reached[column] = next;
    NearestSea best = {.x = x, .dy2 = INT64_MAX / 2, .sea = NONE};
    if (next > seas->columns.first[column]) {
        const ColumnChange *last = change_at(seas, next - 1);
        int64_t up = last->sea == NONE ? y - last->y + 1 : 0;
        best.dy2 = up * up;
        best.sea = last->sea == NONE ? change_at(seas, next - 2)->sea : last->sea;
    }
    if (next < end) {
        int64_t down = change_at(seas, next)->y - y;
        if (down * down < best.dy2) {
            best.dy2 = down * down;
            best.sea = change_at(seas, next)->sea;
        }
    }
    return best;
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

static void fill_gap(Arena *arena, SeaColumns *seas, Run gap, int32_t y, RunMap *map) {
    NearestSea *envelope = seas->envelope;
    uint32_t count = 0;
    int32_t last = reach(seas, gap.x1 - 1, y, 1);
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
    for (uint32_t i = 0; i < count; i++) {
        int32_t end = i + 1 < count ? (int32_t)envelope[i + 1].from : gap.x1;
        runmap_add(arena, map, (int32_t)envelope[i].from, end, envelope[i].sea);
    }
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
        FOR_RUNS (run, paint, y) {
            if (run->value == NONE && obvious == NONE) {
                fill_gap(arena, &seas, *run, y, &map);
            } else {
                runmap_add(arena, &map, run->x0, run->x1,
                           run->value == NONE ? obvious : run->value);
            }
        }
        runmap_end_row(&map);
    }
    arena_destroy(scratch);
    return map;
}
