// Paths, with costs from arrays: a call into a script for each step would take most of the time.
#include <math.h>

#include "methods.h"

// The loader counts in integers, so a factor of 1 is this many.
enum { COST_UNIT = 256 };
enum { ALL_WAYS = ((1 << MAPC_KIND_COUNT) - 1) | MAPC_BY_STRAIT };

typedef struct StepFactors {
    const MapcPack *pack;
    const float *by_location, *by_link; // NULL for all ones
} StepFactors;

static uint32_t cost_of_step(void *context, MapcPlace from, MapcNeighbor to) {
    const StepFactors *factors = context;
    (void)from;
    double factor = factors->by_link ? factors->by_link[to.link] : 1;
    factor *= factors->by_location ? factors->by_location[mapc_index(factors->pack, to.place)] : 1;
    if (!(factor < INFINITY)) { // or NaN, as 0 times that is
        return MAPC_BLOCKED;
    }
    double cost = ceil(factor * COST_UNIT * to.distance);
    return cost < MAPC_BLOCKED ? (uint32_t)cost : MAPC_BLOCKED - 1;
}

// Multiplies `least` by the lowest of the factors.
static bool check_factors(const MethodCall *call, int nth, int64_t count, const char *what,
                          double *least) {
    const float *factors = call_items(call, nth);
    if (!factors) {
        return true;
    }
    if (!call_has_size(call, nth, count, what)) {
        return false;
    }
    float lowest = 1000;
    for (int64_t i = 0; i < count; i++) {
        if (!(factors[i] >= 0)) {
            return call_fail(call, "%s[%lld] is %g: give 0 or more, or INF to block the way",
                             call->method->arguments[nth].name, (long long)i, factors[i]);
        }
        lowest = factors[i] < lowest ? factors[i] : lowest;
    }
    *least *= lowest;
    return true;
}

static void find_path(MethodCall *call) {
    const MapcPack *pack = call->pack;
    long long by = call_int(call, 2);
    double least = COST_UNIT;
    if (by & ~(long long)ALL_WAYS) {
        call_fail(call, "\"by\" is %lld: join BY_LAND, BY_SEA, BY_STRAIT or BY_IMPASSABLE with |",
                  by);
        return;
    }
    if (!check_factors(call, 3, mapc_count(pack, MAPC_LOCATION), "location", &least) ||
        !check_factors(call, 4, MAPC_LINK_CLOSED + 1, "type of link", &least)) {
        return;
    }
    // A thread that finds the spare one taken makes its own.
    MapcPathfinder *finder = atomic_exchange(&call->object->spare_pathfinder, NULL);
    finder = finder ? finder : mapc_pathfinder_create(pack, NULL);
    if (!finder) {
        call_fail_memory(call);
        return;
    }
    StepFactors factors = {pack, call_items(call, 3), call_items(call, 4)};
    MapcTravel travel = {(uint32_t)by, cost_of_step, &factors,
                         least < UINT16_MAX ? (uint32_t)least : UINT16_MAX};
    MapcPlace to = mapc_place(pack, MAPC_LOCATION, (uint32_t)call_int(call, 1));
    MapcPath path = mapc_find_path(finder, call->place, to, &travel);
    int32_t *indexes = give_array(call, path.count);
    for (uint32_t i = 0; indexes && i < path.count; i++) {
        indexes[i] = index_for_godot(pack, path.places[i]);
    }
    mapc_pathfinder_destroy(atomic_exchange(&call->object->spare_pathfinder, finder));
}

const PackMethod PATH_METHODS[] = {
    METHOD(find_path, PACKED_INT32_ARRAY, INDEX("from"), INDEX("to"),
           OPTIONAL("by", INT, MAPC_BY_LAND | MAPC_BY_STRAIT),
           OPTIONAL("costs", PACKED_FLOAT32_ARRAY, 0),
           OPTIONAL("link_costs", PACKED_FLOAT32_ARRAY, 0)),
    {0},
};
