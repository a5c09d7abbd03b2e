#include "compile/keys/outline_facts.h"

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

static void share_level(Arena *arena, const CompileInput *input, ValuePairs transfers,
                        const KeyedMap *keyed, Level level, HeldShares *to) {
    const MatchedMap *map = &keyed->map;
    HeldShares from = {0};
    FOR_EACH (transfer, transfers) {
        const Record *location = ledger_record(input->ledger, transfer->a);
        const Record *giver = record_ancestor(input->ledger, location, level);
        uint32_t taker = matched_ancestor(map, transfer->b, level);
        if (!giver || taker == NONE) {
            continue;
        }
        if (!map->places[level][taker].record) {
            held_shares_add(
                arena, &from, taker,
                (Share){giver->key, transfer->pixels, input->former->pixels[giver->index]});
        }
        if (map->place_of[giver->index] == NONE) {
            held_shares_add(arena, to, giver->index,
                            (Share){keyed->places[level][taker].key, transfer->pixels, 0});
        }
    }
    const Shares *taken = held_shares_sum(arena, &from, map->counts[level]);
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        Facts *facts = &keyed->places[level][i].facts;
        const Place *place = &map->places[level][i];
        if (!place->record) {
            facts->from = taken[i];
            // A rekey is known by the origin, even where the place has gained more than it had.
            facts->origin = place->rekeyed   ? place->rekeyed->key
                            : taken[i].count ? taken[i].items[0].key
                                             : NULL;
        }
    }
}

// Whether a place has come or gone on each level. Most builds have no shares on most.
static void find_changed_levels(const Ledger *ledger, const MatchedMap *map, bool *is_changed) {
    uint32_t kept[LEVEL_COUNT] = {0};
    FOR_RECORDS (record, ledger) {
        bool is_kept = map->place_of[record->index] != NONE;
        kept[record->level] += is_kept;
        is_changed[record->level] |= !is_kept && record_is_live(record);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        is_changed[level] |= kept[level] != map->counts[level];
    }
}

Shares *outline_facts_add(Arena *arena, const CompileInput *input, const Locations *locations,
                          const KeyedMap *keyed) {
    HeldShares given = {0};
    if (input->records_outlines) {
        add_outlines(arena, input, keyed);
    }
    bool is_changed[LEVEL_COUNT] = {0};
    find_changed_levels(input->ledger, &keyed->map, is_changed);
    for (Level level = 0; input->former && level < LEVEL_COUNT; level++) {
        if (is_changed[level]) {
            share_level(arena, input, locations->transfers, keyed, level, &given);
        }
    }
    return held_shares_sum(arena, &given, ledger_record_count(input->ledger));
}
