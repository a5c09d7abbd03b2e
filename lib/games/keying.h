// Gives imported rows the keys and ids that they lack, and parents that the compiler will take.
#pragma once

#include "games/listing.h"
#include "ledger/ledger.h"

// Drops the rows that say again what an earlier one said, as where two files were pasted together.
void keying_drop_copies(Listing *listing, Diagnostics *diags);

// Nothing that it makes up is in `retired`. A province of several kinds is parted, and so is an
// area of ground and water.
void keying_complete(Listing *listing, const Ledger *retired, Diagnostics *diags);
