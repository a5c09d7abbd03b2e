#include "strokes.h"

#include "curve.h"

// The cosine of the sharpest turn that is mitered. At a sharper one, two round ends meet.
static const float SHARPEST_MITER = 0.75F;

typedef struct StrokeFilter {
    const int32_t *groups;
    int64_t between;
    int64_t smallest, largest;
} StrokeFilter;

static void add(StrokeStrip *strip, MapcVertex point, float x, float y) {
    vertices_add(&strip->vertices, (MapcVertex){point.x - TILE_MARGIN, point.y - TILE_MARGIN});
    vertices_add(&strip->offsets, (MapcVertex){x, y});
}

// A vertex to each side of the line, both `ahead` of the point.
static void add_pair(StrokeStrip *strip, MapcVertex point, MapcVertex way, float ahead) {
    add(strip, point, way.x * ahead - way.y, way.y * ahead + way.x);
    add(strip, point, way.x * ahead + way.y, way.y * ahead - way.x);
}

// A vertex that comes twice makes the triangles between two strokes empty.
static void begin(StrokeStrip *strip, MapcVertex point, MapcVertex way) {
    add(strip, point, -way.x - way.y, -way.y + way.x);
    add_pair(strip, point, way, -1);
    add_pair(strip, point, way, 0);
}

static void end(StrokeStrip *strip, MapcVertex point, MapcVertex way) {
    add_pair(strip, point, way, 0);
    add_pair(strip, point, way, 1);
    add(strip, point, way.x + way.y, way.y - way.x);
}

static bool may_show(MapcVertex a, MapcVertex b, float size) {
    return (a.x >= 0 || b.x >= 0) && (a.y >= 0 || b.y >= 0) && (a.x <= size || b.x <= size) &&
           (a.y <= size || b.y <= size);
}

static void add_curve(StrokeStrip *strip, const VertexList *points, float size) {
    bool is_open = false;
    MapcVertex from = points->count ? points->items[0] : (MapcVertex){0, 0};
    MapcVertex way = {0, 0};
    for (size_t i = 1; i < points->count; i++) {
        MapcVertex to = points->items[i];
        float length = sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
        if (length < 0.05F) {
            continue;
        }
        MapcVertex next = {(to.x - from.x) / length, (to.y - from.y) / length};
        float turn = way.x * next.x + way.y * next.y;
        bool shows = may_show(from, to, size);
        if (is_open && shows && turn >= SHARPEST_MITER) {
            float shrink = 1 / sqrtf(2 + 2 * turn);
            add_pair(strip, from,
                     (MapcVertex){(way.x + next.x) * shrink, (way.y + next.y) * shrink}, 0);
        } else {
            if (is_open) {
                end(strip, from, way);
            }
            if (shows) {
                begin(strip, from, next);
            }
        }
        is_open = shows;
        from = to;
        way = next;
    }
    if (is_open) {
        end(strip, from, way);
    }
}

static bool is_wanted(const LineBands *index, uint32_t line, StrokeFilter filter) {
    const MapcPack *pack = index->pack;
    if (!filter.groups) {
        uint32_t size = mapc_river(pack, line).size;
        return size >= filter.smallest && size <= filter.largest;
    }
    MapcLine sides = mapc_line(pack, line);
    if (filter.groups[mapc_index(pack, sides.left)] ==
        filter.groups[mapc_index(pack, sides.right)]) {
        return false;
    }
    MapcKind left = mapc_kind(pack, sides.left);
    MapcKind right = mapc_kind(pack, sides.right);
    if (kind_is_water(left) == kind_is_water(right)) {
        return filter.between & (kind_is_water(left) ? BETWEEN_WATER : BETWEEN_GROUND);
    }
    return filter.between & (left == MAPC_SEA || right == MAPC_SEA ? BETWEEN_SEA_AND_GROUND
                                                                   : BETWEEN_LAKE_AND_GROUND);
}

static bool stroke(StrokeStrip *strip, const LineBands *index, TexelSquare tile,
                   StrokeFilter filter) {
    MapcInfo info = mapc_info(index->pack);
    TexelSquare grown = square_grown(tile, TILE_MARGIN);
    MapCopies copies = copies_under(info, grown);
    LineCurve curve = {0};
    for (int64_t copy = copies.first; copy <= copies.last; copy++) {
        TexelSquare square = square_on_copy(info, grown, copy);
        LineSearch search = line_search_start(index, curve_search_bounds(square));
        for (uint32_t line; line_search_next(&search, &line);) {
            if (is_wanted(index, line, filter)) {
                curve_trace(&curve, index, line, square);
                add_curve(strip, &curve.points, (float)square.size);
            }
        }
    }
    return curve_free(&curve) && !strip->vertices.failed && !strip->offsets.failed;
}

bool stroke_borders(StrokeStrip *strip, const LineBands *borders, TexelSquare tile,
                    const int32_t *groups, int64_t between) {
    return stroke(strip, borders, tile, (StrokeFilter){.groups = groups, .between = between});
}

bool stroke_rivers(StrokeStrip *strip, const LineBands *rivers, TexelSquare tile, int64_t smallest,
                   int64_t largest) {
    return stroke(strip, rivers, tile, (StrokeFilter){.smallest = smallest, .largest = largest});
}

void stroke_free(StrokeStrip *strip) {
    vertices_free(&strip->vertices);
    vertices_free(&strip->offsets);
}
