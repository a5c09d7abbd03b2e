#include "compile/keys/shown_names.h"

#include "compile/keys/invented_names.h"

// What a place could be called after. Either may be NULL.
typedef struct {
    const char *parent; // the first name above its center
    const char *town;   // the best in it, or else in the first place above that has any
    bool yields;        // the parent had no name before it got this one by hand
} Namesakes;

// The place of `level` at a place's center. Each holds its own, so only one below needs the map.
static uint32_t place_at_center(const MatchedMap *map, Level own_level, uint32_t index,
                                Level level) {
    if (level < own_level) {
        return matched_at(map, map->places[own_level][index].facts.center, level);
    }
    for (; own_level < level && index != NONE; own_level++) {
        index = matched_parent(map, own_level, index);
    }
    return index;
}

static Namesakes find_namesakes(const KeyedMap *keyed, Level own_level, uint32_t index) {
    const MatchedMap *map = &keyed->map;
    const Place *place = &map->places[own_level][index];
    Namesakes found = {.town = place->town};
    Level lowest = lowest_lender(own_level);
    uint32_t at = place_at_center(map, own_level, index, lowest);
    for (Level level = lowest; at != NONE && !found.parent; level++) {
        const Place *around = &map->places[level][at];
        const Facts *facts = &keyed->places[level][at].facts;
        found = (Namesakes){facts_lent_name(facts, level, own_level),
                            found.town ? found.town : around->town, !facts->name};
        at = matched_parent(map, level, at);
    }
    return found;
}

typedef struct {
    Table towns;    // the gazetteer's names, wherever they lie
    bool is_steady; // else every name is worked out afresh
    Level highest;  // up to which a group's town comes before a name above it
} TownNames;

// The first towns on a map are meant to name the whole of it. Pins are not.
static TownNames list_towns(Arena *arena, const CompileInput *input, const MatchedMap *map) {
    TownNames names = {{.arena = arena},
                       input->former != NULL,
                       map_has_rules_2(input->map) ? LEVEL_AREA : LEVEL_PROVINCE};
    if (!names.is_steady) {
        return names;
    }
    FOR_EACH (entry, input->surface->gazetteer) {
        if (entry->name) {
            table_claim(&names.towns, slice_of(entry->name));
        }
    }
    for (uint32_t i = 0; names.is_steady && i < map->counts[LEVEL_LOCATION]; i++) {
        const Place *place = &map->places[LEVEL_LOCATION][i];
        names.is_steady &= !place->town || place->facts.match == MATCH_NAME || place->by_hand;
    }
    FOR_RECORDS (record, input->ledger) {
        const Facts *facts = &record->facts;
        if (names.is_steady) {
            break;
        }
        if (record->level == LEVEL_LOCATION && facts->name && facts->match != MATCH_NAME) {
            names.is_steady |= facts->match == MATCH_CENTER ||
                               table_get(&names.towns, slice_of(facts->name)) != NONE;
        }
    }
    return names;
}

// A place goes on being called after a town for as long as the gazetteer has that. One that is
// called after none gets none from afar.
static const char *choose_town(const TownNames *names, Level level, const Place *place,
                               Namesakes namesakes) {
    const Record *past = place->record ? place->record : place->rekeyed;
    const Record *record = names->is_steady ? past : NULL;
    const char *old = record ? record->facts.town : NULL;
    bool may_have_town = !namesakes.parent || (level >= LEVEL_PROVINCE && level <= names->highest);
    if ((may_have_town || namesakes.yields) && old &&
        table_get(&names->towns, slice_of(old)) != NONE) {
        return old;
    }
    bool is_settled =
        place->by_hand || (place->untouched && (level == LEVEL_LOCATION || !place->town));
    if (!may_have_town || (record && !old && !record->facts.name && is_settled)) {
        return NULL;
    }
    return namesakes.parent ? place->town : namesakes.town;
}

// A made-up province is called after its best town, and by the second rules an area too. Any other
// made-up place is called after the first name above it or, where the sources name nothing, after
// the first town.
static const char *borrow_name(const CompileInput *input, const TownNames *names, KeyedMap *keyed,
                               Level level, uint32_t index) {
    const Place *place = &keyed->map.places[level][index];
    Namesakes namesakes = find_namesakes(keyed, level, index);
    const char *town = choose_town(names, level, place, namesakes);
    keyed->places[level][index].facts.town = input->records_outlines ? town : NULL;
    return facts_shown_name(&keyed->places[level][index].facts, town, namesakes.parent);
}

void shown_names_add(Arena *arena, const CompileInput *input, KeyedMap *keyed) {
    if (keyed->inventor && input->edits.count) {
        invented_names_settle(arena, input, keyed);
    }
    TownNames names = keyed->inventor ? (TownNames){0} : list_towns(arena, input, &keyed->map);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
            KeyedPlace *out = &keyed->places[level][i];
            Facts *facts = &out->facts;
            // An invented name outlasts the setting, but never a real name.
            facts->invented = facts_own_name(facts) ? NULL : facts->invented;
            const char *other = keyed->inventor || facts->name || facts->invented
                                    ? facts->town
                                    : borrow_name(input, &names, keyed, level, i);
            out->name = facts_any_name(facts) ? facts_any_name(facts) : other;
        }
    }
}
