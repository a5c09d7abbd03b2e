// Gathers small areas into groups that are large enough, around those that the ledger has.
#include "compile/small_areas/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// Groups join from the smallest up: in each round, those under this many 256ths of enough.
enum { ENOUGH = 256 };

// How far an area reaches over water, in widths of a usual location.
enum { WATER_REACH = 3 };

// A group is known by its host.
typedef struct {
    int64_t mass;
    int64_t border; // with the group at hand; zero between uses
    bool keeps_key;
} AreaGroup;

typedef struct {
    Arena *arena;
    const MeasuredAreas *areas;
    AreaGroup *groups;
    uint32_t *host;
    uint32_t *next; // round the members of a group
    Buckets runs;   // of the map, by area
    int32_t *rows;  // by run
    Indexes touched;
} AreaJoiner;

static bool was_joined(const MeasuredArea *area) {
    return area->former_host != NONE;
}

// Whether it is to be judged by the lower end of the dead band.
static bool is_settled(const MeasuredAreas *areas, const MeasuredArea *area) {
    return area->was_live && !was_joined(area) && !areas->is_afresh;
}

static int64_t mass_needed(const MeasuredAreas *areas, const MeasuredArea *area) {
    return is_settled(areas, area) ? area->least * 3 / 4 : area->least;
}

static bool is_small(const AreaJoiner *joiner, uint32_t host, int64_t share) {
    const MeasuredArea *area = &joiner->areas->items[host];
    return joiner->host[host] == host && area->is_named_land && !joiner->groups[host].keeps_key &&
           joiner->groups[host].mass < mass_needed(joiner->areas, area) * share / ENOUGH;
}

static void merge(AreaJoiner *joiner, uint32_t from, uint32_t to) {
    for (uint32_t at = from; joiner->host[at] != to; at = joiner->next[at]) {
        joiner->host[at] = to;
    }
    uint32_t after = joiner->next[from];
    joiner->next[from] = joiner->next[to];
    joiner->next[to] = after;
    joiner->groups[to].mass += joiner->groups[from].mass;
}

static bool stays_joined(const MeasuredAreas *areas, const MeasuredArea *area) {
    const MeasuredArea *host = &areas->items[area->former_host];
    int64_t enough = areas->is_afresh ? area->least : area->least * 5 / 4;
    return area->is_named_land && !area->has_target && host->is_named_land && !was_joined(host) &&
           host->division->parent == area->division->parent &&
           (area->is_held || area->mass < enough);
}

// Where an area has left a group, those that it parts from their host are free as well.
static void restore_groups(AreaJoiner *joiner) {
    const MeasuredAreas *areas = joiner->areas;
    uint32_t *kept = sets_create(joiner->arena, areas->count);
    bool *has_lost = NEW(joiner->arena, bool, areas->count);
    for (uint32_t i = 0; i < areas->count; i++) {
        const MeasuredArea *area = &areas->items[i];
        if (was_joined(area)) {
            kept[i] = stays_joined(areas, area) ? area->former_host : i;
            has_lost[area->former_host] |= kept[i] == i;
        }
    }
    uint32_t *parts = sets_create(joiner->arena, areas->count);
    for (uint32_t i = 0; i < areas->count; i++) {
        FOR_LINKS (link, areas->touching, i) {
            sets_join(parts, i, kept[link->to] == kept[i] ? link->to : i);
        }
    }
    for (uint32_t i = 0; i < areas->count; i++) {
        bool is_held = areas->items[i].is_held;
        if (kept[i] != i &&
            (is_held || !has_lost[kept[i]] || sets_find(parts, i) == sets_find(parts, kept[i]))) {
            merge(joiner, i, kept[i]);
            joiner->groups[kept[i]].keeps_key |= is_held;
        }
    }
}

static bool may_take_in(const AreaJoiner *joiner, uint32_t group, uint32_t area) {
    const MeasuredArea *items = joiner->areas->items;
    uint32_t other = area < joiner->areas->count ? joiner->host[area] : group;
    return other != group && items[other].is_named_land && items[other].takes_others &&
           items[other].division->parent == items[group].division->parent;
}

// The longest border for the square of the mass that the two would have, so that small ones find
// each other, and none grows by all that it touches.
static uint32_t partner_by_land(AreaJoiner *joiner, uint32_t group) {
    AreaGroup *groups = joiner->groups;
    const MeasuredArea *items = joiner->areas->items;
    uint32_t member = group;
    do {
        FOR_LINKS (link, joiner->areas->touching, member) {
            if (may_take_in(joiner, group, link->to)) {
                PUSH(joiner->arena, joiner->touched, joiner->host[link->to]);
                groups[joiner->host[link->to]].border += link->sides;
            }
        }
        member = joiner->next[member];
    } while (member != group);
    uint32_t best = NONE;
    int64_t best_score = -1;
    FOR_VALUES (other, joiner->touched) {
        int64_t size = 1 + ENOUGH * (groups[group].mass + groups[other].mass) / items[group].least;
        int64_t score = (groups[other].border << 32) / size / size;
        if (score > best_score ||
            (score == best_score && point_compare(items[other].first, items[best].first) < 0)) {
            best = other;
            best_score = score;
        }
    }
    while (joiner->touched.count) {
        groups[joiner->touched.items[--joiner->touched.count]].border = 0;
    }
    return best;
}

typedef struct {
    const AreaJoiner *joiner;
    uint32_t group;
} ShoreAsker;

static bool is_partner(const void *context, uint32_t area) {
    const ShoreAsker *asker = context;
    return may_take_in(asker->joiner, asker->group, area);
}

// A disc with no partner in it.
typedef struct {
    Point middle;
    int64_t radius;
} Clearing;

// Looks further than it must, so that the pixels around `from` need no search of their own.
static void look_from(const ShoreAsker *asker, Point from, Clearing *clear, Nearest *best) {
    const RunMap *map = &asker->joiner->areas->map;
    int64_t reach = floor_sqrt(best->distance2) + 1;
    int64_t slack = clear->radius - reach;
    if (slack > 0 && canvas_distance2(map->canvas, from, clear->middle) < slack * slack) {
        return;
    }
    Nearest near = runmap_nearest(map, from, 2 * reach, is_partner, asker);
    *clear = (Clearing){from, near.run == NONE ? 2 * reach : floor_sqrt(near.distance2)};
    if (near.run != NONE && (near.distance2 < best->distance2 ||
                             (near.distance2 == best->distance2 && near.run < best->run))) {
        *best = near;
    }
}

// The group with the nearest ground.
static uint32_t partner_by_water(AreaJoiner *joiner, uint32_t group) {
    const MeasuredAreas *areas = joiner->areas;
    int64_t reach = WATER_REACH * floor_sqrt(areas->usual_size);
    reach = is_settled(areas, &areas->items[group]) ? reach * 3 / 4 : reach;
    Nearest best = {.run = NONE, .distance2 = reach * reach + 1};
    ShoreAsker asker = {joiner, group};
    Clearing clearings[2] = {0}; // for the runs' west ends, and their east ends
    uint32_t member = group;
    do {
        for (uint32_t i = joiner->runs.first[member]; i < joiner->runs.first[member + 1]; i++) {
            uint32_t index = joiner->runs.items[i];
            const Run *run = &areas->map.runs.items[index];
            for (int end = 0; end <= 1; end++) {
                Point from = {end ? run->x1 - 1 : run->x0, joiner->rows[index]};
                look_from(&asker, from, &clearings[end], &best);
            }
        }
        member = joiner->next[member];
    } while (member != group);
    return best.run == NONE ? NONE : joiner->host[areas->map.runs.items[best.run].value];
}

// Whether the first is the better of two to give a group its name.
static bool outranks(const AreaJoiner *joiner, uint32_t one, uint32_t other) {
    const MeasuredArea *a = &joiner->areas->items[one];
    const MeasuredArea *b = &joiner->areas->items[other];
    int order = COMPARE(joiner->groups[one].keeps_key, joiner->groups[other].keeps_key);
    order = order ? order : COMPARE(a->was_live, b->was_live);
    order = order ? order : COMPARE(b->town, a->town);
    order = order ? order : COMPARE(a->mass, b->mass);
    return (order ? order : point_compare(b->first, a->first)) > 0;
}

// Returns whether any joined.
static bool join_round(AreaJoiner *joiner, const uint32_t *order, int64_t share,
                       uint32_t (*find_partner)(AreaJoiner *, uint32_t)) {
    bool any = false;
    for (uint32_t i = 0; i < joiner->areas->count; i++) {
        uint32_t group = order[i];
        uint32_t partner = is_small(joiner, group, share) ? find_partner(joiner, group) : NONE;
        if (partner != NONE) {
            bool leads = outranks(joiner, group, partner);
            merge(joiner, leads ? partner : group, leads ? group : partner);
            any = true;
        }
    }
    return any;
}

// One that touches a partner takes no other.
static uint32_t any_partner(AreaJoiner *joiner, uint32_t group) {
    uint32_t partner = partner_by_land(joiner, group);
    return partner == NONE ? partner_by_water(joiner, group) : partner;
}

static uint32_t *by_position(Arena *arena, const MeasuredAreas *areas) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, areas->count);
    for (uint32_t i = 0; i < areas->count; i++) {
        keys[i] = point_number(areas->items[i].first);
    }
    return sort_by_key(arena, keys, areas->count);
}

static void file_runs(AreaJoiner *joiner) {
    const RunMap *map = &joiner->areas->map;
    uint32_t *area_of = NEW_RAW(joiner->arena, uint32_t, map->runs.count);
    joiner->rows = NEW_RAW(joiner->arena, int32_t, map->runs.count);
    FOR_ALL_RUNS (run, y, map) {
        area_of[run - map->runs.items] = run->value;
        joiner->rows[run - map->runs.items] = y;
    }
    joiner->runs =
        sort_into_buckets(joiner->arena, area_of, map->runs.count, joiner->areas->count + 1);
}

uint32_t *area_hosts_choose(Arena *arena, const MeasuredAreas *areas) {
    AreaJoiner joiner = {arena, areas, NEW(arena, AreaGroup, areas->count),
                         .host = sets_create(arena, areas->count),
                         .next = sets_create(arena, areas->count)};
    for (uint32_t i = 0; i < areas->count; i++) {
        const MeasuredArea *area = &areas->items[i];
        joiner.groups[i] = (AreaGroup){area->mass, .keeps_key = area->keeps_key ||
                                                                (area->is_held && area->was_live)};
    }
    restore_groups(&joiner);
    for (uint32_t i = 0; i < areas->count; i++) {
        joiner.groups[i].keeps_key |= !is_small(&joiner, i, ENOUGH);
    }
    file_runs(&joiner);
    const uint32_t *order = by_position(arena, areas);
    for (int64_t share = 1; share < ENOUGH; share += 1 + share / 8) {
        join_round(&joiner, order, share, partner_by_land);
    }
    while (join_round(&joiner, order, ENOUGH, any_partner)) {
    }
    return joiner.host;
}
