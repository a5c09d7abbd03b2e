// Finds where an army may cross narrow water.
//
// From the narrowest up, a crossing becomes a strait unless there is a short way round already, by
// land or by the straits before it: a greedy spanner (Althöfer and others, 1993). So a channel gets
// a few, a small bay none, and an edit changes only those near it.
#include "geography/straits.h"

#include "base/sort.h"
#include "base/table.h"
#include "geography/borders.h"
#include "geography/steps.h"
#include "model/adjacency.h"

// A way round is short if it takes at most LONGEST_DETOUR steps, as round the head of a bay.
enum { LONGEST_DETOUR = 4 };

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

typedef struct {
    uint32_t to, next;
} StraitLink;

// What a search has reached from one end of a way.
typedef struct {
    Indexes queue;
    uint32_t head; // the first that it has not gone on from
    uint32_t mark;
    uint64_t ways_on; // from those
} SearchFront;

typedef struct {
    Arena *arena;
    const Atlas *atlas;
    uint32_t *masses;       // of land that links and straits join
    uint32_t *first_strait; // of each location
    uint32_t *ways;         // how many links and straits each has
    VEC(StraitLink) straits;
    uint32_t *marks; // of the last front that came by. NONE on all but land
    uint32_t searches;
    SearchFront fronts[2];
} LandGraph;

// True if the other front has come by.
static bool arrive(LandGraph *graph, SearchFront *front, uint32_t location) {
    uint32_t mark = graph->marks[location];
    if (mark < 2 * graph->searches) {
        graph->marks[location] = front->mark;
        front->ways_on += graph->ways[location];
        PUSH(graph->arena, front->queue, location);
    }
    return mark == (front->mark ^ 1);
}

static bool spread(LandGraph *graph, SearchFront *front) {
    front->ways_on = 0;
    for (uint32_t end = front->queue.count; front->head < end; front->head++) {
        uint32_t here = front->queue.items[front->head];
        FOR_LINKS (link, graph->atlas->neighbors, here) {
            if (arrive(graph, front, link->to)) {
                return true;
            }
        }
        for (uint32_t i = graph->first_strait[here]; i < graph->straits.count;
             i = graph->straits.items[i].next) {
            if (arrive(graph, front, graph->straits.items[i].to)) {
                return true;
            }
        }
    }
    return false;
}

// The front with fewer ways on takes each step, since a location may have thousands.
static bool has_short_way(LandGraph *graph, uint32_t from, uint32_t to) {
    SearchFront *fronts = graph->fronts;
    graph->searches++;
    for (uint32_t i = 0; i < 2; i++) {
        fronts[i] = (SearchFront){fronts[i].queue, .mark = 2 * graph->searches + i};
        fronts[i].queue.count = 0;
        arrive(graph, &fronts[i], i ? to : from);
    }
    bool met = false;
    for (uint32_t steps = 0; steps < LONGEST_DETOUR && !met; steps++) {
        met = spread(graph, &fronts[fronts[1].ways_on < fronts[0].ways_on]);
    }
    return met;
}

static void add_strait_link(LandGraph *graph, uint32_t from, uint32_t to) {
    PUSH(graph->arena, graph->straits, (StraitLink){to, graph->first_strait[from]});
    graph->first_strait[from] = graph->straits.count - 1;
    graph->ways[from]++;
}

static LandGraph land_graph(Arena *arena, const Shores *shores) {
    const Atlas *atlas = shores->atlas;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    LandGraph graph = {arena,
                       atlas,
                       links_join(arena, atlas, shores->kinds, 1U << KIND_LAND, NULL),
                       arena_nones(arena, count),
                       NEW_RAW(arena, uint32_t, count),
                       .marks = NEW_RAW(arena, uint32_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        graph.ways[i] = atlas->neighbors.first[i + 1] - atlas->neighbors.first[i];
        graph.marks[i] = shores->kinds[i] == KIND_LAND ? 0 : NONE;
    }
    return graph;
}

Straits straits_find(Arena *arena, const Bands *bands, const Shores *shores, int32_t reach,
                     uint32_t min_pixels) {
    Straits straits = {0};
    if (!reach) {
        return straits;
    }
    Arena *scratch = arena_child(arena);
    LandGraph graph = land_graph(scratch, shores);
    Straits crossings = crossings_find(scratch, bands, shores, graph.masses, reach, min_pixels);
    Table settled = {.arena = scratch};
    FOR_VALUES (way, crossings) {
        // A lake can be walked round, so it is crossed only to an island.
        bool joined = sets_find(graph.masses, way.from) == sets_find(graph.masses, way.to);
        if ((joined && shores->kinds[way.through] == KIND_LAKE) ||
            !table_claim_number(&settled, adjacency_pair(way.from, way.to)) ||
            (joined && has_short_way(&graph, way.from, way.to))) {
            continue;
        }
        add_strait_link(&graph, way.from, way.to);
        add_strait_link(&graph, way.to, way.from);
        sets_join(graph.masses, way.from, way.to);
        PUSH(arena, straits, way);
    }
    arena_destroy(scratch);
    return straits;
}

Straits straits_foresee(Arena *arena, const Atlas *atlas, const MapFile *map, int threads,
                        Memo *memo) {
    int32_t reach = straits_reach(map, straits_usual_width(arena, atlas));
    if (!reach) {
        return (Straits){0};
    }
    Bands bands = bands_cut(arena, atlas, threads, memo);
    Shores shores = borders_find_shores(arena, &bands, reach);
    return straits_find(arena, &bands, &shores, reach, map->min_pixels);
}
