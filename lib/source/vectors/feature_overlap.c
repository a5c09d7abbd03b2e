// Lays the features of one layer side by side.
#include "source/vectors/polygon_layer.h"

#include "base/heap.h"
#include "source/text/names.h"

#include <stdlib.h>

typedef struct {
    const SourceRow *row;
    RowSpans spans;
    uint32_t pixels, value;
} RankedFeature;

typedef struct {
    int32_t y;
    Run run;
} RankedSpan;

static int compare_spans(RowSpan a, RowSpan b) {
    int order = point_compare((Point){a.x0, a.y}, (Point){b.x0, b.y});
    return order ? order : COMPARE(a.x1, b.x1);
}

// Only features that nothing could tell apart go by their order, since qsort() need not keep that.
static int compare_features(const void *left, const void *right) {
    const RankedFeature *a = left;
    const RankedFeature *b = right;
    int order = COMPARE(a->pixels, b->pixels);
    for (size_t level = 0; !order && level < LEVEL_COUNT; level++) {
        order = name_compare(a->row->name[level], b->row->name[level]);
        order = order ? order : name_compare(a->row->key[level], b->row->key[level]);
    }
    order = order ? order : COMPARE(a->row->kind, b->row->kind);
    order = order ? order : COMPARE(a->row->is_line, b->row->is_line);
    for (uint32_t i = 0; !order && i < MIN(a->spans.count, b->spans.count); i++) {
        order = compare_spans(a->spans.items[i], b->spans.items[i]);
    }
    return order ? order : COMPARE(a->row, b->row);
}

static RankedFeature *rank_features(Arena *arena, SourceRows rows, const RowSpans *spans_of_row) {
    RankedFeature *features = NEW_RAW(arena, RankedFeature, rows.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        RowSpans spans = spans_of_row[i];
        features[i] = (RankedFeature){&rows.items[i], spans, 0, paint_value(i, rows.items[i].kind)};
        FOR_EACH (span, spans) {
            features[i].pixels += (uint32_t)(span->x1 - span->x0);
        }
    }
    qsort(features, rows.count, sizeof *features, compare_features);
    return features;
}

// The spans of all features in reading order, with the rank of their feature as their value. They
// are sorted by counting, first their columns and then their rows.
static RunMap collect_runs(Arena *arena, Canvas canvas, const RankedFeature *features,
                           uint32_t feature_count) {
    size_t total = 0;
    for (uint32_t rank = 0; rank < feature_count; rank++) {
        total += features[rank].spans.count;
    }
    if (total >= NONE) {
        arena_fail(arena);
    }
    uint32_t *columns = NEW(arena, uint32_t, (size_t)canvas.width + 1);
    uint32_t *rows = NEW(arena, uint32_t, (size_t)canvas.height + 2);
    for (uint32_t rank = 0; rank < feature_count; rank++) {
        FOR_EACH (span, features[rank].spans) {
            columns[span->x0 + 1]++;
            rows[span->y + 2]++;
        }
    }
    for (int32_t x = 0; x < canvas.width; x++) {
        columns[x + 1] += columns[x];
    }
    for (int32_t y = 0; y < canvas.height; y++) {
        rows[y + 2] += rows[y + 1];
    }
    RankedSpan *by_column = NEW_RAW(arena, RankedSpan, total);
    for (uint32_t rank = 0; rank < feature_count; rank++) {
        FOR_EACH (span, features[rank].spans) {
            by_column[columns[span->x0]++] = (RankedSpan){span->y, {span->x0, span->x1, rank}};
        }
    }
    // Counting two places along leaves each row's start in place once it has been filled.
    Run *runs = NEW_RAW(arena, Run, total);
    for (size_t i = 0; i < total; i++) {
        runs[rows[by_column[i].y + 1]++] = by_column[i].run;
    }
    return (RunMap){canvas, 0, canvas.height, rows, {runs, (uint32_t)total, (uint32_t)total}};
}

// `open` holds the runs that have begun, by rank and with their ends. It is empty, and has room.
static void paint_line(Arena *arena, const RunMap *ranked, const RankedFeature *features,
                       KeyHeap open, RunMap *map) {
    const Run *next = ranked->runs.items + runmap_row(ranked, map->bottom);
    const Run *end = ranked->runs.items + runmap_row(ranked, map->bottom + 1);
    for (int32_t x = 0; x < map->canvas.width;) {
        while (open.count && (int32_t)open.items[0].value <= x) {
            heap_take(&open);
        }
        for (; next < end && next->x0 == x; next++) {
            heap_add(arena, &open, (HeapEntry){next->value, (uint32_t)next->x1});
        }
        int32_t stop = next < end ? next->x0 : map->canvas.width;
        stop = open.count ? MIN(stop, (int32_t)open.items[0].value) : stop;
        runmap_add(arena, map, x, stop, open.count ? features[open.items[0].key].value : NONE);
        x = stop;
    }
    runmap_end_row(map);
}

RunMap feature_overlap_paint(Arena *arena, Arena *scratch, Canvas canvas, SourceRows rows,
                             const RowSpans *spans_of_row) {
    const RankedFeature *features = rank_features(scratch, rows, spans_of_row);
    RunMap ranked = collect_runs(scratch, canvas, features, rows.count);
    KeyHeap open = {NEW_RAW(scratch, HeapEntry, ranked.runs.count), 0, ranked.runs.count};
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height,
                              2 * ranked.runs.count + (uint32_t)canvas.height);
    while (map.bottom < canvas.height) {
        paint_line(arena, &ranked, features, open, &map);
    }
    return map;
}
