// Lays the features of one layer side by side.
#include "source/vectors/polygon_layer.h"

#include "base/sort.h"
#include "source/text/names.h"

#include <stdlib.h>

typedef struct {
    const SourceRow *row;
    RowSpans spans;
    uint32_t pixels, value;
} RankedFeature;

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

// The spans of all features in reading order, with the rank of their feature as their value.
static RunMap collect_runs(Arena *arena, Canvas canvas, const RankedFeature *features,
                           uint32_t feature_count) {
    size_t total = 0;
    for (uint32_t rank = 0; rank < feature_count; rank++) {
        total += features[rank].spans.count;
    }
    if (total >= NONE) {
        arena_fail(arena);
    }
    Run *runs = NEW_RAW(arena, Run, total);
    uint64_t *starts = NEW_RAW(arena, uint64_t, total);
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < feature_count; rank++) {
        for (uint32_t i = 0; i < features[rank].spans.count; i++, count++) {
            RowSpan span = features[rank].spans.items[i];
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

// `open` has room for a run of every feature.
static void paint_line(Arena *arena, const RunMap *ranked, const RankedFeature *features, Run *open,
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
        runmap_add(arena, map, x, stop, best.value == NONE ? NONE : features[best.value].value);
        x = stop;
    }
    runmap_end_row(map);
}

RunMap feature_overlap_paint(Arena *arena, Arena *scratch, Canvas canvas, SourceRows rows,
                             const RowSpans *spans_of_row) {
    const RankedFeature *features = rank_features(scratch, rows, spans_of_row);
    RunMap ranked = collect_runs(scratch, canvas, features, rows.count);
    Run *open = NEW_RAW(scratch, Run, rows.count);
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height,
                              2 * ranked.runs.count + (uint32_t)canvas.height);
    while (map.bottom < canvas.height) {
        paint_line(arena, &ranked, features, open, &map);
    }
    return map;
}
