#include "data/due.h"

#include "base/sort.h"

// The marks only ever spread, and each may lead to others, so they are followed until none is new.
// A second fix then finds nothing: whatever gets a row has passed that on to its descendants.
typedef struct {
    Arena *scratch;
    const Ledger *ledger;
    const bool *has_row;
    bool divides;
    Due due;
    bool *descends; // by origins, from one that holds
    bool *is_donor; // of one that takes
    bool *has_spread;
    Buckets children; // by origin
    Indexes open;     // those with a new mark
} DueSearch;

const Record *record_origin(const Ledger *ledger, const Record *record) {
    return record->facts.origin ? record_find(ledger, record->level, record->facts.origin) : NULL;
}

bool shares_name(Shares shares, const char *key) {
    FOR_EACH (share, shares) {
        if (string_equal(share->key, key)) {
            return true;
        }
    }
    return false;
}

// If the place itself went in the same revision, only the old key's shares tell where to.
bool due_passes_whole(const Ledger *ledger, const Record *record) {
    const Record *last = record_rekeyed_to(ledger, record);
    return last != record && (last->retired != record->retired ||
                              (!record_is_rekeyed(last) && !record->facts.to.count));
}

bool due_takes_whole(const Ledger *ledger, const Record *record) {
    const Record *origin = record_origin(ledger, record);
    const Record *heir = origin;
    while (heir && heir != record && record_is_rekeyed(heir) && heir->retired == origin->retired) {
        heir = record_or_null(ledger, heir->heir);
    }
    return heir == record && origin != record && due_passes_whole(ledger, origin);
}

const char *due_main_recipient(const Ledger *ledger, const Record *record) {
    Shares to = record->facts.to;
    bool is_heir =
        !to.count || shares_name(to, record->facts.heir) || due_passes_whole(ledger, record);
    return is_heir ? record->facts.heir : to.items[0].key;
}

Shares due_recipients(Arena *arena, const Ledger *ledger, const Record *record, bool divides) {
    if (divides && record->facts.to.count && !due_passes_whole(ledger, record)) {
        return record->facts.to;
    }
    Share all = {due_main_recipient(ledger, record), 1, 0};
    return (Shares){arena_copy(arena, &all, 1, sizeof all), all.key != NULL};
}

static void mark(DueSearch *search, bool *marks, uint32_t record) {
    if (record != NONE && !marks[record]) {
        marks[record] = true;
        PUSH(search->scratch, search->open, record);
    }
}

static void mark_all(DueSearch *search, bool *marks, Level level, Shares shares) {
    FOR_EACH (share, shares) {
        mark(search, marks, ledger_find(search->ledger, level, share->key));
    }
}

static void follow(DueSearch *search, const Record *record) {
    const Ledger *ledger = search->ledger;
    Due due = search->due;
    uint32_t at = record->index;
    if (!due.takes[at] && !search->has_row[at] && search->descends[at] &&
        (record_is_live(record) || search->is_donor[at])) {
        due.takes[at] = due.holds[at] = true;
        mark(search, search->is_donor, ledger_find(ledger, record->level, record->facts.origin));
        if (!due_takes_whole(ledger, record)) {
            mark_all(search, search->is_donor, record->level, record->facts.from);
        }
    }
    if (!search->has_spread[at] && (due.holds[at] || search->descends[at])) {
        search->has_spread[at] = true;
        for (uint32_t i = search->children.first[at]; i < search->children.first[at + 1]; i++) {
            mark(search, search->descends, search->children.items[i]);
        }
    }
    if (due.holds[at] && record_is_retired(record)) {
        mark_all(search, due.holds, record->level,
                 due_recipients(search->scratch, ledger, record, search->divides));
    }
}

Due due_find(Arena *arena, const Ledger *ledger, const bool *has_row, Indexes given, bool divides) {
    uint32_t count = ledger_record_count(ledger);
    Due due = {NEW(arena, bool, count), NEW(arena, bool, count)};
    Arena *scratch = arena_child(arena);
    DueSearch search = {scratch,
                        ledger,
                        has_row,
                        divides,
                        due,
                        .descends = NEW(scratch, bool, count),
                        .is_donor = NEW(scratch, bool, count),
                        .has_spread = NEW(scratch, bool, count)};
    uint32_t *origins = NEW_RAW(scratch, uint32_t, count);
    FOR_RECORDS (record, ledger) {
        const Record *origin = record_origin(ledger, record);
        origins[record->index] = origin ? origin->index : NONE;
        mark(&search, due.holds, has_row[record->index] ? record->index : NONE);
    }
    FOR_VALUES (record, given) {
        mark(&search, due.holds, record);
    }
    search.children = sort_into_buckets(scratch, origins, count, count);
    while (search.open.count) {
        follow(&search, ledger_record(ledger, search.open.items[--search.open.count]));
    }
    arena_destroy(scratch);
    return due;
}
