#include "base/span_tree.h"

#include "base/sort.h"

enum { LEAF_SPANS = 8 };

// Gives each of 16 bits an empty one beside it.
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

uint32_t box_z_order(Box box) {
    return spread_bits((uint32_t)(box.y0 + box.y1) / 2) << 1 |
           spread_bits((uint32_t)(box.x0 + box.x1) / 2);
}

static Box box_of_span(PixelSpan span) {
    return (Box){span.x0, span.y, span.x1, span.y + 1};
}

static Box fill_boxes(const SpanTree *tree, size_t node, uint32_t first, uint32_t count) {
    Box box = box_of_span(tree->spans[first]);
    if (count > LEAF_SPANS) {
        box = box_union(fill_boxes(tree, 2 * node, first, count / 2),
                        fill_boxes(tree, 2 * node + 1, first + count / 2, count - count / 2));
    } else {
        for (uint32_t i = first; i < first + count; i++) {
            box = box_union(box, box_of_span(tree->spans[i]));
        }
    }
    return tree->boxes[node] = box;
}

SpanTree span_tree_create(Arena *arena, Canvas canvas, PixelSpans spans) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, spans.count);
    for (uint32_t i = 0; i < spans.count; i++) {
        keys[i] = box_z_order(box_of_span(spans.items[i]));
    }
    SpanTree tree = {canvas, sort_items(arena, spans.items, sizeof(PixelSpan), keys, spans.count),
                     spans.count, NEW_RAW(arena, Box, 4 * ((size_t)spans.count / LEAF_SPANS + 1))};
    fill_boxes(&tree, 1, 0, spans.count);
    return tree;
}

typedef struct {
    const SpanTree *tree;
    Point from; // it may lie off the canvas, to look across the seam
    const RunMap *apart;
    NearestPixel best;
} SpanSearch;

static Point nearest_in_box(Box box, Point from) {
    return (Point){MIN(MAX(from.x, box.x0), box.x1 - 1), MIN(MAX(from.y, box.y0), box.y1 - 1)};
}

static int64_t distance2_to(const SpanSearch *search, Box box) {
    return canvas_distance2((Canvas){0}, search->from, nearest_in_box(box, search->from));
}

static void try_span(SpanSearch *search, PixelSpan span) {
    Point point = nearest_in_box(box_of_span(span), search->from);
    int64_t distance2 = distance2_to(search, box_of_span(span));
    int64_t lead = search->best.distance2 - distance2;
    if ((lead > 0 || (lead == 0 && point_compare(point, search->best.point) < 0)) &&
        (!search->apart || runmap_find(search->apart, (Point){span.x0, span.y}) == NONE)) {
        search->best = (NearestPixel){point, distance2};
    }
}

static void search_box(SpanSearch *search, size_t node, uint32_t first, uint32_t count) {
    const Box *boxes = search->tree->boxes;
    if (distance2_to(search, boxes[node]) > search->best.distance2) {
        return;
    }
    if (count <= LEAF_SPANS) {
        for (uint32_t i = first; i < first + count; i++) {
            try_span(search, search->tree->spans[i]);
        }
        return;
    }
    const uint32_t firsts[] = {first, first + count / 2};
    const uint32_t counts[] = {count / 2, count - count / 2};
    size_t nearer =
        distance2_to(search, boxes[2 * node + 1]) < distance2_to(search, boxes[2 * node]);
    search_box(search, 2 * node + nearer, firsts[nearer], counts[nearer]);
    search_box(search, 2 * node + !nearer, firsts[!nearer], counts[!nearer]);
}

NearestPixel span_tree_nearest(const SpanTree *tree, Point from, const RunMap *apart) {
    SpanSearch search = {tree, from, apart, {.distance2 = INT64_MAX}};
    search_box(&search, 1, 0, tree->count);
    if (tree->canvas.wrap) {
        search.from.x += 2 * from.x < tree->canvas.width ? tree->canvas.width : -tree->canvas.width;
        search_box(&search, 1, 0, tree->count);
    }
    return search.best;
}
