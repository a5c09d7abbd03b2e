// Ties the keys that the sources decide to the ledger's records.
#pragma once

#include "compile/pieces/pieces.h"
#include "ledger/survey.h"

// Sets each division's `record`, and reports a key that is retired or belongs to another place.
// With no `pieces`, only what can be told without them.
void claims_make(Arena *arena, const Ledger *ledger, const Pieces *pieces, Divisions *divisions,
                 Diagnostics *diags);

// Deals with the divisions that get no location: warns of them, and keeps their keys for them.
void claims_hold_absent(Arena *arena, const Pieces *pieces, const Divisions *divisions,
                        Survey *survey, Diagnostics *diags);
