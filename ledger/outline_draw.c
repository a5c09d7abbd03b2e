// Draws outlines as one map, by a sweep down the rows that their strips cross.
#include "base/sort.h"
#include "ledger/outline.h"
#include "ledger/strip.h"
#include "model/row_bands.h"
#include "os/parallel_ranges.h"

typedef VEC(Strip) Strips;

typedef struct {
    Strips strips;
    int32_t *bottoms;     // by strip: the row below its last
    int32_t *crossings;   // by row: how many strips cross it
    ValuePairs *overlaps; // by the first row of a band: each `a` that a later `b` covers
} OutlineDrawing;

static int32_t count_rows(const Strip *strip) {
    int32_t rows = 1;
    for (const char *at = strip->at; at < strip->end; at++) {
        rows += (*at >= 'A') | (*at == '(');
    }
    return rows;
}

static void find_bottoms(void *context, TaskRange range) {
    const OutlineDrawing *drawing = context;
    for (uint32_t i = range.first; i < range.end; i++) {
        drawing->bottoms[i] = drawing->strips.items[i].y + count_rows(&drawing->strips.items[i]);
    }
}

static OutlineDrawing list_strips(Arena *arena, Canvas canvas, const Slice *texts, uint32_t count,
                                  int threads) {
    Strips strips = {NEW_RAW(arena, Strip, 4 * (size_t)count), 0, 4 * count};
    for (uint32_t i = 0; i < count; i++) {
        Point start = {0, 0};
        for (Slice rest = texts[i]; rest.size;) {
            const char *gap = memchr(rest.bytes, ' ', rest.size);
            Strip strip = {rest.bytes, gap ? gap : rest.bytes + rest.size, .run.value = i};
            read_first_row(&strip, &start);
            PUSH(arena, strips, strip);
            rest = slice_from(rest, gap ? (size_t)(gap + 1 - rest.bytes) : rest.size);
        }
    }
    OutlineDrawing drawing = {strips, NEW_RAW(arena, int32_t, strips.count),
                              NEW(arena, int32_t, (size_t)canvas.height + 1),
                              NEW(arena, ValuePairs, (size_t)canvas.height + 1)};
    parallel_ranges(arena, threads, strips.count, find_bottoms, &drawing);
    for (uint32_t i = 0; i < strips.count; i++) {
        drawing.crossings[strips.items[i].y]++;
        drawing.crossings[drawing.bottoms[i]]--;
    }
    for (int32_t y = 1; y < canvas.height; y++) {
        drawing.crossings[y] += drawing.crossings[y - 1];
    }
    return drawing;
}

// Exact for a map without gaps, as a whole ledger's is.
static uint32_t foresee_runs(const void *context, int32_t top, int32_t bottom) {
    const OutlineDrawing *drawing = context;
    uint32_t runs = 0;
    for (int32_t y = top; y < bottom; y++) {
        runs += (uint32_t)MAX(drawing->crossings[y], 1);
    }
    return runs;
}

// Those that cross the band, in reading order of their first runs within it.
static Strips strips_of_band(Arena *arena, const OutlineDrawing *drawing, int32_t top,
                             int32_t bottom) {
    Strips strips = {0};
    VEC(uint64_t) starts = {0};
    for (uint32_t i = 0; i < drawing->strips.count; i++) {
        if (drawing->bottoms[i] > top && drawing->strips.items[i].y < bottom) {
            Strip strip = drawing->strips.items[i];
            while (strip.y < top) {
                read_next_row(&strip);
            }
            PUSH(arena, strips, strip);
            PUSH(arena, starts, point_number((Point){strip.run.x0, strip.y}));
        }
    }
    strips.items = sort_items(arena, strips.items, sizeof(Strip), starts.items, strips.count);
    return strips;
}

// Strips seldom pass each other, so the order of the row before is nearly right.
static void sort_from_west(Strip **strips, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        Strip *strip = strips[i];
        uint32_t at = i;
        for (; at && strips[at - 1]->run.x0 > strip->run.x0; at--) {
            strips[at] = strips[at - 1];
        }
        strips[at] = strip;
    }
}

// False, with nothing added, if two of the strips overlap.
static bool add_row(Arena *arena, RunMap *map, Strip *const *strips, uint32_t count) {
    int32_t x = 0;
    for (uint32_t i = 0; i < count; x = strips[i++]->run.x1) {
        Run run = strips[i]->run;
        if (x > run.x0) {
            map->runs.count = runmap_row(map, map->bottom);
            return false;
        }
        if (x < run.x0) {
            runmap_add(arena, map, x, run.x0, NONE);
        }
        runmap_add(arena, map, run.x0, run.x1, run.value);
    }
    if (x < map->canvas.width) {
        runmap_add(arena, map, x, map->canvas.width, NONE);
    }
    return true;
}

// Only a merge leaves such a row, so it goes pixel by pixel.
static void add_overlapping_row(Arena *arena, RunMap *map, Strip *const *strips, uint32_t count,
                                uint32_t *row, ValuePairs *overlaps) {
    memset(row, UINT8_MAX, (size_t)map->canvas.width * sizeof *row);
    for (uint32_t i = 0; i < count; i++) {
        Run run = strips[i]->run;
        uint32_t met = NONE;
        for (int32_t x = run.x0; x < run.x1; x++) {
            if (row[x] != NONE && row[x] != run.value && row[x] != met) {
                PUSH(arena, *overlaps,
                     (ValuePair){MIN(row[x], run.value), MAX(row[x], run.value), 0});
            }
            met = row[x];
            row[x] = row[x] == NONE ? run.value : MAX(row[x], run.value);
        }
    }
    for (int32_t x = 0; x < map->canvas.width; x++) {
        runmap_add(arena, map, x, x + 1, row[x]);
    }
}

// The strips that a row crosses, from west to east.
typedef struct {
    Strip **strips, **spare;
    uint32_t count;
} Crossed;

// Moves down to row `y`. `next` are the strips that have not begun, in reading order.
static void cross_row(Crossed *crossed, int32_t y, Strip **next, const Strip *end) {
    uint32_t count = 0;
    for (uint32_t i = 0; i <= crossed->count; i++) {
        Strip *strip = i < crossed->count ? crossed->strips[i] : NULL;
        if (strip && !read_next_row(strip)) {
            continue;
        }
        while (*next < end && (*next)->y == y && (!strip || (*next)->run.x0 < strip->run.x0)) {
            crossed->spare[count++] = (*next)++;
        }
        crossed->spare[count] = strip;
        count += strip != NULL;
    }
    *crossed = (Crossed){crossed->spare, crossed->strips, count};
    sort_from_west(crossed->strips, count);
}

static void draw_band(const void *context, Arena *arena, RunMap *band, int32_t bottom) {
    const OutlineDrawing *drawing = context;
    Arena *scratch = arena_child(arena);
    Strips strips = strips_of_band(scratch, drawing, band->top, bottom);
    Strip *next = strips.items;
    Crossed crossed = {NEW_RAW(scratch, Strip *, strips.count + 1),
                       NEW_RAW(scratch, Strip *, strips.count + 1), 0};
    uint32_t *row = NEW_RAW(scratch, uint32_t, (size_t)band->canvas.width);
    for (int32_t y = band->top; y < bottom; y++, runmap_end_row(band)) {
        cross_row(&crossed, y, &next, strips.items + strips.count);
        if (!add_row(arena, band, crossed.strips, crossed.count)) {
            add_overlapping_row(arena, band, crossed.strips, crossed.count, row,
                                &drawing->overlaps[band->top]);
        }
    }
    arena_destroy(scratch);
}

RunMap outlines_draw_on_threads(Arena *arena, Canvas canvas, const Slice *texts, uint32_t count,
                                uint32_t *covered_by, int threads) {
    Arena *scratch = arena_child(arena);
    OutlineDrawing drawing = list_strips(scratch, canvas, texts, count, threads);
    RowBands bands = {canvas, 0, canvas.height, foresee_runs, draw_band, &drawing};
    RunMap map = row_bands_make(arena, scratch, &bands, threads);
    for (int32_t y = 0; y < canvas.height; y++) {
        FOR_EACH (overlap, drawing.overlaps[y]) {
            covered_by[overlap->a] = overlap->b;
        }
    }
    arena_destroy(scratch);
    return map;
}
