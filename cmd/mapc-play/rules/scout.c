#include "rules/scout.h"

#include <stdlib.h>

enum { SEA_COST = 3, EMBARK_FACTOR = 2, SEARCH_LIMIT = 1024, TARGET_CHOICES = 5 };

struct Scout {
    const MapcPack *pack;
    MapcPathfinder *pathfinder;
    MapcPlace queue[SEARCH_LIMIT];
    bool queued[]; // by location; all false between searches
};

Scout *scout_create(const MapcPack *pack) {
    Scout *scout = calloc(1, sizeof *scout + mapc_count(pack, MAPC_LOCATION) * sizeof(bool));
    if (scout) {
        scout->pack = pack;
        scout->pathfinder = mapc_pathfinder_create(pack, NULL);
        if (scout->pathfinder) {
            return scout;
        }
    }
    free(scout);
    return NULL;
}

void scout_destroy(Scout *scout) {
    if (scout) {
        mapc_pathfinder_destroy(scout->pathfinder);
        free(scout);
    }
}

uint32_t step_cost(const MapcPack *pack, MapcPlace from, MapcNeighbor to) {
    if (!is_water(mapc_kind(pack, to.place))) {
        return to.distance * LAND_COST;
    }
    return to.distance * SEA_COST * (is_water(mapc_kind(pack, from)) ? 1 : EMBARK_FACTOR);
}

static uint32_t travel_cost(void *context, MapcPlace from, MapcNeighbor to) {
    return step_cost(((const Scout *)context)->pack, from, to);
}

MapcPath scout_route(Scout *scout, MapcPlace from, MapcPlace to) {
    MapcTravel travel = {.kinds = MAPC_BY_LAND | MAPC_BY_SEA,
                         .cost = travel_cost,
                         .context = scout,
                         .least_cost_per_pixel = LAND_COST};
    return mapc_find_path(scout->pathfinder, from, to, &travel);
}

MapcPlace scout_target(Scout *scout, const Board *board, uint32_t army) {
    const MapcPack *pack = scout->pack;
    MapcPlace targets[TARGET_CHOICES] = {{0}};
    uint32_t found = 0;
    uint32_t count = 1;
    scout->queue[0] = board->at[army];
    scout->queued[mapc_index(pack, board->at[army])] = true;
    for (uint32_t head = 0; head < count && found < TARGET_CHOICES; head++) {
        MapcPlace here = scout->queue[head];
        if (head && mapc_kind(pack, here) == MAPC_LAND &&
            board->owner[mapc_index(pack, here)] != board->realm[army]) {
            targets[found++] = here;
        }
        for (uint32_t i = 0, n = mapc_neighbor_count(pack, here); i < n && count < SEARCH_LIMIT;
             i++) {
            MapcPlace there = mapc_neighbor(pack, here, i).place;
            bool *queued = &scout->queued[mapc_index(pack, there)];
            if (!*queued && mapc_kind(pack, there) != MAPC_IMPASSABLE) {
                *queued = true;
                scout->queue[count++] = there;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        scout->queued[mapc_index(pack, scout->queue[i])] = false;
    }
    return targets[board_roll(board, army, found)];
}
