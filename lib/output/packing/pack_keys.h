// The columns of a pack that come from the ledger: every key ever issued, and the revisions.
#pragma once

#include "ledger/ledger.h"
#include "model/atlas.h"
#include "pack/format.h"

// Adds the keys to `text`. The ledger's live records are the places of the atlas.
void pack_keys(Arena *arena, const Atlas *atlas, const Ledger *ledger, Text *text,
               PackColumns *columns);
