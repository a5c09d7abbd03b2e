// Finds where an army may cross narrow water.
//
// From the narrowest up, a crossing becomes a strait unless there is a short way round already, by
// land or by the straits before it: a greedy spanner (Althöfer and others, 1993). So a channel gets
// a few, a small bay none, and an edit changes only those near it.
#include "geography/straits.h"

#include "base/sort.h"
#include "geography/steps.h"
#include "model/adjacency.h"

#include <stdlib.h>

// A way round is short if it takes at most twice HALF_DETOUR steps, as round the head of a bay.
// LARGEST_ISLET bounds the pixels that are searched for each crossing.
enum { HALF_DETOUR = 2, LARGEST_ISLET = 64 };

int32_t straits_usual_width(Arena *arena, const Atlas *atlas) {
    uint32_t *counts = NEW(arena, uint32_t, MAX_CANVAS_SIDE + 1);
    uint32_t land = 0;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *location = &atlas->places[LEVEL_LOCATION][i];
        if (location->kind == KIND_LAND) {
            counts[floor_sqrt(location->pixels)]++;
            land++;
        }
    }
    int32_t width = 0;
    for (uint32_t narrower = counts[0]; 2 * narrower < land;) {
        narrower += counts[++width];
    }
    return width;
}

// An army should not cross much more water than it would cross land, from a location's middle to
// its edge.
int32_t straits_reach(const MapFile *map, int32_t usual_width) {
    return map->strait_reach < 0 ? MIN((usual_width + 1) / 2, MAX_REACH) : map->strait_reach;
}

static int32_t steps_between(Canvas canvas, Point from, Point to) {
    return MAX(abs(canvas_dx(canvas, from.x, to.x)), abs(to.y - from.y));
}

// The location after that many steps, if it is ground or water like `kind`. Else NONE.
static uint32_t on_way(const Atlas *atlas, Point from, Point to, int64_t step, Kind kind) {
    Canvas canvas = atlas->owners.canvas;
    int32_t steps = steps_between(canvas, from, to);
    Point at = {from.x + (int32_t)round_div(canvas_dx(canvas, from.x, to.x) * step, steps),
                from.y + (int32_t)round_div((to.y - from.y) * step, steps)};
    uint32_t location = runmap_at(&atlas->owners, (Point){canvas_column(canvas, at.x), at.y});
    return kinds_alike(atlas->places[LEVEL_LOCATION][location].kind, kind) ? location : NONE;
}

uint32_t straits_between(const Atlas *atlas, Point from, Point to, Kind kind) {
    int32_t steps = steps_between(atlas->owners.canvas, from, to);
    uint32_t found = NONE;
    for (int32_t i = 0; found == NONE && i < steps - 1; i++) {
        found = on_way(atlas, from, to, 1 + (steps / 2 - 1 + i) % (steps - 1), kind);
    }
    return found;
}

static bool is_open_water(const Atlas *atlas, Point from, Point to) {
    int32_t steps = steps_between(atlas->owners.canvas, from, to);
    int32_t step = 1;
    while (step < steps && on_way(atlas, from, to, step, KIND_SEA) != NONE) {
        step++;
    }
    return step >= steps;
}

typedef struct {
    uint32_t to, next;
} StraitLink;

typedef struct {
    Arena *arena;
    const Atlas *atlas;
    uint32_t *masses;       // of land that links and straits join
    uint32_t *first_strait; // of each location
    VEC(StraitLink) straits;
    uint32_t *marks; // the last search that came by
    uint32_t search;
    Indexes queue;
} LandGraph;

// True if the search before this one came by.
static bool reach(LandGraph *graph, uint32_t location) {
    uint32_t mark = graph->marks[location];
    if (mark != graph->search) {
        graph->marks[location] = graph->search;
        PUSH(graph->arena, graph->queue, location);
    }
    return mark == graph->search - 1;
}

static bool spread(LandGraph *graph, uint32_t start) {
    const Atlas *atlas = graph->atlas;
    graph->search++;
    graph->queue.count = 0;
    bool met = reach(graph, start);
    for (uint32_t steps = 0, head = 0; steps < HALF_DETOUR && !met; steps++) {
        for (uint32_t end = graph->queue.count; head < end; head++) {
            uint32_t here = graph->queue.items[head];
            FOR_LINKS (link, atlas->neighbors, here) {
                met |= atlas->places[LEVEL_LOCATION][link->to].kind == KIND_LAND &&
                       reach(graph, link->to);
            }
            for (uint32_t i = graph->first_strait[here]; i < graph->straits.count;
                 i = graph->straits.items[i].next) {
                met |= reach(graph, graph->straits.items[i].to);
            }
        }
    }
    return met;
}

static bool has_short_way(LandGraph *graph, uint32_t from, uint32_t to) {
    graph->search++; // so that the first search meets no earlier one
    spread(graph, from);
    return spread(graph, to);
}

static void add_strait_link(LandGraph *graph, uint32_t from, uint32_t to) {
    PUSH(graph->arena, graph->straits, (StraitLink){to, graph->first_strait[from]});
    graph->first_strait[from] = graph->straits.count - 1;
}

// A rock may lie far from the rest of its location, and would let armies leap.
static bool is_outlying_islet(const Atlas *atlas, uint32_t location, Point start, uint32_t limit) {
    Point found[LARGEST_ISLET + PIXEL_SIDES] = {start};
    uint32_t count = 1;
    for (uint32_t head = 0; head < count; head++) {
        if (count >= MIN(limit, LARGEST_ISLET) ||
            point_equal(found[head], atlas->places[LEVEL_LOCATION][location].center)) {
            return false;
        }
        for (size_t i = 0; i < PIXEL_SIDES; i++) {
            found[count] = canvas_beside(atlas->owners.canvas, found[head], i);
            uint32_t seen = 0;
            while (!point_equal(found[seen], found[count])) {
                seen++;
            }
            count += seen == count && runmap_at(&atlas->owners, found[count]) == location;
        }
    }
    return true;
}

// The water that a strait would lead through, or NONE if there should be none.
static uint32_t judge(LandGraph *graph, const Narrows *narrows, uint32_t min_pixels) {
    const Atlas *atlas = graph->atlas;
    uint32_t from = narrows->from->ground;
    uint32_t to = narrows->to->ground;
    bool joined = sets_find(graph->masses, from) == sets_find(graph->masses, to);
    if (joined && has_short_way(graph, from, to)) {
        return NONE;
    }
    Crossing crossing = narrows->crossing;
    if (!is_open_water(atlas, crossing.from, crossing.to)) {
        return NONE;
    }
    uint32_t water = straits_between(atlas, crossing.from, crossing.to, KIND_SEA);
    water = water == NONE ? narrows->from->water : water;
    // A lake can be walked round, so it is crossed only to an island.
    if ((joined && atlas->places[LEVEL_LOCATION][water].kind == KIND_LAKE) ||
        is_outlying_islet(atlas, from, crossing.from, min_pixels) ||
        is_outlying_islet(atlas, to, crossing.to, min_pixels)) {
        return NONE;
    }
    return water;
}

void straits_find(Arena *arena, const Shores *shores, uint32_t min_pixels, Geography *geography) {
    const Atlas *atlas = shores->atlas;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Arena *scratch = arena_child(arena);
    NarrowsList list = crossings_find(scratch, shores, geography->strait_reach);
    LandGraph graph = {scratch, atlas, links_join(scratch, atlas, 1U << KIND_LAND, NULL),
                       arena_nones(scratch, count), .marks = NEW(scratch, uint32_t, count)};
    FOR_EACH (narrows, list) {
        uint32_t water = judge(&graph, narrows, min_pixels);
        if (water != NONE) {
            Strait strait = {narrows->from->ground,  narrows->to->ground,  water,
                             narrows->crossing.from, narrows->crossing.to, LINK_STRAIT};
            add_strait_link(&graph, strait.from, strait.to);
            add_strait_link(&graph, strait.to, strait.from);
            sets_join(graph.masses, strait.from, strait.to);
            PUSH(arena, geography->straits, strait);
        }
    }
    arena_destroy(scratch);
}

static void take_shore(void *shores, const Trace *trace) {
    shores_add(shores, trace);
}

Straits straits_foresee(Arena *arena, const Atlas *atlas, const MapFile *map) {
    Geography geography = {.strait_reach = straits_reach(map, straits_usual_width(arena, atlas))};
    if (geography.strait_reach) {
        Shores shores = shores_begin(arena, atlas, geography.strait_reach);
        trace_map(arena, &atlas->owners, TRACE_BORDERS, take_shore, &shores);
        straits_find(arena, &shores, map->min_pixels, &geography);
    }
    return geography.straits;
}
