#include "truth.h"

#include "base/hash.h"

SUITE(paths);

#define NO_WAY UINT64_MAX

static uint32_t step_cost(const MapcTravel *travel, MapcPlace from, MapcNeighbor to) {
    return travel->cost ? travel->cost(travel->context, from, to) : to.distance;
}

// Bellman and Ford: relaxes every link until nothing improves.
static uint64_t *cheapest_from(const MapcPack *pack, uint32_t start, const MapcTravel *travel) {
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    uint64_t *costs = memset(NEW_RAW(test_arena(), uint64_t, count), 0xff, count * sizeof *costs);
    costs[start] = 0;
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t i = 0; i < count; i++) {
            MapcPlace from = mapc_place(pack, MAPC_LOCATION, i);
            for (uint32_t n = 0; costs[i] != NO_WAY && n < mapc_neighbor_count(pack, from); n++) {
                MapcNeighbor to = mapc_neighbor(pack, from, n);
                uint32_t step = step_cost(travel, from, to);
                uint64_t *known = &costs[mapc_index(pack, to.place)];
                if (travel->kinds & 1U << mapc_kind(pack, to.place) && step != MAPC_BLOCKED &&
                    costs[i] + step < *known) {
                    *known = costs[i] + step;
                    improved = true;
                }
            }
        }
    }
    return costs;
}

// NO_WAY if one of its steps cannot be taken.
static uint64_t cost_of_walking(const MapcPack *pack, MapcPath path, const MapcTravel *travel) {
    uint64_t cost = 0;
    for (uint32_t i = 1; i < path.count; i++) {
        uint32_t step = MAPC_BLOCKED;
        for (uint32_t n = 0; n < mapc_neighbor_count(pack, path.places[i - 1]); n++) {
            MapcNeighbor to = mapc_neighbor(pack, path.places[i - 1], n);
            if (to.place.handle == path.places[i].handle) {
                step = step_cost(travel, path.places[i - 1], to);
            }
        }
        if (step == MAPC_BLOCKED || !(travel->kinds & 1U << mapc_kind(pack, path.places[i]))) {
            return NO_WAY;
        }
        cost += step;
    }
    return cost;
}

static void expect_cheapest_paths(const MapcPack *pack, MapcTravel travel) {
    MapcPathfinder *pathfinder = pathfinder_for(pack);
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    uint32_t long_ones = 0;
    for (uint32_t start = 0; start < count; start++) {
        const uint64_t *costs = cheapest_from(pack, start, &travel);
        MapcPlace from = mapc_place(pack, MAPC_LOCATION, start);
        for (uint32_t goal = 0; goal < count; goal++) {
            MapcPlace to = mapc_place(pack, MAPC_LOCATION, goal);
            MapcPath path = mapc_find_path(pathfinder, from, to, &travel);
            bool right = path.count ? path.cost == costs[goal] &&
                                          path.cost == cost_of_walking(pack, path, &travel) &&
                                          path.places[0].handle == from.handle &&
                                          path.places[path.count - 1].handle == to.handle
                                    : costs[goal] == NO_WAY;
            if (!right) {
                cr_assert_fail("from %s to %s", mapc_key(pack, from), mapc_key(pack, to));
            }
            long_ones += path.count > 4;
        }
    }
    cr_assert_gt(long_ones, 0);
}

// Differs by direction, and blocks one step in seven. The context is the least cost per pixel.
static uint32_t rough_cost(void *context, MapcPlace from, MapcNeighbor to) {
    uint32_t draw = (uint32_t)(hash_number(from.handle, to.place.handle) % 7);
    return draw == 6 ? MAPC_BLOCKED : *(uint32_t *)context * to.distance + draw * to.border;
}

static uint32_t flat_cost(void *context, MapcPlace from, MapcNeighbor to) {
    (void)from, (void)to;
    return *(uint32_t *)context;
}

static void expect_every_way_of_travel(const MapcPack *pack) {
    uint32_t all = MAPC_BY_LAND | MAPC_BY_SEA | 1U << MAPC_IMPASSABLE;
    expect_cheapest_paths(pack, (MapcTravel){.kinds = MAPC_BY_LAND});
    expect_cheapest_paths(pack, (MapcTravel){.kinds = MAPC_BY_SEA});
    expect_cheapest_paths(pack, (MapcTravel){.kinds = all});
    expect_cheapest_paths(pack, (MapcTravel){all, rough_cost, &(uint32_t){0}, 0});
    expect_cheapest_paths(pack, (MapcTravel){all, rough_cost, &(uint32_t){30}, 30});
    expect_cheapest_paths(pack, (MapcTravel){all, flat_cost, &(uint32_t){MAPC_BLOCKED - 1}, 0});
}

Test(paths, all_pairs_on_a_flat_map) {
    expect_every_way_of_travel(build_random_map(2, false));
}

Test(paths, all_pairs_on_a_map_that_wraps) {
    expect_every_way_of_travel(build_random_map(3, true));
}

Test(paths, ties_do_not_depend_on_earlier_searches) {
    const MapcPack *pack = build_random_map(4, true);
    MapcPathfinder *used = pathfinder_for(pack);
    MapcTravel travel = {MAPC_BY_LAND | MAPC_BY_SEA, flat_cost, &(uint32_t){1}, 0};
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    uint64_t seed = 0;
    for (int i = 0; i < 100; i++) {
        MapcPlace from = mapc_place(pack, MAPC_LOCATION, test_random(&seed, count));
        MapcPlace to = mapc_place(pack, MAPC_LOCATION, test_random(&seed, count));
        MapcPath one = mapc_find_path(used, from, to, &travel);
        MapcPath other = mapc_find_path(pathfinder_for(pack), from, to, &travel);
        cr_assert_eq(one.count, other.count);
        cr_assert(!one.count || !memcmp(one.places, other.places, one.count * sizeof *one.places));
    }
}

Test(paths, the_default_is_by_land) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    MapcPathfinder *pathfinder = pathfinder_for(pack);
    MapcPlace west = mapc_location_at(pack, 4, 10);
    cr_expect_gt(mapc_find_path(pathfinder, west, mapc_location_at(pack, 44, 10), NULL).count, 0);
    cr_expect_eq(mapc_find_path(pathfinder, west, mapc_location_at(pack, 24, 0), NULL).count, 0);
}
