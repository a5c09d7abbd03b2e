#include "compile/keys/outline_facts.h"

#include "base/sort.h"

static void add_outlines(Arena *arena, const CompileInput *input, const KeyedMap *keyed) {
    uint32_t count = keyed->map.counts[LEVEL_LOCATION];
    const Place *places = keyed->map.places[LEVEL_LOCATION];
    bool *wanted = NEW_RAW(arena, bool, count);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        wanted[i] = !places[i].untouched || !input_knows_outline(input, places[i].record);
        any |= wanted[i];
    }
    const Slice *texts = any ? outlines_trace(arena, &keyed->map.owners, count, wanted) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        keyed->places[LEVEL_LOCATION][i].facts.outline =
            texts && wanted[i] ? (Outline){texts[i], ledger_frame(input->ledger)}
                               : places[i].record->facts.outline;
    }
}

// Parts of shares, each for one of many places.
typedef struct {
    VEC(Share) parts;
    Indexes owners;
} ShareParts;

static void add_part(Arena *arena, ShareParts *list, uint32_t owner, Share part) {
    PUSH(arena, list->parts, part);
    PUSH(arena, list->owners, owner);
}

static void sum_parts(Arena *arena, const ShareParts *list, Shares *sums, uint32_t count) {
    if (!list->parts.count) {
        return;
    }
    Buckets owned = sort_into_buckets(arena, list->owners.items, list->owners.count, count);
    Share *parts = NEW_RAW(arena, Share, list->parts.count);
    for (uint32_t i = 0; i < list->parts.count; i++) {
        parts[i] = list->parts.items[owned.items[i]];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (bucket_size(owned, i)) {
            sums[i] = shares_sum(arena, parts + owned.first[i], bucket_size(owned, i));
        }
    }
}

static void share_level(Arena *arena, const CompileInput *input, ValuePairs transfers,
                        const KeyedMap *keyed, Level level, Shares *given) {
    const MatchedMap *map = &keyed->map;
    ShareParts from = {0};
    ShareParts to = {0};
    FOR_EACH (transfer, transfers) {
        const Record *location = ledger_record(input->ledger, transfer->a);
        const Record *giver = record_ancestor(input->ledger, location, level);
        uint32_t taker = matched_ancestor(map, transfer->b, level);
        if (!giver || taker == NONE) {
            continue;
        }
        if (!map->places[level][taker].record) {
            add_part(arena, &from, taker,
                     (Share){giver->key, transfer->pixels, input->former->pixels[giver->index]});
        }
        if (map->place_of[giver->index] == NONE) {
            add_part(arena, &to, giver->index,
                     (Share){keyed->places[level][taker].key, transfer->pixels, 0});
        }
    }
    sum_parts(arena, &to, given, ledger_record_count(input->ledger));
    Shares *taken = NEW(arena, Shares, map->counts[level]);
    sum_parts(arena, &from, taken, map->counts[level]);
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        Facts *facts = &keyed->places[level][i].facts;
        if (!map->places[level][i].record) {
            facts->from = taken[i];
            facts->origin = taken[i].count ? taken[i].items[0].key : NULL;
        }
    }
}

Shares *outline_facts_add(Arena *arena, const CompileInput *input, const Locations *locations,
                          const KeyedMap *keyed) {
    Shares *given = NEW(arena, Shares, ledger_record_count(input->ledger));
    if (input->records_outlines) {
        add_outlines(arena, input, keyed);
    }
    for (Level level = 0; input->former && level < LEVEL_COUNT; level++) {
        share_level(arena, input, locations->transfers, keyed, level, given);
    }
    return given;
}
