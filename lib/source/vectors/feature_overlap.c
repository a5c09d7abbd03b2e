#include "source/vectors/feature_overlap.h"

#include "base/sort.h"
#include "source/text/names.h"

#include <stdlib.h>

typedef struct {
    const SourceRow *row;
    Spans spans;
    uint32_t pixels, value;
} Tile;

static int compare_spans(Span a, Span b) {
    int order = point_compare((Point){a.x0, a.y}, (Point){b.x0, b.y});
    return order ? order : COMPARE(a.x1, b.x1);
}

// Only tiles that nothing could tell apart are equal.
static int compare_tiles(const void *left, const void *right) {
    const Tile *a = left;
    const Tile *b = right;
    int order = COMPARE(a->pixels, b->pixels);
    for (size_t level = LEVEL_AREA; !order && level < LEVEL_COUNT; level++) {
        order = name_compare(a->row->name[level], b->row->name[level]);
        order = order ? order : name_compare(a->row->key[level], b->row->key[level]);
    }
    for (uint32_t i = 0; !order && i < MIN(a->spans.count, b->spans.count); i++) {
        order = compare_spans(a->spans.items[i], b->spans.items[i]);
    }
    return order;
}

static Tile *rank_tiles(Arena *arena, SourceRows rows, const Spans *spans_of_row) {
    Tile *tiles = NEW_RAW(arena, Tile, rows.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        Spans spans = spans_of_row[i];
        tiles[i] = (Tile){&rows.items[i], spans, 0, paint_value(i, rows.items[i].kind)};
        for (uint32_t j = 0; j < spans.count; j++) {
            tiles[i].pixels += (uint32_t)(spans.items[j].x1 - spans.items[j].x0);
        }
    }
    qsort(tiles, rows.count, sizeof *tiles, compare_tiles);
    return tiles;
}

// The spans of all tiles in reading order, with the rank of their tile as their value.
static RunMap collect_runs(Arena *arena, Canvas canvas, const Tile *tiles, uint32_t tile_count) {
    size_t total = 0;
    for (uint32_t rank = 0; rank < tile_count; rank++) {
        total += tiles[rank].spans.count;
    }
    if (total >= NONE) {
        arena_fail(arena);
    }
    Run *runs = NEW_RAW(arena, Run, total);
    uint64_t *starts = NEW_RAW(arena, uint64_t, total);
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < tile_count; rank++) {
        for (uint32_t i = 0; i < tiles[rank].spans.count; i++, count++) {
            Span span = tiles[rank].spans.items[i];
            runs[count] = (Run){span.x0, span.x1, rank};
            starts[count] = (uint64_t)span.y << 16 | (uint64_t)span.x0;
        }
    }
    const uint32_t *order = sort_by_key(arena, starts, count);
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height, count);
    for (uint32_t i = 0; map.bottom < canvas.height; runmap_end_row(&map)) {
        for (; i < count && (int32_t)(starts[order[i]] >> 16) == map.bottom; i++) {
            PUSH(arena, map.runs, runs[order[i]]);
        }
    }
    return map;
}

// `open` has room for a run of every tile.
static void paint_line(Arena *arena, const RunMap *ranked, const Tile *tiles, Run *open,
                       RunMap *map) {
    uint32_t next = runmap_row(ranked, map->bottom);
    uint32_t end = runmap_row(ranked, map->bottom + 1);
    uint32_t open_count = 0;
    for (int32_t x = 0; x < map->canvas.width;) {
        Run best = {0, map->canvas.width, NONE};
        uint32_t kept = 0;
        for (uint32_t i = 0; i < open_count; i++) {
            open[kept] = open[i];
            kept += open[i].x1 > x;
        }
        for (open_count = kept; next < end && ranked->runs.items[next].x0 == x; next++) {
            open[open_count++] = ranked->runs.items[next];
        }
        for (uint32_t i = 0; i < open_count; i++) {
            best = open[i].value < best.value ? open[i] : best;
        }
        int32_t stop = next < end ? MIN(best.x1, ranked->runs.items[next].x0) : best.x1;
        runmap_add(arena, map, x, stop, best.value == NONE ? NONE : tiles[best.value].value);
        x = stop;
    }
    runmap_end_row(map);
}

RunMap mosaic_paint(Arena *arena, Arena *scratch, Canvas canvas, SourceRows rows,
                    const Spans *spans_of_row) {
    const Tile *tiles = rank_tiles(scratch, rows, spans_of_row);
    RunMap ranked = collect_runs(scratch, canvas, tiles, rows.count);
    Run *open = NEW_RAW(scratch, Run, rows.count);
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height,
                              2 * ranked.runs.count + (uint32_t)canvas.height);
    while (map.bottom < canvas.height) {
        paint_line(arena, &ranked, tiles, open, &map);
    }
    return map;
}
