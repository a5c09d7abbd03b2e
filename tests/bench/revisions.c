// bench_revisions LEDGER COUNT: adds that many small revisions to a ledger, far sooner than as many
// builds could. Each retires the locations that the one before it issued, issues some more, and
// measures a few old ones, so that the map's sources still pass --locked afterwards.
#include "base/hash.h"
#include "ledger/issue.h"
#include "os/file.h"
#include "os/transaction.h"

#include <stdio.h>
#include <stdlib.h>

// About as much as a random edit adds in edits.py.
enum { BORN = 4, MEASURED = 8 };

static const Record *some_location(const Ledger *ledger, uint64_t dice) {
    for (;; dice++) {
        const Record *record =
            ledger_record(ledger, (uint32_t)(hash_number(dice, 0) % ledger_record_count(ledger)));
        if (record->level == LEVEL_LOCATION && record_is_live(record)) {
            return record;
        }
    }
}

static Slice events_of(Arena *arena, Issuer *issuer, Event born[BORN], uint64_t turn, bool last) {
    Text events = {.arena = arena};
    for (uint64_t i = 0; i < BORN + MEASURED; i++) {
        const Record *model = some_location(issuer->ledger, turn << 32 | i << 16);
        Event event = {EVENT_SET, LEVEL_LOCATION, model->key, FACTS_MEASURED,
                       .facts = model->facts};
        if (i < BORN && born[i].key) {
            Facts fate = {.reason = "merged", .heir = born[i].facts.origin};
            event_write(&events, &(Event){EVENT_RETIRE, LEVEL_LOCATION, born[i].key,
                                          FACTS_OF_RETIREMENT, .facts = fate});
        }
        if (i < BORN && !last) {
            event.type = EVENT_NEW;
            event.key =
                issue_key(issuer, LEVEL_LOCATION, model->key, event.facts.kind, event.facts.center);
            event.facts.id = issue_id(issuer, LEVEL_LOCATION);
            event.facts.color = issue_color(issuer, event.facts.kind, event.facts.center);
            event.facts.origin = model->key;
            event.stated = facts_at_birth(&event.facts);
            born[i] = event;
        }
        event_write(&events, &event);
    }
    return text_slice(&events);
}

static bool lengthen(Arena *arena, const char *path, uint64_t count, Diagnostics *diags) {
    Slice text;
    const Ledger *ledger = file_read(arena, path, (Where){0}, &text, diags)
                               ? ledger_read(arena, path, text, diags)
                               : NULL;
    if (!ledger) {
        return false;
    }
    Issuer issuer = issuer_create(arena, ledger);
    Event born[BORN] = {0};
    Arena *turns[] = {arena_child(arena), arena_child(arena)};
    for (uint64_t turn = 0; turn < count; turn++) {
        Arena *scratch = turns[turn % 2];
        arena_reset(scratch);
        History history;
        if (!history_read(scratch, path, text, &history, diags)) {
            return false;
        }
        text = history_append(scratch, &history, history.heads.items, 1,
                              events_of(scratch, &issuer, born, turn, turn + 1 == count));
    }
    Transaction *transaction = transaction_begin(arena, NULL, diags);
    return transaction_stage(transaction, path, &text, 1) && transaction_commit(transaction);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: bench_revisions LEDGER COUNT\n", stderr);
        return 2;
    }
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    bool done = arena && lengthen(arena, argv[1], strtoull(argv[2], NULL, 10), &diags);
    for (uint32_t i = 0; i < diags.list.count; i++) {
        fprintf(stderr, "%s\n", diags.list.items[i].message);
    }
    arena_destroy(arena);
    return done ? 0 : 1;
}
