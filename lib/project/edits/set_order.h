// When a `set` line acts, among the splits and joins that carry values. That goes only by the words
// of the lines and by the ledger, so that it is the same once the lines around it are recorded.
#pragma once

#include "data/data_table.h"
#include "project/edits/edits_file.h"

typedef struct SetOrder SetOrder;

// The ledger has every line but those of `set`. One that is pending is in its last revision.
const SetOrder *set_order_read(Arena *arena, EditLines lines, const Ledger *ledger);

// Whether any line but those of `set` follows the line of that index.
bool set_order_has_later(const SetOrder *order, uint32_t line);

// Whether the key can have been in use at that line.
bool set_order_allows(const SetOrder *order, uint32_t line, const Record *record);

// Why a value is not carried as the order of the lines has it.
typedef enum {
    SET_IN_ORDER,
    SET_BETWEEN_CHANGES,    // to its place in one revision, which the ledger does not tell apart
    SET_BESIDE_SIDE_EFFECT, // a pending line that does not name its place makes or covers another
} SetOrderFault;

// Fills in the setting's `record`, `step` and `moment`.
SetOrderFault set_order_place(const SetOrder *order, uint32_t line, const Record *record,
                              bool is_shared, Setting *setting);
