#include "ledger/invariants.h"

#include "ledger/state.h"

static bool fail(Arena *arena, const Ledger *ledger, const Record *record, const char *fault,
                 Diagnostics *diags) {
    history_damage(
        diags, (Where){ledger->history.path, record->line, 0},
        string_format(arena, "the %s %s %s", LEVEL_NAMES[record->level], record->key, fault));
    return false;
}

static bool knows_all(const Ledger *ledger, Level level, Shares shares) {
    bool known = true;
    FOR_EACH (share, shares) {
        known &= ledger_find(ledger, level, share->key) != NONE;
    }
    return known;
}

// Whether no event has stated any of its keys since it was copied.
static bool is_still_linked(const Record *record, const Ledger *copied) {
    if (!copied || record->index >= copied->records.count) {
        return false;
    }
    const Facts *was = &copied->records.items[record->index].facts;
    const Facts *now = &record->facts;
    return was->parent == now->parent && was->heir == now->heir && was->origin == now->origin &&
           was->from.items == now->from.items && was->to.items == now->to.items;
}

bool ledger_link(Arena *arena, Ledger *ledger, const Ledger *copied, Diagnostics *diags) {
    FOR_EACH (record, ledger->records) {
        const Facts *facts = &record->facts;
        if (is_still_linked(record, copied)) {
            continue;
        }
        record->parent = ledger_find(ledger, record->level + 1, facts->parent);
        record->heir = ledger_find(ledger, record->level, facts->heir);
        if (record->parent == NONE && (facts->parent || record->level < LEVEL_SUBCONTINENT)) {
            return fail(arena, ledger, record, "has no known parent", diags);
        }
        if (facts->heir && record->heir == NONE) {
            return fail(arena, ledger, record, "has an unknown heir", diags);
        }
        if (facts->origin && ledger_find(ledger, record->level, facts->origin) == NONE) {
            return fail(arena, ledger, record, "has an unknown origin", diags);
        }
        if (!knows_all(ledger, record->level, facts->from) ||
            !knows_all(ledger, record->level, facts->to)) {
            return fail(arena, ledger, record, "shares ground with an unknown key", diags);
        }
    }
    return true;
}

Indexes ledger_heir_circles(Arena *arena, const Ledger *ledger) {
    Indexes circles = {0};
    uint32_t *reached_from = arena_nones(arena, ledger->records.count);
    for (uint32_t start = 0; start < ledger->records.count; start++) {
        uint32_t at = start;
        while (at != NONE && reached_from[at] == NONE) {
            reached_from[at] = start;
            at = ledger->records.items[at].heir;
        }
        if (at != NONE && reached_from[at] == start) {
            PUSH(arena, circles, at);
        }
    }
    return circles;
}

static uint64_t id_number(const Record *record) {
    return (uint64_t)record->level << 32 | record->facts.id;
}

static uint64_t color_number(const Record *record) {
    return (uint64_t)LEVEL_COUNT << 32 | record->facts.color;
}

typedef struct {
    Table taken;
    bool checks_all;
    Table suspects; // else only these
} NumberCheck;

// Ids and colors are for life, so after a checked ledger only those of a new key can stand twice.
static NumberCheck begin_numbers(Arena *arena, const Ledger *ledger, const Ledger *copied) {
    if (!copied || !copied->chain_ends[CHAIN_RETIRED]) {
        return (NumberCheck){table_with_room(arena, ledger->records.count + ledger->colors.count),
                             .checks_all = true};
    }
    NumberCheck check = {{.arena = arena}, .suspects.arena = arena};
    for (uint32_t i = copied->records.count; i < ledger->records.count; i++) {
        table_claim_number(&check.suspects, id_number(&ledger->records.items[i]));
        table_claim_number(&check.suspects, color_number(&ledger->records.items[i]));
    }
    return check;
}

static bool is_taken(NumberCheck *check, uint64_t number) {
    return (check->checks_all || table_get_number(&check->suspects, number) != NONE) &&
           !table_claim_number(&check->taken, number);
}

static const char *find_fault(const Ledger *ledger, uint32_t index, NumberCheck *numbers,
                              bool just_merged) {
    const Record *record = &ledger->records.items[index];
    // The last key of a place answers for its numbers.
    const Record *heir = record_is_rekeyed(record) ? record_or_null(ledger, record->heir) : NULL;
    if (heir && heir->facts.id == record->facts.id && heir->facts.color == record->facts.color) {
        return NULL;
    }
    if (is_taken(numbers, id_number(record))) {
        return "has the id of another";
    }
    if (record->level == LEVEL_LOCATION && is_taken(numbers, color_number(record))) {
        return "has the color of another";
    }
    if (!just_merged && record_is_live(record) && record->parent != NONE &&
        !record_is_live(&ledger->records.items[record->parent])) {
        return "is live, but its parent is not";
    }
    return NULL;
}

bool ledger_check(Arena *arena, const Ledger *ledger, const Ledger *copied, bool just_merged,
                  Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    NumberCheck numbers = begin_numbers(scratch, ledger, copied);
    const char *fault = NULL;
    uint32_t culprit = 0;
    for (uint32_t i = 0; !fault && i < ledger->records.count; i++) {
        fault = find_fault(ledger, i, &numbers, just_merged);
        culprit = i;
    }
    Indexes circles = ledger_heir_circles(scratch, ledger);
    if (!fault && circles.count) {
        fault = "is its own heir, by way of others";
        culprit = circles.items[0];
    }
    arena_destroy(scratch);
    return !fault || fail(arena, ledger, &ledger->records.items[culprit], fault, diags);
}
