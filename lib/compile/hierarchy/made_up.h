// Provinces, and every other parent that the sources leave unnamed.
#pragma once

#include "compile/hierarchy/grouping.h"

// Gives a leader to each child that has none. The ledger's groups keep their members and their
// keys; the rest is clustered. `resize` splits the groups that are too large.
void made_up_group(Arena *arena, Grouping *grouping, bool resize);
