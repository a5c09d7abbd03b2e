#include "rules/route_finder.h"

#include <stdlib.h>

enum {
    SEA_COST = 3,        // above LAND_COST, so that armies march where they can
    EMBARK_FACTOR = 2,   // keeps them from cutting across every bay
    SEARCH_LIMIT = 1024, // locations: bounds the work of an army deep in its own realm
    TARGET_CHOICES = 5,  // so that armies in one place do not all go for the same target
};

struct RouteFinder {
    const MapcPack *pack;
    MapcPathfinder *pathfinder;
    MapcPlace from, to; // of the last route, which the view asks for in every frame
    MapcPath route;
    MapcPlace queue[SEARCH_LIMIT];
    bool queued[]; // by location; all false between searches
};

RouteFinder *route_finder_create(const MapcPack *pack) {
    RouteFinder *finder =
        calloc(1, sizeof *finder + mapc_count(pack, MAPC_LOCATION) * sizeof(bool));
    if (finder) {
        finder->pack = pack;
        finder->pathfinder = mapc_pathfinder_create(pack, NULL);
        if (finder->pathfinder) {
            return finder;
        }
    }
    free(finder);
    return NULL;
}

void route_finder_destroy(RouteFinder *finder) {
    if (finder) {
        mapc_pathfinder_destroy(finder->pathfinder);
        free(finder);
    }
}

uint32_t step_cost(const MapcPack *pack, MapcPlace from, MapcNeighbor to) {
    if (!is_water(mapc_kind(pack, to.place))) {
        return to.distance * LAND_COST;
    }
    return to.distance * SEA_COST * (is_water(mapc_kind(pack, from)) ? 1 : EMBARK_FACTOR);
}

static uint32_t travel_cost(void *context, MapcPlace from, MapcNeighbor to) {
    return step_cost(((const RouteFinder *)context)->pack, from, to);
}

MapcPath route_to_goal(RouteFinder *finder, MapcPlace from, MapcPlace to) {
    MapcTravel travel = {.kinds = MAPC_BY_LAND | MAPC_BY_SEA,
                         .cost = travel_cost,
                         .context = finder,
                         .least_cost_per_pixel = LAND_COST};
    if (from.handle != finder->from.handle || to.handle != finder->to.handle) {
        finder->from = from;
        finder->to = to;
        finder->route = mapc_find_path(finder->pathfinder, from, to, &travel);
    }
    return finder->route;
}

// Takes the steps that route_to_goal() does. Returns how many are queued now.
static uint32_t queue_step(RouteFinder *finder, uint32_t count, MapcNeighbor step) {
    if (step.link == MAPC_LINK_CLOSED || step.link == MAPC_LINK_STRAIT ||
        mapc_kind(finder->pack, step.place) == MAPC_IMPASSABLE) {
        return count;
    }
    bool *queued = &finder->queued[mapc_index(finder->pack, step.place)];
    if (!*queued) {
        *queued = true;
        finder->queue[count++] = step.place;
    }
    return count;
}

MapcPlace route_pick_target(RouteFinder *finder, const Board *board, uint32_t army) {
    const MapcPack *pack = finder->pack;
    MapcPlace targets[TARGET_CHOICES] = {{0}};
    uint32_t found = 0;
    uint32_t count = 1;
    finder->queue[0] = board->at[army];
    finder->queued[mapc_index(pack, board->at[army])] = true;
    for (uint32_t head = 0; head < count && found < TARGET_CHOICES; head++) {
        MapcPlace here = finder->queue[head];
        if (head && mapc_kind(pack, here) == MAPC_LAND &&
            board->owner[mapc_index(pack, here)] != board->realm[army]) {
            targets[found++] = here;
        }
        for (uint32_t i = 0, n = mapc_neighbor_count(pack, here); i < n && count < SEARCH_LIMIT;
             i++) {
            count = queue_step(finder, count, mapc_neighbor(pack, here, i));
        }
        for (uint32_t i = 0, n = mapc_strait_count(pack, here); i < n && count < SEARCH_LIMIT;
             i++) {
            count =
                queue_step(finder, count, mapc_step(pack, here, mapc_strait(pack, here, i).place));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        finder->queued[mapc_index(pack, finder->queue[i])] = false;
    }
    return targets[board_roll(board, army, found)];
}
