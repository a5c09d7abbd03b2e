#include "compile/keys/name_sites.h"

#include "model/adjacency.h"

// In bytes. "Gulf of" before a longer name would crowd the map.
enum { LONGEST_COAST_NAME = 16 };

NameForm name_form(Level level, Kind kind) {
    if (kind_is_ground(kind)) {
        return kind == KIND_LAND ? FORM_PLAIN : FORM_MOUNTAINS;
    }
    if (kind == KIND_LAKE) {
        return level == LEVEL_LOCATION ? FORM_PART_OF_LAKE
               : level <= LEVEL_AREA   ? FORM_LAKE
                                       : FORM_LAKES;
    }
    return level == LEVEL_AREA ? FORM_SEA : level > LEVEL_REGION ? FORM_OCEAN : FORM_WATERS;
}

static void note_around(const KeyedMap *keyed, Level level, uint32_t index, NameSite *site) {
    for (; index != NONE; index = matched_parent(&keyed->map, level++, index)) {
        const char *key = keyed->places[level][index].key;
        site->around[level] = key ? key : keyed->map.places[level][index].slug;
    }
}

NameSite name_site(const KeyedMap *keyed, Level level, uint32_t index) {
    const KeyedPlace *place = &keyed->places[level][index];
    NameSite site = {level, place->facts.kind, place->facts.center,
                     name_form(level, place->facts.kind), .own_key = place->key};
    note_around(keyed, level, index, &site);
    // A made-up group sounds like the ground at its center.
    if (level > LEVEL_AREA) {
        uint32_t area = matched_at(&keyed->map, site.center, LEVEL_AREA);
        note_around(keyed, LEVEL_AREA, area, &site);
    }
    return site;
}

static const char *coast_name(const Facts *facts) {
    const char *name = facts_any_name(facts) ? facts_any_name(facts) : facts->town;
    return facts->kind == KIND_LAND && name && strlen(name) <= LONGEST_COAST_NAME ? name : NULL;
}

// A town comes before any other place, and then the longer shore.
static bool is_better_coast(const KeyedMap *keyed, const Link *link, const Link *best) {
    const Place *places = keyed->map.places[LEVEL_LOCATION];
    uint32_t rank = places[link->to].town ? places[link->to].rank : NONE;
    uint32_t best_rank = best && places[best->to].town ? places[best->to].rank : NONE;
    return !best || rank < best_rank || (rank == best_rank && link->sides > best->sides);
}

typedef struct {
    uint64_t ground, water; // the lengths of its borders
    bool is_largest;        // no water beside it is larger
    const Link *longest;    // to ground, or NULL
    const Link *namesake;   // or NULL
} WaterBorders;

static WaterBorders measure_shore(const Coasts *coasts, const KeyedMap *keyed, uint32_t index) {
    const KeyedPlace *places = keyed->places[LEVEL_LOCATION];
    WaterBorders shore = {.is_largest = true};
    FOR_LINKS (link, coasts->neighbors, index) {
        const Facts *other = &places[link->to].facts;
        if (!kind_is_ground(other->kind)) {
            shore.water += link->sides;
            shore.is_largest &= other->size <= places[index].facts.size;
            continue;
        }
        shore.ground += link->sides;
        shore.longest = !shore.longest || link->sides > shore.longest->sides ? link : shore.longest;
        if (coast_name(other) && !coasts->has_lent[link->to] &&
            is_better_coast(keyed, link, shore.namesake)) {
            shore.namesake = link;
        }
    }
    return shore;
}

NameSite name_site_of_water(Coasts *coasts, const KeyedMap *keyed, uint32_t index,
                            const char **coast) {
    const MatchedMap *map = &keyed->map;
    if (!coasts->has_lent) {
        uint32_t count = map->counts[LEVEL_LOCATION];
        coasts->neighbors =
            adjacency_on_threads(coasts->arena, &map->owners, count, coasts->threads);
        coasts->has_lent = NEW(coasts->arena, bool, count);
    }
    NameSite site = name_site(keyed, LEVEL_LOCATION, index);
    WaterBorders shore = measure_shore(coasts, keyed, index);
    if (shore.longest) {
        note_around(keyed, LEVEL_LOCATION, shore.longest->to, &site);
    }
    const Facts *area = &keyed->places[LEVEL_AREA][matched_ancestor(map, index, LEVEL_AREA)].facts;
    if (site.kind == KIND_LAKE) {
        bool is_whole = !shore.water || (shore.is_largest && !facts_own_name(area));
        site.form = is_whole ? FORM_LAKE : FORM_PART_OF_LAKE;
    } else {
        site.form = !shore.ground                    ? FORM_OPEN_SEA
                    : shore.ground > 2 * shore.water ? FORM_BAY
                                                     : FORM_COAST;
    }
    if (shore.namesake && site.form != FORM_LAKE) {
        coasts->has_lent[shore.namesake->to] = true;
        *coast = coast_name(&keyed->places[LEVEL_LOCATION][shore.namesake->to].facts);
    }
    return site;
}
