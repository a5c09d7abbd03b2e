// Provinces, and every other parent that the sources leave unnamed.
#pragma once

#include "compile/levels/tier.h"

// Gives a leader to each child that has none. The ledger's groups keep their members and their
// keys; the rest is clustered. `resize` splits the groups that are too large.
void made_up_group(Arena *arena, Tier *tier, bool resize);
