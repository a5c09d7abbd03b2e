// Writes small ledgers by hand. Events are JSON fields with ' for ", one event to a line.
#pragma once

#include "ledger/ledger.h"
#include "support/support.h"

#define LEDGER_PATH "keys.jsonl"

// A canvas of 100 x 50 pixels.
#define CANVAS "'canvas':[100,50],'wrap':false,'first':[0,0,100,50]\n"

// A place of ten pixels at (10, 20), with any more facts that follow its size.
#define BORN(level, key, id, facts, more)                                \
    "'new':'" level "','key':'" key "','id':" #id ",'kind':'land'" facts \
    ",'center':[10,20],'size':10" more "\n"
#define GROUP(level, key, id, parent) BORN(level, key, id, ",'parent':'" parent "'", "")
#define LOCATION(key, id, color) \
    BORN("location", key, id, ",'parent':'kent','color':'" color "'", "")
#define SET(level, key, facts) "'set':'" level "','key':'" key "'," facts "\n"
#define RETIRE(level, key, heir) \
    "'retire':'" level "','key':'" key "','reason':'gone','heir':" heir "\n"

// Its events stand on the lines 3 to 9 of a ledger, so a second revision's start on line 11.
#define FIRST_EVENTS                                                                         \
    CANVAS BORN("subcontinent", "europe", 1, "", "") GROUP("region", "britain", 1, "europe") \
        GROUP("area", "england", 1, "britain") GROUP("province", "kent", 1, "england")       \
            LOCATION("dover", 1, "#000001") LOCATION("deal", 2, "#000002")

char *with_double_quotes(const char *text);

// A ledger of one revision: FIRST_EVENTS.
Slice ledger_fixture_first(void);

// A ledger with no revision.
Slice ledger_fixture_empty(void);

// One more revision, which follows every head of `text`.
Slice ledger_fixture_add(Slice text, const char *events);

// The revisions of both, and one that joins them.
Slice ledger_fixture_merge(Slice ours, Slice theirs, const char *events);

// These fail the test if the text is not sound.
History *ledger_fixture_history(Slice text);
Ledger *ledger_fixture_read(Slice text);

// Fails the test unless reading the text gives one diagnostic, of that name and with a hint.
const Diagnostic *ledger_fixture_refusal(Slice text, const char *name);

// Fails the test if the ledger lacks it.
const Record *ledger_fixture_record(const Ledger *ledger, Level level, const char *key);

// `text` with every `old` replaced. Fails the test if there is none.
Slice replaced(Slice text, const char *old, const char *replacement);

bool same_bytes(Slice a, Slice b);
