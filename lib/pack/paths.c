// A* (Hart, Nilsson and Raphael, 1968) over the locations, in integers.
#include "errors.h"
#include "loaded.h"

#include <string.h>

#define SETTLED UINT32_MAX

typedef struct {
    uint64_t cost;
    uint64_t search; // the last that reached it, so that nothing is cleared between searches
    uint32_t previous;
    uint32_t slot; // in the heap, or SETTLED
} PathNode;

typedef struct {
    uint64_t estimate; // of the whole way through it
    uint32_t location;
} Candidate;

struct MapcPathfinder {
    const MapcPack *pack;
    uint64_t search;
    PathNode *nodes;
    Candidate *heap;
    uint32_t heap_count;
    MapcPlace *path;
};

MapcPathfinder *mapc_pathfinder_create(const MapcPack *pack, MapcError *error) {
    const MapcAllocator *allocator = &pack->allocator;
    size_t count = pack->location_count;
    MapcPathfinder *finder = mapc__allocate(allocator, 1, sizeof *finder, error);
    if (!finder) {
        return NULL;
    }
    *finder = (MapcPathfinder){.pack = pack};
    finder->nodes = mapc__allocate(allocator, count, sizeof *finder->nodes, error);
    finder->heap = mapc__allocate(allocator, count, sizeof *finder->heap, error);
    finder->path = mapc__allocate(allocator, count, sizeof *finder->path, error);
    if (!finder->nodes || !finder->heap || !finder->path) {
        mapc_pathfinder_destroy(finder);
        return NULL;
    }
    memset(finder->nodes, 0, count * sizeof *finder->nodes);
    mapc__clear_error(error);
    return finder;
}

void mapc_pathfinder_destroy(MapcPathfinder *pathfinder) {
    if (pathfinder) {
        const MapcAllocator *allocator = &pathfinder->pack->allocator;
        size_t count = pathfinder->pack->location_count;
        mapc__release(allocator, pathfinder->path, count, sizeof *pathfinder->path);
        mapc__release(allocator, pathfinder->heap, count, sizeof *pathfinder->heap);
        mapc__release(allocator, pathfinder->nodes, count, sizeof *pathfinder->nodes);
        mapc__release(allocator, pathfinder, 1, sizeof *pathfinder);
    }
}

// No two candidates are equal, so the order of a search does not depend on the heap's workings.
static bool comes_before(Candidate a, Candidate b) {
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.location < b.location);
}

static void put_in_heap(MapcPathfinder *finder, size_t slot, Candidate candidate) {
    finder->heap[slot] = candidate;
    finder->nodes[candidate.location].slot = (uint32_t)slot;
}

static void sift_up(MapcPathfinder *finder, size_t slot, Candidate candidate) {
    for (; slot && comes_before(candidate, finder->heap[(slot - 1) / 2]); slot = (slot - 1) / 2) {
        put_in_heap(finder, slot, finder->heap[(slot - 1) / 2]);
    }
    put_in_heap(finder, slot, candidate);
}

// The gap sinks to a leaf, and the last candidate, which mostly belongs there, rises from it.
static uint32_t settle_best(MapcPathfinder *finder) {
    uint32_t best = finder->heap[0].location;
    size_t count = --finder->heap_count;
    size_t gap = 0;
    for (size_t child = 1; child < count; child = 2 * gap + 1) {
        child += child + 1 < count && comes_before(finder->heap[child + 1], finder->heap[child]);
        put_in_heap(finder, gap, finder->heap[child]);
        gap = child;
    }
    sift_up(finder, gap, finder->heap[count]);
    finder->nodes[best].slot = SETTLED;
    return best;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// The straight line as a 16-sided polygon measures it: never too long, and at most 2.5% short.
// That is a norm, so it falls by no more than a step's distance, and a settled cost is final.
static uint32_t least_distance(const MapcPack *pack, uint32_t from, uint32_t to) {
    Offset offset = offset_of_centers(pack, from, to);
    uint32_t along = larger(offset.x, offset.y);
    uint32_t across = offset.x + offset.y - along;
    // The cosines and sines of 0, 22.5 and 45 degrees, in 1024ths, rounded down.
    return larger(larger(1024 * along, 946 * along + 391 * across), 724 * (along + across)) / 1024;
}

static inline bool may_enter(const MapcPathfinder *finder, uint32_t to, const MapcTravel *travel) {
    const PathNode *node = &finder->nodes[to];
    return (node->search != finder->search || node->slot != SETTLED) &&
           travel->kinds >> finder->pack->columns.kind.items[to] & 1;
}

static inline void try_path_step(MapcPathfinder *finder, uint32_t from, MapcNeighbor neighbor,
                                 uint32_t goal, const MapcTravel *travel) {
    if (neighbor.link == MAPC_LINK_STRAIT && !(travel->kinds & MAPC_BY_STRAIT)) {
        return;
    }
    uint32_t to = key_number(neighbor.place);
    PathNode *node = &finder->nodes[to];
    bool reached = node->search == finder->search;
    uint32_t step =
        travel->cost ? travel->cost(travel->context, place_of(from), neighbor) : neighbor.distance;
    uint64_t cost = finder->nodes[from].cost + step;
    if (step != MAPC_BLOCKED && (!reached || cost < node->cost)) {
        uint64_t cost_per_pixel = travel->cost ? travel->least_cost_per_pixel : 1;
        *node = (PathNode){cost, finder->search, from, reached ? node->slot : finder->heap_count++};
        sift_up(finder, node->slot,
                (Candidate){cost + cost_per_pixel * least_distance(finder->pack, to, goal), to});
    }
}

// Closed borders are not among the links.
static void try_all_steps(MapcPathfinder *finder, uint32_t from, uint32_t goal,
                          const MapcTravel *travel) {
    const PackColumns *columns = &finder->pack->columns;
    for (uint32_t i = columns->link_at.items[from]; i < columns->link_at.items[from + 1]; i++) {
        if (may_enter(finder, columns->link_to.items[i], travel)) {
            try_path_step(finder, from, neighbor_of_link(finder->pack, i), goal, travel);
        }
    }
    ListRange crossings = list_of(columns->cross_at.items, from);
    for (uint32_t i = crossings.first; i < crossings.end; i++) {
        if (may_enter(finder, columns->cross_to.items[i], travel)) {
            try_path_step(finder, from, neighbor_of_crossing(finder->pack, i), goal, travel);
        }
    }
}

static MapcPath trace_back(MapcPathfinder *finder, uint32_t goal) {
    MapcPlace *first = finder->path + finder->pack->location_count;
    uint32_t count = 0;
    for (uint32_t at = goal; at != PACK_NONE; at = finder->nodes[at].previous, count++) {
        *--first = place_of(at);
    }
    return (MapcPath){first, count, finder->nodes[goal].cost};
}

MapcPath mapc_find_path(MapcPathfinder *pathfinder, MapcPlace from, MapcPlace to,
                        const MapcTravel *travel) {
    const MapcPack *pack = pathfinder->pack;
    const MapcTravel by_land = {.kinds = MAPC_BY_LAND | MAPC_BY_STRAIT};
    uint32_t start = key_number(from);
    uint32_t goal = key_number(to);
    travel = travel ? travel : &by_land;
    if (start >= pack->location_count || goal >= pack->location_count ||
        (start != goal && !(travel->kinds >> pack->columns.kind.items[goal] & 1))) {
        return (MapcPath){0};
    }
    pathfinder->nodes[start] = (PathNode){.search = ++pathfinder->search, .previous = PACK_NONE};
    pathfinder->heap[0] = (Candidate){0, start};
    pathfinder->heap_count = 1;
    while (pathfinder->heap_count) {
        uint32_t best = settle_best(pathfinder);
        if (best == goal) {
            return trace_back(pathfinder, goal);
        }
        try_all_steps(pathfinder, best, goal, travel);
    }
    return (MapcPath){0};
}

MapcNeighbor mapc_step(const MapcPack *pack, MapcPlace from, MapcPlace to) {
    const PackColumns *columns = &pack->columns;
    if (key_number(from) >= pack->location_count) {
        return (MapcNeighbor){0};
    }
    ListRange links = list_of(columns->link_at.items, key_number(from));
    for (uint32_t i = links.first; i < links.end; i++) {
        if (columns->link_to.items[i] == key_number(to)) {
            return neighbor_of_link(pack, i);
        }
    }
    ListRange crossings = list_of(columns->cross_at.items, key_number(from));
    for (uint32_t i = crossings.first; i < crossings.end; i++) {
        if (columns->cross_to.items[i] == key_number(to)) {
            return neighbor_of_crossing(pack, i);
        }
    }
    return (MapcNeighbor){0};
}
