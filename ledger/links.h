// Which of the links that were set by hand still hold, and between whom.
#pragma once

#include "ledger/ledger.h"

// The latest of each pair, from the latest back, and none that is `auto`. Each end is the last of
// its heirs in `ledger`, which may itself be retired, and the lesser key comes first. One whose
// ends became one place is left out.
HandLinks links_in_force(Arena *arena, const Ledger *ledger, HandLinks recorded);
