#include "compile/input/overrides.h"

#include "base/suggestions.h"

static const Record *find_key(Arena *arena, const Ledger *ledger, Level level, const char *key,
                              Where where, Diagnostics *diags) {
    const Record *record = record_find(ledger, level, key);
    if (!record) {
        diag_error(diags, DIAG_UNKNOWN_KEY, where, "the ledger has no %s %s", LEVEL_NAMES[level],
                   key);

        const char *nearest =
            suggestion_is_due(diags) ? ledger_nearest_key(arena, ledger, level, key) : NULL;
        diag_suggest(diags, nearest,
                     "an override takes keys from the hierarchy.json of an earlier build");
    }
    return record_rekeyed_to(ledger, record);
}

void override_warn_stale(const Override *override, const char *why, Diagnostics *diags) {
    diag_warning(diags, DIAG_STALE_OVERRIDE, override->where,
                 "the override for %s no longer applies: %s", override->key, why);
    diag_hint(diags, "remove it from \"overrides\"");
}

// a to b and b to c make both part of c. NULL for a circle. Those on the way are then joined
// straight to c, or in a circle to themselves, so that no chain is walked twice.
static const Record *last_host(Arena *arena, const Record **joins, const Record *record) {
    VEC(const Record *) way = {0};
    while (joins[record->index] && joins[record->index] != record) {
        const Record *next = joins[record->index];
        joins[record->index] = record;
        PUSH(arena, way, record);
        record = next;
    }
    const Record *last = joins[record->index] ? NULL : record;
    FOR_VALUES (passed, way) {
        joins[passed->index] = last ? last : passed;
    }
    return last;
}

static void resolve(Arena *arena, const CompileInput *input, const Override *override,
                    const Record **joins, Overrides *overrides, Diagnostics *diags) {
    const Record *subject = input_place(input, LEVEL_LOCATION, override->key);
    const Record *goal = override->type == OVERRIDE_MOVE
                             ? input_place(input, LEVEL_PROVINCE, override->to)
                             : last_host(arena, joins, subject);
    if (!goal) {
        diag_error(diags, DIAG_BAD_OVERRIDE, override->where, "%s would be joined to itself",
                   override->key);
        diag_hint(diags, "one location of those that are joined must stay");
    } else if (record_is_retired(goal) || input_redraws(input, goal)) {
        override_warn_stale(override, "the place that it goes to is retired", diags);
    } else if (override->type == OVERRIDE_JOIN) {
        overrides->joined_to[subject->index] = goal;
        overrides->must_stay[goal->index] = true;
    } else if (record_is_retired(subject) || input_redraws(input, subject)) {
        override_warn_stale(override, "it is retired", diags);
    } else {
        overrides->moved_to[subject->index] = goal;
        overrides->has_held[subject->index] = subject->parent == goal->index;
        overrides->must_stay[subject->index] = true;
    }
}

static void note_parent(void *context, const Effect *effect) {
    const Overrides *overrides = context;
    const Record *goal = overrides->moved_to[effect->record];
    overrides->has_held[effect->record] |=
        goal && string_equal(effect->after->facts.parent, goal->key);
}

Overrides overrides_resolve(Arena *arena, const CompileInput *input, Diagnostics *diags) {
    const Ledger *ledger = input->ledger;
    uint32_t count = ledger_record_count(ledger);
    Overrides overrides = {NEW(arena, const Record *, count), NEW(arena, const Record *, count),
                           NEW(arena, bool, count), NEW(arena, bool, count)};
    const Override *list = input->map->overrides.items;
    const Record **joins = NEW(arena, const Record *, count);
    const Override **first = NEW(arena, const Override *, count);
    uint32_t failures = diags->failures;
    for (uint32_t i = 0; i < input->map->overrides.count; i++) {
        Where where = list[i].where;
        bool is_join = list[i].type == OVERRIDE_JOIN;
        const Record *subject = find_key(arena, ledger, LEVEL_LOCATION, list[i].key, where, diags);
        const Record *goal = find_key(arena, ledger, is_join ? LEVEL_LOCATION : LEVEL_PROVINCE,
                                      list[i].to, where, diags);
        if (subject && first[subject->index]) {
            diag_error(diags, DIAG_BAD_OVERRIDE, where, "%s has an override already (%s)",
                       list[i].key, where_from(arena, where, first[subject->index]->where));
            diag_hint(diags, "keep one of them");
        } else if (subject) {
            first[subject->index] = &list[i];
            joins[subject->index] = is_join ? goal : NULL;
        }
    }
    for (uint32_t i = 0; diags->failures == failures && i < input->map->overrides.count; i++) {
        resolve(arena, input, &list[i], joins, &overrides, diags);
    }
    bool all_hold = true;
    for (uint32_t i = 0; i < count; i++) {
        all_hold &= !overrides.moved_to[i] || overrides.has_held[i];
    }
    if (!all_hold) {
        ledger_observe(arena, ledger, note_parent, &overrides);
    }
    return overrides;
}
