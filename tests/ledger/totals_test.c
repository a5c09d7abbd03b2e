// What is found once for a whole ledger, against the plain way, on random branches and merges.
#include "ledger/ledger_fixture.h"
#include "ledger/life.h"
#include "ledger/totals.h"

SUITE(totals);

enum { REVISIONS = 40 };

static void append(History *history, const uint32_t *parents, uint32_t count, const char *events) {
    *history = *ledger_fixture_history(
        history_append(test_arena(), history, parents, count, slice_of(events)));
}

// Each revision issues a location, and may retire one that it knows of to that.
static const Ledger *random_ledger(uint64_t *seed) {
    Arena *arena = test_arena();
    History history = *ledger_fixture_history(ledger_fixture_first());
    bool is_live[REVISIONS] = {0};
    for (uint32_t i = 1; i < REVISIONS; i++) {
        uint32_t parent = i - 1 - (uint32_t)test_random(seed, MIN(i, 5));
        if (history.heads.count > 1 && test_random(seed, 3) == 0) {
            append(&history, history.heads.items, 2, "");
            continue;
        }
        Text events = {.arena = arena};
        Event birth = {EVENT_NEW, LEVEL_LOCATION, string_format(arena, "l%u", i),
                       .facts = {.id = 10 + i, .color = 10 + i, .parent = "kent", .size = 1}};
        birth.stated = facts_at_birth(&birth.facts);
        event_write(&events, &birth);
        uint32_t old = (uint32_t)test_random(seed, i);
        if (is_live[old] && history_ancestors(arena, &history, &parent, 1)[old]) {
            event_write(&events,
                        &(Event){EVENT_RETIRE, LEVEL_LOCATION, string_format(arena, "l%u", old),
                                 FACT(REASON) | FACT(HEIR),
                                 .facts = {.reason = "gone", .heir = birth.key}});
            is_live[old] = false;
        }
        is_live[i] = true;
        append(&history, &parent, 1, events.bytes);
    }
    while (history.heads.count > 1) {
        append(&history, history.heads.items, 2, "");
    }
    return ledger_fixture_read(history.text);
}

Test(totals, each_revision_has_the_live_places_of_its_own_replay) {
    for (uint64_t turn = 0, seed = 1; turn < 10; turn++) {
        const Ledger *ledger = random_ledger(&seed);
        Totals totals = totals_of(test_arena(), ledger);
        for (uint32_t i = 0; i < ledger_history(ledger)->revisions.count; i++) {
            Diagnostics diags = {.arena = test_arena()};
            const Ledger *then = ledger_replay(test_arena(), ledger_history(ledger),
                                               (Replay){&i, .head_count = 1}, &diags);
            cr_assert(then);
            cr_assert_eq(totals.revisions[i][LEVEL_LOCATION].live,
                         ledger_by_key(test_arena(), then, LEVEL_LOCATION, true).count);
        }
    }
}

Test(totals, chains_of_heirs_end_where_a_walk_does) {
    for (uint64_t turn = 0, seed = 1; turn < 10; turn++) {
        const Ledger *ledger = random_ledger(&seed);
        uint32_t *passing = NEW(test_arena(), uint32_t, ledger_record_count(ledger));
        FOR_RECORDS (record, ledger) {
            const Record *last = record;
            while (last->heir != NONE) {
                last = ledger_record(ledger, last->heir);
                passing[last->index]++;
            }
            cr_assert_eq(ledger_final_heir(ledger, record->index), last->index);
        }
        FOR_RECORDS (record, ledger) {
            cr_assert_eq(life_of(test_arena(), ledger, record->index).inherited.count,
                         passing[record->index]);
        }
    }
}
