#include "ledger/life.h"
#include "ledger_fixture.h"

SUITE(heirs);

enum { KEYS = 40 };

// Each key that retires passes to one that is later in a shuffled order, or to none.
static const Ledger *random_chains(uint64_t seed) {
    static const char *const ENDS[] = {"'gone','heir':%s", "'joined','heir':%s,'edited':true",
                                       "'rekeyed','heir':%s,'edited':true"};
    Text births = {.arena = test_arena()};
    Text retirements = {.arena = test_arena()};
    for (uint32_t i = 0; i < KEYS; i++) {
        uint32_t key = i * 7 % KEYS;
        text_addf(&births,
                  "'new':'location','key':'k%u','id':%u,'kind':'land','parent':'kent',"
                  "'color':'#0001%02x','center':[10,20],'size':10\n",
                  key, key + 3, key);
        uint32_t heir = key + 1 + test_random(&seed, 2);
        const char *name = heir < KEYS && test_random(&seed, 9)
                               ? string_format(test_arena(), "'k%u'", heir)
                               : "null";
        if (test_random(&seed, 8)) {
            text_addf(&retirements, "'retire':'location','key':'k%u','reason':", key);
            text_add_slice(&retirements,
                           replaced(slice_of(ENDS[test_random(&seed, 3)]), "%s", name));
            text_add_char(&retirements, '\n');
        }
    }
    Slice born = ledger_fixture_add(ledger_fixture_first(), births.bytes);
    return ledger_fixture_read(ledger_fixture_add(born, retirements.bytes));
}

Test(heirs, every_chain_ends_where_a_walk_does) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const Ledger *ledger = random_chains(seed);
        FOR_RECORDS (start, ledger) {
            const Record *end = start;
            while (end && record_is_rekeyed(end) && end->heir != NONE) {
                end = ledger_record(ledger, end->heir);
            }
            cr_assert_eq(record_rekeyed_to(ledger, start), end);
            while (end && end->facts.edited) {
                end = record_or_null(ledger, end->heir);
            }
            cr_assert_eq(record_edited_to(ledger, start), end);
            while (end && record_is_retired(end)) {
                end = record_or_null(ledger, end->heir);
            }
            cr_assert_eq(ledger_final_heir(ledger, start->index), end ? end->index : NONE);
        }
    }
}

Test(heirs, a_live_key_has_inherited_all_whose_chains_end_at_it) {
    const Ledger *ledger = random_chains(1);
    FOR_RECORDS (goal, ledger) {
        uint32_t forebears = 0;
        FOR_RECORDS (record, ledger) {
            forebears += record != goal && ledger_final_heir(ledger, record->index) == goal->index;
        }
        cr_assert(record_is_retired(goal) ||
                  life_of(test_arena(), ledger, goal->index).inherited.count == forebears);
    }
}
