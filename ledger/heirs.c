// Follows chains of heirs and of rekeys.
#include "base/sort.h"
#include "ledger/state.h"

static bool passes_on(const Record *record, HeirChain chain) {
    return chain == CHAIN_RETIRED  ? record_is_retired(record)
           : chain == CHAIN_EDITED ? record->facts.edited
                                   : record_is_rekeyed(record) && record->heir != NONE;
}

static const Record *chain_end(const Ledger *ledger, const Record *record, HeirChain chain) {
    const uint32_t *ends = ledger->chain_ends[chain];
    while (record && passes_on(record, chain)) {
        uint32_t next = record->heir;
        record = record_or_null(ledger, ends && next != NONE ? ends[next] : next);
    }
    return record;
}

// Each record of a chain asks for its end, so walking every time would be quadratic.
void ledger_find_chain_ends(Arena *arena, Ledger *ledger) {
    const Record *records = ledger->records.items;
    Indexes with_heirs = {0};
    FOR_RECORDS (record, ledger) {
        if (record->heir != NONE) {
            PUSH(arena, with_heirs, record->index);
        }
    }
    for (HeirChain chain = 0; chain < CHAIN_COUNT; chain++) {
        uint32_t *ends = sets_create(arena, ledger->records.count);
        ledger->chain_ends[chain] = ends;
        FOR_VALUES (start, with_heirs) {
            const Record *end = chain_end(ledger, &records[start], chain);
            uint32_t index = end ? end->index : NONE;
            for (uint32_t at = start; at != index && at != NONE && ends[at] == at;
                 at = records[at].heir) {
                ends[at] = index;
            }
        }
    }
}

uint32_t ledger_final_heir(const Ledger *ledger, uint32_t record) {
    const Record *end = chain_end(ledger, record_or_null(ledger, record), CHAIN_RETIRED);
    return end ? end->index : NONE;
}

const Record *record_rekeyed_to(const Ledger *ledger, const Record *record) {
    return chain_end(ledger, record, CHAIN_REKEYED);
}

bool record_has_key_by_rekey(const Ledger *ledger, const Record *record) {
    const Record *origin = record_find(ledger, record->level, record->facts.origin);
    return origin && record_rekeyed_to(ledger, origin) == record;
}

const Record *record_before_rekey(const Ledger *ledger, const Record *record) {
    // After several rekeys in one revision, the origin is the first of those keys.
    const Record *former = record_find(ledger, record->level, record->facts.origin);
    while (former && record_is_rekeyed(former) && former->heir != record->index) {
        former = record_or_null(ledger, former->heir);
    }
    return former && record_is_rekeyed(former) ? former : NULL;
}

const Record *record_before_rekeys(const Ledger *ledger, const Record *record) {
    while (record_before_rekey(ledger, record)) {
        record = record_find(ledger, record->level, record->facts.origin);
    }
    return record;
}

const Record *record_edited_to(const Ledger *ledger, const Record *record) {
    return chain_end(ledger, record, CHAIN_EDITED);
}

const char *record_last_heir(const Ledger *ledger, const Record *record) {
    uint32_t heir = ledger_final_heir(ledger, record->heir);
    return heir == NONE ? NULL : ledger->records.items[heir].key;
}
