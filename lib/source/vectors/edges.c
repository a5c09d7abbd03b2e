#include "source/vectors/edges.h"

#include "source/vectors/antimeridian.h"

void edges_prepare(Arena *arena, const MapFile *map, Viewport *viewport) {
    if (!map_has_rules_2(map) || viewport->projection == PROJECTION_EQUIRECTANGULAR) {
        return;
    }
    // On a globe whose radius is r pixels, a chord across n rows strays by at most n * n / 8r.
    enum { PARTS_OF_A_PIXEL = 256 };
    int32_t height = viewport->canvas.height;
    double radius = height / (viewport->top - viewport->bottom);
    int64_t rows = MAX(floor_sqrt(floor_within(8 * radius / PARTS_OF_A_PIXEL, 1e12)), 1);
    PUSH(arena, viewport->cuts, viewport->bounds.south);
    for (int64_t row = height - 1; row >= 0; row -= rows) {
        double northing = viewport->top - ((double)row + 0.5) / radius;
        PUSH(arena, viewport->cuts, projection_latitude(viewport->projection, northing));
    }
    PUSH(arena, viewport->cuts, viewport->bounds.north);
}

// The cuts of one edge that are still to come.
typedef struct {
    const double *latitudes;
    Position south, north;
    uint32_t first, end;
    bool northwards;
} EdgeCuts;

static EdgeCuts cuts_of(const Viewport *viewport, Position from, Position to) {
    bool northwards = from.y < to.y;
    EdgeCuts cuts = {viewport->cuts.items, northwards ? from : to, northwards ? to : from,
                     .northwards = northwards};
    if (from.x == to.x) {
        return cuts;
    }
    for (uint32_t past = viewport->cuts.count; cuts.first < past;) {
        uint32_t middle = (cuts.first + past) / 2;
        if (cuts.latitudes[middle] > cuts.south.y) {
            past = middle;
        } else {
            cuts.first = middle + 1;
        }
    }
    cuts.end = cuts.first;
    while (cuts.end < viewport->cuts.count && cuts.latitudes[cuts.end] < cuts.north.y) {
        cuts.end++;
    }
    return cuts;
}

static bool next_cut(EdgeCuts *cuts, Position *at) {
    if (cuts->first == cuts->end) {
        return false;
    }
    Position south = cuts->south;
    at->y = cuts->latitudes[cuts->northwards ? cuts->first++ : --cuts->end];
    at->x = south.x + (at->y - south.y) * (cuts->north.x - south.x) / (cuts->north.y - south.y);
    return true;
}

Ring edges_cut(Arena *arena, const Viewport *viewport, Ring ring) {
    if (!viewport->cuts.count || !viewport_meets(viewport, extent_with_ring(NO_EXTENT, ring))) {
        return ring;
    }
    VEC(Position) positions = {0};
    for (uint32_t i = 0; i < ring.count; i++) {
        EdgeCuts cuts = cuts_of(viewport, ring.positions[i], ring.positions[(i + 1) % ring.count]);
        PUSH(arena, positions, ring.positions[i]);
        for (Position at; next_cut(&cuts, &at);) {
            PUSH(arena, positions, at);
        }
    }
    return (Ring){positions.items, positions.count, ring.is_hole};
}

static void walk_edge(const Viewport *viewport, Position from, Position to, double shift,
                      SegmentVisit *visit, void *context) {
    EdgeCuts cuts = cuts_of(viewport, from, to);
    Position start = viewport_project(viewport, from, shift);
    for (Position at; next_cut(&cuts, &at);) {
        Position end = viewport_project(viewport, at, shift);
        visit(context, start, end);
        start = end;
    }
    visit(context, start, viewport_project(viewport, to, shift));
}

void edges_walk(const Viewport *viewport, Ring line, bool closed, double margin,
                SegmentVisit *visit, void *context) {
    Bounds bounds = viewport->bounds;
    double span = bounds.east - bounds.west;
    double reach = margin * span / viewport->canvas.width;
    bounds.west -= reach;
    bounds.east += reach;
    bool overhangs =
        viewport->canvas.wrap && extent_meets(extent_with_ring(NO_EXTENT, line), 0, bounds);
    double period = overhangs ? span : viewport->degrees ? FULL_TURN : 0;
    int turns = period > 0 ? 1 : 0;
    for (uint32_t i = 0; i + !closed < line.count; i++) {
        Position from = line.positions[i];
        Position to = line.positions[(i + 1) % line.count];
        to.x += viewport->degrees ? antimeridian_line_shift(from.x, to.x) : 0;
        for (int turn = -turns; turn <= turns; turn++) {
            if (MAX(from.x, to.x) + turn * period >= bounds.west &&
                MIN(from.x, to.x) + turn * period <= bounds.east) {
                walk_edge(viewport, from, to, turn * period, visit, context);
            }
        }
    }
}

static void clip_axis(double from, double to, double least, double most, double *first,
                      double *last) {
    if (from == to) {
        *last = from < least || from > most ? -1 : *last;
        return;
    }
    double enters = (least - from) / (to - from);
    double leaves = (most - from) / (to - from);
    *first = MAX(*first, MIN(enters, leaves));
    *last = MIN(*last, MAX(enters, leaves));
}

bool edges_clip(Canvas canvas, double margin, Position from, Position to, double *first,
                double *last) {
    *first = 0;
    *last = 1;
    clip_axis(from.x, to.x, -margin, canvas.width + margin, first, last);
    clip_axis(from.y, to.y, -margin, canvas.height + margin, first, last);
    return *first <= *last;
}
