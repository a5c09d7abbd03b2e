// The straits that the designer adds and removes.
#include "geography/steps.h"

#include "base/sort.h"

// A key that an edit took away is no error, or that edit could never be built.
static uint32_t find_location(const Atlas *atlas, const Ledger *ledger, const char *key,
                              Where where, Diagnostics *diags) {
    uint32_t found = atlas_find(atlas, LEVEL_LOCATION, key);
    if (found != NONE) {
        return found;
    }
    const Record *record = record_find(ledger, LEVEL_LOCATION, key);
    if (!record) {
        diag_error(diags, DIAG_UNKNOWN_KEY, where, "there is no location %s for this strait", key);
        const char *nearest = ledger_nearest_key(diags->arena, ledger, LEVEL_LOCATION, key);
        diag_suggest(diags, nearest,
                     "hierarchy.json lists the keys, and mapc query --at finds one");
        return NONE;
    }
    diag_warning(diags, DIAG_STALE_STRAIT, where, "this strait names %s, which is %s", key,
                 record_status(record));
    const char *heir = record_last_heir(ledger, record);
    if (heir) {
        diag_hint(diags, "its heir is %s", heir);
    } else {
        diag_hint(diags, "name another location, or remove it from \"straits\"");
    }
    return NONE;
}

// Between the closest pixels of their shores, or between their centers if one has no shore.
static Strait lay_strait(const Shores *shores, Buckets by_ground, uint32_t from, uint32_t to) {
    const Atlas *atlas = shores->atlas;
    Crossing best = {atlas->places[LEVEL_LOCATION][from].center,
                     atlas->places[LEVEL_LOCATION][to].center, INT64_MAX};
    uint32_t nearby = NONE;
    for (uint32_t i = by_ground.first[from]; i < by_ground.first[from + 1]; i++) {
        for (uint32_t j = by_ground.first[to]; j < by_ground.first[to + 1]; j++) {
            const Shore *a = &shores->list.items[by_ground.items[i]];
            const Shore *b = &shores->list.items[by_ground.items[j]];
            if (shores_least_distance2(atlas->owners.canvas, a, b) < best.distance2) {
                Crossing crossing = shores_closest(shores, a, b);
                nearby = crossing.distance2 < best.distance2 ? a->water : nearby;
                best = crossing.distance2 < best.distance2 ? crossing : best;
            }
        }
    }
    uint32_t water = straits_water_between(atlas, best.from, best.to);
    water = water == NONE || water == from || water == to ? nearby : water;
    return (Strait){from, to, water, best.from, best.to};
}

static bool remove_strait(Geography *geography, uint32_t a, uint32_t b) {
    FOR_EACH (strait, geography->straits) {
        if ((strait->from == a && strait->to == b) || (strait->from == b && strait->to == a)) {
            *strait = geography->straits.items[--geography->straits.count];
            return true;
        }
    }
    return false;
}

static void put_in_order(Arena *arena, Geography *geography) {
    uint32_t count = geography->straits.count;
    Strait *straits = geography->straits.items;
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Strait strait = straits[i];
        if (strait.from > strait.to) {
            straits[i] = (Strait){strait.to, strait.from, strait.through, strait.end, strait.start};
        }
        keys[i] = (uint64_t)straits[i].from << 32 | straits[i].to;
    }
    geography->straits.items = sort_items(arena, straits, sizeof *straits, keys, count);
    geography->straits.capacity = count;
}

void strait_rules_apply(Arena *arena, const Shores *shores, const MapFile *map,
                        const Ledger *ledger, Geography *geography, Diagnostics *diags) {
    const Atlas *atlas = shores->atlas;
    Arena *scratch = arena_child(arena);
    uint32_t *grounds = NEW_RAW(scratch, uint32_t, shores->list.count);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        grounds[i] = shores->list.items[i].ground;
    }
    Buckets by_ground =
        sort_into_buckets(scratch, grounds, shores->list.count, atlas->counts[LEVEL_LOCATION]);
    FOR_EACH (rule, map->straits) {
        uint32_t from = find_location(atlas, ledger, rule->from, rule->where, diags);
        uint32_t to = find_location(atlas, ledger, rule->to, rule->where, diags);
        uint32_t through =
            rule->through ? find_location(atlas, ledger, rule->through, rule->where, diags) : NONE;
        if (from == NONE || to == NONE) {
            continue;
        }
        bool was_found = remove_strait(geography, from, to);
        if (!rule->removed) {
            Strait strait = lay_strait(shores, by_ground, from, to);
            strait.through = through == NONE ? strait.through : through;
            PUSH(arena, geography->straits, strait);
        } else if (!was_found) {
            diag_warning(diags, DIAG_STALE_STRAIT, rule->where,
                         "there is no strait between %s and %s to remove", rule->from, rule->to);
            diag_hint(diags, "hierarchy.json lists those that there are, under \"straits\"");
        }
    }
    put_in_order(arena, geography);
    arena_destroy(scratch);
}
