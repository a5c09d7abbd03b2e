#include "compile/keys/keys.h"

#include "base/sort.h"
#include "compile/keys/invented_names.h"
#include "ledger/slug.h"
#include "os/parallel_ranges.h"

// Of a key such as cordoba_andalucia. One with a suffix is no longer.
enum { MAX_PAIRED_KEY = 45 };

// Returns whether any location is hand-painted.
static bool reserve(Issuer *issuer, const PaintedMatch *painted, const Claims *claims) {
    for (uint32_t i = 0; i < claims->reserved.count; i++) {
        issue_exact_key(issuer, claims->reserved.items[i]->level, claims->reserved.items[i]->key);
    }
    for (uint32_t i = 0; i < painted->count; i++) {
        const SourceRow *row = painted->rows[i].source;
        if (row->is_location) {
            table_add_number(&issuer->colors, row->color, issuer->colors.count);
            issuer->last_id[LEVEL_LOCATION] = MAX(issuer->last_id[LEVEL_LOCATION], row->id);
        }
        if (row->key[LEVEL_LOCATION]) {
            issue_exact_key(issuer, LEVEL_LOCATION, row->key[LEVEL_LOCATION]);
        }
    }
    return issuer->colors.count;
}

// Of the places that would like one slug, the one with the best town gets it, or else the largest.
// Those that are only called after a name come later.
static void issue_slugs(KeyedMap *keyed, Level level) {
    Arena *arena = keyed->issuer.arena;
    const Place *places = keyed->map.places[level];
    Indexes askers = {0};
    VEC(uint64_t) ranks = {0};
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        if (!keyed->places[level][i].key && places[i].slug) {
            PUSH(arena, askers, i);
            PUSH(arena, ranks, places[i].rank ? places[i].rank : ~(uint64_t)places[i].facts.size);
        }
    }
    const uint32_t *order = sort_by_key(arena, ranks.items, ranks.count);
    for (uint32_t i = 0; i < askers.count; i++) {
        uint32_t asker = askers.items[order[i]];
        if (issue_exact_key(&keyed->issuer, level, places[asker].slug)) {
            keyed->places[level][asker].key = slice_copy(arena, slice_of(places[asker].slug));
        }
    }
}

// A painted location is born with its own color, unless that was another's before.
static uint32_t first_color(Issuer *issuer, const Facts *facts) {
    return facts->paint && !ledger_has_color(issuer->ledger, facts->paint)
               ? facts->paint
               : issue_color(issuer, facts->kind, facts->center);
}

// A name by hand gives way to a new one from the sources, but not to a town's or a pin's.
static const char *kept_title(const Record *record, const Place *place) {
    const Facts *now = &place->facts;
    bool is_named = now->name && (record->level > LEVEL_LOCATION || !place->town);
    return is_named && !string_equal(now->name, record->facts.name) ? NULL : record->facts.title;
}

typedef struct {
    const KeyedMap *keyed;
    Level level;
} KeyedLevel;

static void carry_places(void *context, TaskRange range) {
    const KeyedMap *keyed = ((const KeyedLevel *)context)->keyed;
    Level level = ((const KeyedLevel *)context)->level;
    const Place *places = keyed->map.places[level];
    KeyedPlace *out = keyed->places[level];
    for (uint32_t i = range.first; i < range.end; i++) {
        const Record *record = places[i].record;
        out[i] = (KeyedPlace){record ? record->key : places[i].key, .facts = places[i].facts};
        Facts *facts = &out[i].facts;
        facts->under = keyed->map.under[level] ? keyed->map.under[level][i] : NULL;
        if (record) {
            facts->title = kept_title(record, &places[i]);
            facts->invented = record->facts.invented;
            facts->town = keyed->inventor && !facts->name && !record->facts.name
                              ? record->facts.town
                              : facts->town;
            facts_copy(facts, &record->facts, FACTS_FOR_LIFE | (facts->paint ? 0 : FACT(PAINT)));
        }
    }
}

// Gives each place what its record or the sources have decided.
static void carry_level(Arena *scratch, KeyedMap *keyed, Level level, int threads) {
    const Place *places = keyed->map.places[level];
    uint32_t count = keyed->map.counts[level];
    keyed->places[level] = NEW_RAW(scratch, KeyedPlace, count);
    parallel_ranges(scratch, threads, count, carry_places, &(KeyedLevel){keyed, level});
    for (uint32_t i = 0; i < count; i++) {
        if (!places[i].record && places[i].key) {
            issue_exact_key(&keyed->issuer, level, places[i].key);
        }
    }
}

// The slug of the best name at hand: the chief town's, the area's, the nearest above, or a town's
// further off. NULL if there is none.
static const char *best_stem(const KeyedMap *keyed, Level level, uint32_t index) {
    const MatchedMap *map = &keyed->map;
    const Place *place = &map->places[level][index];
    const char *name = level <= LEVEL_AREA ? place->town : NULL;
    if (!name && place->stem) {
        return place->stem;
    }
    const char *town = NULL;
    for (; !name && index != NONE; index = matched_parent(map, level++, index)) {
        const Place *around = &map->places[level][index];
        name = facts_own_name(&keyed->places[level][index].facts);
        name = name || !around->division ? name : around->division->key;
        town = town ? town : around->town;
    }
    name = name ? name : town;
    return name ? slug_of(keyed->issuer.arena, name) : NULL;
}

// Where names are invented, a place has a suffix only if both its slug and that slug with its
// area's are taken.
static const char *issue_named_key(KeyedMap *keyed, Level level, uint32_t index) {
    Issuer *issuer = &keyed->issuer;
    const Place *place = &keyed->map.places[level][index];
    const Facts *facts = &keyed->places[level][index].facts;
    const char *name = facts_any_name(facts) ? facts_any_name(facts) : facts->town;
    const char *slug = place->slug ? place->slug : slug_of(issuer->arena, name);
    if (!place->slug && issue_exact_key(issuer, level, slug)) {
        return slug;
    }
    if (!kind_is_ground(facts->kind)) {
        return issue_key(issuer, level, slug, facts->kind, facts->center);
    }
    for (Level above = level + 1; above <= LEVEL_REGION; above++) {
        index = matched_parent(&keyed->map, above - 1, index);
        const char *around = keyed->places[above][index].key;
        if (above >= LEVEL_AREA && !slice_starts_with(slice_of(around), slug)) {
            const char *key = string_format(issuer->arena, "%s_%s", slug, around);
            if (strlen(key) <= MAX_PAIRED_KEY && issue_exact_key(issuer, level, key)) {
                return key;
            }
        }
    }
    return issue_key(issuer, level, slug, facts->kind, facts->center);
}

static const char *issue_made_up_key(const CompileInput *input, KeyedMap *keyed, Level level,
                                     uint32_t index) {
    const Place *place = &keyed->map.places[level][index];
    if (keyed->inventor) {
        return issue_named_key(keyed, level, index);
    }
    const char *stem = place->slug                   ? place->slug
                       : map_has_rules_2(input->map) ? best_stem(keyed, level, index)
                                                     : place->stem;
    return issue_key(&keyed->issuer, level, stem, place->facts.kind, place->facts.center);
}

// The level above has its keys.
static void issue_level(const CompileInput *input, KeyedMap *keyed, Level level) {
    Issuer *issuer = &keyed->issuer;
    const Place *places = keyed->map.places[level];
    KeyedPlace *out = keyed->places[level];
    issue_slugs(keyed, level);
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        Facts *facts = &out[i].facts;
        uint32_t parent = level < LEVEL_CONTINENT ? matched_parent(&keyed->map, level, i) : NONE;
        facts->parent = parent == NONE ? NULL : keyed->places[level + 1][parent].key;
        if (!out[i].key) {
            out[i].key = issue_made_up_key(input, keyed, level, i);
        }
        if (!places[i].record) {
            facts->id = facts->id ? facts->id : issue_id(issuer, level);
            facts->color = level == LEVEL_LOCATION ? first_color(issuer, facts) : 0;
            facts->origin = places[i].origin ? places[i].origin->key : NULL;
        }
    }
}

static void check_colors(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                         const KeyedMap *keyed, Diagnostics *diags) {
    const KeyedPlace *places = keyed->places[LEVEL_LOCATION];
    Table shown = {.arena = arena};
    for (uint32_t i = 0; i < keyed->map.counts[LEVEL_LOCATION]; i++) {
        uint32_t first = table_add_number(&shown, facts_shown_color(&places[i].facts), i);
        if (first == i) {
            continue;
        }
        bool is_painted = places[i].facts.match == MATCH_PAINT;
        const Facts *painted = &places[is_painted ? i : first].facts;
        const KeyedPlace *other = &places[is_painted ? first : i];
        uint32_t row = paint_row(runmap_at(&input->surface->paint, painted->center));
        diag_error(diags, DIAG_COLOR_HELD, rows->rows[row].source->where,
                   "#%06x is painted at %d,%d, but it is the color of the location %s at %d,%d",
                   painted->paint, painted->center.x, painted->center.y, other->key,
                   other->facts.center.x, other->facts.center.y);
        diag_at(diags, painted->center);
        diag_hint(diags, "paint it in another color");
    }
}

KeyedMap keys_issue(Arena *arena, Arena *scratch, const CompileInput *input,
                    const PaintedMatch *painted, const Claims *claims, const MatchedMap *map,
                    Diagnostics *diags) {
    KeyedMap keyed = {*map, .issuer = issuer_create(arena, input->ledger)};
    keyed.issuer.reserved_ids = input->map->reserved_ids;
    if (!ledger_record_count(input->ledger)) {
        keyed.issuer.keys[LEVEL_LOCATION] = table_with_room(arena, map->counts[LEVEL_LOCATION]);
        keyed.issuer.colors = table_with_room(arena, map->counts[LEVEL_LOCATION]);
    }
    bool has_paint = reserve(&keyed.issuer, painted, claims);
    keyed.inventor = input->map->names.invent ? inventor_create(scratch, input) : NULL;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        carry_level(scratch, &keyed, level, input->threads);
    }
    if (keyed.inventor) {
        invented_names_settle(scratch, input, &keyed);
    }
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        issue_level(input, &keyed, level);
    }
    if (keyed.inventor) {
        invented_names_check(input, &keyed, diags);
    }
    if (has_paint) {
        check_colors(scratch, input, painted, &keyed, diags);
    }
    return keyed;
}

KeyedMap keyed_map_copy(Arena *arena, Arena *scratch, const KeyedMap *keyed) {
    KeyedMap copy = *keyed;
    MatchedMap *map = &copy.map;
    map->place_of = arena_copy(scratch, map->place_of, ledger_record_count(keyed->issuer.ledger),
                               sizeof *map->place_of);
    copy.issuer = issuer_copy(arena, &keyed->issuer);
    copy.inventor = keyed->inventor ? inventor_copy(scratch, keyed->inventor) : NULL;
    return copy;
}
