#include "compile/keys/keys.h"

#include "base/sort.h"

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

// The level above has its keys.
static void issue_level(KeyedMap *keyed, Level level) {
    Issuer *issuer = &keyed->issuer;
    const Place *places = keyed->map.places[level];
    KeyedPlace *out = keyed->places[level];
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        const Record *record = places[i].record;
        out[i] = (KeyedPlace){record ? record->key : places[i].key, .facts = places[i].facts};
        out[i].facts.under = keyed->map.under[level] ? keyed->map.under[level][i] : NULL;
        if (record) {
            out[i].facts.title = kept_title(record, &places[i]);
            facts_copy(&out[i].facts, &record->facts,
                       FACTS_FOR_LIFE | (out[i].facts.paint ? 0 : FACT(PAINT)));
        } else if (out[i].key) {
            issue_exact_key(issuer, level, out[i].key);
        }
    }
    issue_slugs(keyed, level);
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        Facts *facts = &out[i].facts;
        uint32_t parent = level < LEVEL_CONTINENT ? matched_parent(&keyed->map, level, i) : NONE;
        facts->parent = parent == NONE ? NULL : keyed->places[level + 1][parent].key;
        if (!out[i].key) {
            out[i].key = issue_key(issuer, level, places[i].slug ? places[i].slug : places[i].stem,
                                   facts->kind, facts->center);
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
        diag_hint(diags, "paint it in another color");
    }
}

KeyedMap keys_issue(Arena *arena, Arena *scratch, const CompileInput *input,
                    const PaintedMatch *painted, const Claims *claims, const MatchedMap *map,
                    Diagnostics *diags) {
    KeyedMap keyed = {*map, .issuer = issuer_create(arena, input->ledger)};
    bool has_paint = reserve(&keyed.issuer, painted, claims);
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        keyed.places[level] = NEW_RAW(scratch, KeyedPlace, map->counts[level]);
        issue_level(&keyed, level);
    }
    if (has_paint) {
        check_colors(scratch, input, painted, &keyed, diags);
    }
    return keyed;
}
