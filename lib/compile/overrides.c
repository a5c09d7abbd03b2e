#include "compile/overrides.h"

static Level level_of_goal(const Override *override) {
    return override->type == OVERRIDE_MOVE ? LEVEL_PROVINCE : LEVEL_LOCATION;
}

static uint32_t find_key(Arena *arena, const Ledger *ledger, Level level, const char *key,
                         Where where, Diagnostics *diags) {
    uint32_t record = ledger_find(ledger, level, key);
    if (record == NONE) {
        diag_error(diags, "unknown-key", where, "the ledger has no %s %s", LEVEL_NAMES[level], key);
        const char *nearest = ledger_nearest_key(arena, ledger, level, key);
        if (nearest) {
            diag_hint(diags, "did you mean %s?", nearest);
        } else {
            diag_hint(diags, "an override takes keys from the hierarchy.json of an earlier build");
        }
    }
    return record;
}

static void warn_overtaken(const Override *override, const char *why, Diagnostics *diags) {
    diag_warning(diags, "stale-override", override->where,
                 "the override for %s no longer applies: %s", override->key, why);
    diag_hint(diags, "remove it from \"overrides\"");
}

// a to b and b to c make both part of c. NONE for a circle.
static uint32_t last_host(const uint32_t *joined_to, uint32_t record, uint32_t most_steps) {
    for (uint32_t steps = 0; joined_to[record] != NONE; steps++) {
        if (steps > most_steps) {
            return NONE;
        }
        record = joined_to[record];
    }
    return record;
}

static void resolve(const Brief *brief, const Override *override, const uint32_t *joins,
                    Overrides *overrides, Diagnostics *diags) {
    const Ledger *ledger = brief->ledger;
    const Record *records = ledger->records.items;
    uint32_t subject = ledger_find(ledger, LEVEL_LOCATION, override->key);
    uint32_t goal = override->type == OVERRIDE_MOVE
                        ? ledger_find(ledger, LEVEL_PROVINCE, override->to)
                        : last_host(joins, subject, brief->map->overrides.count);
    if (goal == NONE) {
        diag_error(diags, "bad-override", override->where, "%s would be joined to itself",
                   override->key);
        diag_hint(diags, "one location of those that are joined must stay");
    } else if (record_is_retired(&records[goal]) || brief_redraws(brief, goal)) {
        warn_overtaken(override, "the place that it goes to is retired", diags);
    } else if (override->type == OVERRIDE_JOIN) {
        overrides->joined_to[subject] = goal;
        overrides->pinned[goal] = true;
    } else if (record_is_retired(&records[subject]) || brief_redraws(brief, subject)) {
        warn_overtaken(override, "it is retired", diags);
    } else {
        overrides->moved_to[subject] = goal;
        overrides->pinned[subject] = true;
    }
}

Overrides overrides_resolve(Arena *arena, const Brief *brief, Diagnostics *diags) {
    const Ledger *ledger = brief->ledger;
    uint32_t count = ledger_record_count(ledger);
    Overrides overrides = {arena_nones(arena, count), arena_nones(arena, count),
                           NEW(arena, bool, count)};
    const Override *list = brief->map->overrides.items;
    uint32_t *joins = arena_nones(arena, count);
    uint32_t *first_override = arena_nones(arena, count);
    uint32_t failures = diags->failures;
    for (uint32_t i = 0; i < brief->map->overrides.count; i++) {
        Where where = list[i].where;
        uint32_t subject = find_key(arena, ledger, LEVEL_LOCATION, list[i].key, where, diags);
        uint32_t goal = find_key(arena, ledger, level_of_goal(&list[i]), list[i].to, where, diags);
        if (subject != NONE && first_override[subject] != NONE) {
            diag_error(diags, "bad-override", where, "%s has an override already (%s)", list[i].key,
                       where_from(arena, where, list[first_override[subject]].where));
            diag_hint(diags, "keep one of them");
        } else if (subject != NONE) {
            first_override[subject] = i;
            joins[subject] = list[i].type == OVERRIDE_JOIN ? goal : NONE;
        }
    }
    for (uint32_t i = 0; diags->failures == failures && i < brief->map->overrides.count; i++) {
        resolve(brief, &list[i], joins, &overrides, diags);
    }
    return overrides;
}

// The record of the place on `level` that holds the location's center, or NONE.
static uint32_t record_over(const Survey *survey, const Record *location, Level level) {
    uint32_t place = runmap_at(&survey->owners, location->facts.center);
    place = place == NONE ? NONE : survey_ancestor(survey, place, level);
    return place == NONE ? NONE : survey->places[level].items[place].record;
}

static uint32_t province_of(const Survey *survey, uint32_t record) {
    for (uint32_t i = 0; i < survey->places[LEVEL_LOCATION].count; i++) {
        const Place *place = &survey->places[LEVEL_LOCATION].items[i];
        if (place->record == record) {
            return survey->places[LEVEL_PROVINCE].items[place->parent].record;
        }
    }
    return NONE;
}

typedef struct {
    const Overrides *overrides;
    const Ledger *ledger;
    bool *has_held; // by record
} Past;

static void note_parent(void *context, const Effect *effect) {
    const Past *past = context;
    uint32_t goal = past->overrides->moved_to[effect->record];
    past->has_held[effect->record] |=
        goal != NONE &&
        string_equal(effect->after->facts.parent, ledger_record(past->ledger, goal)->key);
}

// For each location, whether it ever lay in the province that it is to be moved to.
static bool *find_moves_that_held(Arena *arena, const Ledger *ledger, const Overrides *overrides) {
    Past past = {overrides, ledger, NEW(arena, bool, ledger_record_count(ledger))};
    ledger_observe(arena, ledger, note_parent, &past);
    return past.has_held;
}

void overrides_verify(Arena *arena, const Brief *brief, const Overrides *overrides,
                      const Survey *survey, Diagnostics *diags) {
    const bool *has_held = NULL; // found when first needed, since it replays the ledger
    for (uint32_t i = 0; i < brief->map->overrides.count; i++) {
        const Override *override = &brief->map->overrides.items[i];
        uint32_t subject = ledger_find(brief->ledger, LEVEL_LOCATION, override->key);
        const Record *record = ledger_record(brief->ledger, subject);
        bool joins = override->type == OVERRIDE_JOIN;
        uint32_t goal = joins ? overrides->joined_to[subject] : overrides->moved_to[subject];
        if (goal == NONE || goal == (joins ? record_over(survey, record, LEVEL_LOCATION)
                                           : province_of(survey, subject))) {
            continue;
        }
        if (!joins && !has_held) {
            has_held = find_moves_that_held(arena, brief->ledger, overrides);
        }
        if (joins ? record_is_retired(record) : has_held[subject]) {
            warn_overtaken(override, "an edit has parted the two", diags);
        } else {
            diag_error(diags, "bad-override", override->where, "%s cannot be %s to %s",
                       override->key, joins ? "joined" : "moved", override->to);
            diag_hint(diags, "the two must %sbe of one kind and lie in one area",
                      joins ? "touch, " : "");
        }
    }
}
