// What a table's keys tell is due: who is to take from whom, and who is to give all away.
#pragma once

#include "ledger/ledger.h"

// By record.
typedef struct {
    // It has no row, and takes from its donors as of its birth: it is missing, or a missing key has
    // ground that came by way of it. Any other key that is gone without a row may have been carried
    // already, so it moves nothing.
    bool *takes;
    bool *holds; // it has a row at some time: it takes, is given something, or has one now
} Due;

// `has_row` is by record, and `given` are those for which a value is set. Without `divides`, a row
// has only values to copy.
Due due_find(Arena *arena, const Ledger *ledger, const bool *has_row, Indexes given, bool divides);

const Record *record_origin(const Ledger *ledger, const Record *record);

// Whether its row goes on whole under its heir's key.
bool due_passes_whole(const Ledger *ledger, const Record *record);

// Whether it is such a heir of its origin, perhaps by way of other keys of the same revision.
bool due_takes_whole(const Ledger *ledger, const Record *record);

// Who is given a retired record's row, by what weights. None if the row stays.
Shares due_recipients(Arena *arena, const Ledger *ledger, const Record *record, bool divides);

// The one of them that may take the values to copy, or NULL.
const char *due_main_recipient(const Ledger *ledger, const Record *record);

bool shares_name(Shares shares, const char *key);
