// Matches named seas and lakes to records. Their names may repeat, so a slug cannot decide.
#pragma once

#include "compile/hierarchy/grouping.h"

// On the level of areas, once the named ones have their leaders.
void named_waters_match(Arena *arena, Grouping *grouping);
