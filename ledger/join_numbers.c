// Ids count up, so two branches that both add a place issue the same one. Colors seldom clash.
#include "ledger/join.h"

// The better claim comes first.
typedef enum {
    CLAIM_PUBLISHED,
    CLAIM_FIRM,     // the leading side's, if both had the place or no trunk tells what is published
    CLAIM_BY_TABLE, // the one that the place's line in a table gives
    CLAIM_AS_LEAD,
    CLAIM_AS_OTHER,
    CLAIM_FROM_TABLE, // a line that was corrected beforehand
    CLAIM_AFTER_ALL,  // the leading side's, where what it yielded for is not to be had
    CLAIM_COUNT,
} Claim;

// Of one fact, the id or the color.
typedef struct {
    Join *join;
    Fact fact;
    const ReservedRow *const *row_of; // by record
    Table taken, reserved;
    Table of_other; // the records by their numbers on the side that does not lead
    uint32_t last_gap;
    const uint32_t *place_of; // by record: itself, or the last key of a place that was rekeyed
} Numbering;

static uint32_t number_in(const Record *record, Fact fact) {
    return !record ? 0 : fact == FACT_ID ? record->facts.id : record->facts.color;
}

static uint32_t number_in_row(const ReservedRow *row, Fact fact) {
    return !row ? 0 : fact == FACT_ID ? row->id : row->color;
}

static uint64_t code_of(Level level, uint32_t number) {
    return (uint64_t)level << 32 | number;
}

static bool side_has(const Versions *versions, Fact fact, uint32_t number) {
    return number == number_in(versions->sides[SIDE_OURS], fact) ||
           number == number_in(versions->sides[SIDE_THEIRS], fact);
}

// For each location its line in a table, or NULL. A color that is not painted proves nothing alone.
static const ReservedRow **match_rows(const Join *join) {
    const ReservedRow *rows = join->terms->reserved.rows.items;
    Table by_key = {.arena = join->arena};
    Table by_color = {.arena = join->arena};
    for (uint32_t i = 0; i < join->terms->reserved.rows.count; i++) {
        if (rows[i].key) {
            table_add(&by_key, slice_of(rows[i].key), i);
        } else {
            table_add_number(&by_color, rows[i].color, i);
        }
    }
    const ReservedRow **row_of = NEW(join->arena, const ReservedRow *, join->versions.count);
    FOR_EACH (record, join->joined->records) {
        if (record->level != LEVEL_LOCATION) {
            continue;
        }
        uint32_t named = table_get(&by_key, slice_of(record->key));
        uint32_t shown = table_get_number(&by_color, facts_shown_color(&record->facts));
        if (named != NONE) {
            row_of[record->index] = &rows[named];
        } else if (shown != NONE && (record->facts.paint || rows[shown].id == record->facts.id)) {
            row_of[record->index] = &rows[shown];
        }
    }
    return row_of;
}

// Whether the other side has been through a merge that the leading one has not, which gave this
// record's number to another place.
static bool has_yielded(const Numbering *numbering, const Record *record) {
    const Join *join = numbering->join;
    const Versions *versions = &join->versions.items[record->index];
    uint32_t number = number_in(versions->sides[join->lead], numbering->fact);
    uint32_t holder = table_get_number(&numbering->of_other, code_of(record->level, number));
    return versions->sides[!join->lead] && number == number_in(versions->base, numbering->fact) &&
           holder != NONE && !join->versions.items[holder].sides[join->lead];
}

// The number that the record claims in this turn, or 0.
static uint32_t claimed(const Numbering *numbering, const Record *record, Claim turn) {
    const Join *join = numbering->join;
    const Versions *versions = &join->versions.items[record->index];
    uint32_t lead = number_in(versions->sides[join->lead], numbering->fact);
    uint32_t listed = number_in_row(numbering->row_of[record->index], numbering->fact);
    switch (turn) {
    case CLAIM_PUBLISHED:
        return number_in(join_published(join, record), numbering->fact);
    case CLAIM_FIRM:
        return (versions->base || !join->terms->trunk) && !has_yielded(numbering, record) ? lead
                                                                                          : 0;
    case CLAIM_BY_TABLE:
        return side_has(versions, numbering->fact, listed) ? listed : 0;
    case CLAIM_AS_LEAD:
        return has_yielded(numbering, record) ? 0 : lead;
    case CLAIM_AS_OTHER:
        return number_in(versions->sides[!join->lead], numbering->fact);
    case CLAIM_FROM_TABLE:
        return listed;
    default:
        return lead;
    }
}

static bool claim(Numbering *numbering, const Record *record, uint32_t number, Claim turn) {
    uint64_t code = code_of(record->level, number);
    bool is_barred = turn > CLAIM_BY_TABLE && turn != CLAIM_FROM_TABLE &&
                     table_get_number(&numbering->reserved, code) != NONE;
    return number && number <= INT32_MAX && !is_barred &&
           table_add_number(&numbering->taken, code, numbering->place_of[record->index]) ==
               numbering->place_of[record->index];
}

// A number from the trunk or from a cherry-pick may be new to the ledger.
static void give(Join *join, Record *record, Fact fact, uint32_t number) {
    Issuer *issuer = &join->issuer;
    if (fact == FACT_ID) {
        record->facts.id = number;
        issuer->last_id[record->level] = MAX(issuer->last_id[record->level], number);
    } else {
        record->facts.color = number;
        table_claim_number(&issuer->colors, number);
    }
}

// A table may have taken the highest id. Then only the gaps below it are left.
static uint32_t fresh_id(Numbering *numbering, const Record *record) {
    if (numbering->join->issuer.last_id[record->level] < INT32_MAX) {
        return issue_id(&numbering->join->issuer, record->level);
    }
    while (!claim(numbering, record, ++numbering->last_gap, CLAIM_AFTER_ALL)) {
    }
    return numbering->last_gap;
}

// The keys of one place share its numbers.
static uint32_t *find_places(const Join *join) {
    const Ledger *joined = join->joined;
    uint32_t *place_of = NEW_RAW(join->arena, uint32_t, joined->records.count);
    for (uint32_t i = joined->records.count; i-- > 0;) {
        uint32_t last = i;
        // A younger key has its place by now.
        for (uint32_t steps = 0; last <= i && steps < joined->records.count; steps++) {
            const Record *record = &joined->records.items[last];
            uint32_t heir = record_is_rekeyed(record)
                                ? ledger_find(joined, record->level, record->facts.heir)
                                : NONE;
            if (heir == NONE) {
                break;
            }
            last = heir;
        }
        place_of[i] = last > i ? place_of[last] : last;
    }
    return place_of;
}

// Returns the records by their numbers.
static Table settle(Join *join, const ReservedRow *const *row_of, Fact fact) {
    Table empty = {.arena = join->arena};
    Numbering numbering = {join, fact, row_of, empty, empty, empty, 0, find_places(join)};
    uint32_t *numbers = NEW(join->arena, uint32_t, join->versions.count); // by place
    FOR_EACH (row, join->terms->reserved.rows) {
        table_claim_number(&numbering.reserved, code_of(LEVEL_LOCATION, number_in_row(row, fact)));
    }
    Indexes waiting = {0};
    FOR_EACH (record, join->joined->records) {
        uint32_t other = number_in(join->versions.items[record->index].sides[!join->lead], fact);
        if (other) {
            table_add_number(&numbering.of_other, code_of(record->level, other), record->index);
        }
        if (number_in(record, fact)) {
            PUSH(join->arena, waiting, record->index);
        }
    }
    for (Claim turn = 0; turn < CLAIM_COUNT; turn++) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < waiting.count; i++) {
            Record *record = &join->joined->records.items[waiting.items[i]];
            uint32_t *settled = &numbers[numbering.place_of[record->index]];
            uint32_t number = claimed(&numbering, record, turn);
            *settled = !*settled && claim(&numbering, record, number, turn) ? number : *settled;
            if (*settled) {
                give(join, record, fact, *settled);
            } else {
                waiting.items[left++] = record->index;
            }
        }
        waiting.count = left;
    }
    FOR_VALUES (index, waiting) {
        Record *record = &join->joined->records.items[index];
        uint32_t *settled = &numbers[numbering.place_of[index]];
        if (!*settled) {
            *settled = fact == FACT_ID
                           ? fresh_id(&numbering, record)
                           : issue_color(&join->issuer, record->facts.kind, record->birthplace);
        }
        give(join, record, fact, *settled);
    }
    return numbering.taken;
}

// The version that has lost its id or color, or SIDE_COUNT.
static Side reissued_side(const Join *join, const Record *record) {
    const Side sides[] = {!join->lead, join->lead};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Record *was = join->versions.items[record->index].sides[sides[i]];
        if (was && facts_differing(&was->facts, &record->facts) & (FACT(ID) | FACT(COLOR))) {
            return sides[i];
        }
    }
    return SIDE_COUNT;
}

// `row` is NULL if no table was found that lists the place.
static void warn_of_changed_id(const Join *join, const Record *record, uint32_t old_id,
                               const ReservedRow *row) {
    Diagnostics *diags = join->diags;
    uint32_t id = record->facts.id;
    if (row && row->id && row->id != id) {
        diag_warning(diags, DIAG_ID_CHANGED, row->where,
                     "this line gives the location %s the id %u, which the other side issued too; "
                     "it now has %u",
                     record->key, row->id, id);
        diag_hint(diags, "before the next build write %u, or leave the id blank", id);
    } else if (!row && record->facts.match == MATCH_PAINT && record->facts.paint) {
        diag_warning(diags, DIAG_ID_CHANGED, (Where){.file = join->joined->history.path},
                     "the hand-painted location %s (#%06x) had the id %u, and now has %u",
                     record->key, record->facts.paint, old_id, id);
        diag_hint(diags, "if a table gives its id, write %u there before the next build", id);
    }
}

// Of lines that keep an id for later, which one side has meanwhile issued.
static void warn_of_held_ids(const Join *join, const ReservedRow *const *row_of, const Table *ids) {
    Diagnostics *diags = join->diags;
    Table seen = {.arena = join->arena};
    for (uint32_t i = 0; i < join->versions.count; i++) {
        if (row_of[i]) {
            table_claim_number(&seen, row_of[i]->color);
        }
    }
    FOR_EACH (row, join->terms->reserved.rows) {
        uint32_t holder = table_get_number(ids, code_of(LEVEL_LOCATION, row->id));
        if (holder != NONE && !join->versions.items[holder].base &&
            table_claim_number(&seen, row->color)) {
            diag_warning(diags, DIAG_ID_HELD, row->where,
                         "this line keeps the id %u for #%06x, but it was issued to %s, and stays",
                         row->id, row->color, join->joined->records.items[holder].key);
            diag_hint(diags, "before that color is painted take an id above %u, or leave it blank",
                      join->issuer.last_id[LEVEL_LOCATION]);
        }
    }
}

void join_numbers(Join *join) {
    const ReservedRow **row_of = match_rows(join);
    Table ids = settle(join, row_of, FACT_ID);
    settle(join, row_of, FACT_COLOR);
    FOR_EACH (record, join->joined->records) {
        Side side = reissued_side(join, record);
        if (side == SIDE_COUNT) {
            continue;
        }
        const Facts *was = &join->versions.items[record->index].sides[side]->facts;
        PUSH(join->arena, join->merged->rulings[RULING_REISSUED],
             (Ruling){record->level, record->key, NULL, *was, record->facts, side});
        if (was->id != record->facts.id && record_is_live_location(record)) {
            warn_of_changed_id(join, record, was->id, row_of[record->index]);
        }
    }
    warn_of_held_ids(join, row_of, &ids);
}
