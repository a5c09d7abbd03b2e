// Gives imported rows the keys and ids that they lack, and parents that the compiler will take.
#pragma once

#include "games/common/game_table.h"
#include "ledger/ledger.h"

// Drops the rows that say again what an earlier one said, as where two files were pasted together.
void drop_repeated_rows(GameTable *table, Diagnostics *diags);

// Nothing that it makes up is in `retired`. A province of several kinds is parted, and so is an
// area of ground and water.
void assign_keys(GameTable *table, const Ledger *retired, Diagnostics *diags);
