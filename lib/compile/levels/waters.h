// Matches named seas and lakes to records. Their names may repeat, so a slug cannot decide.
#pragma once

#include "compile/levels/tier.h"

// For the tier of areas, once the named ones have their leaders.
void waters_match(Arena *arena, Tier *tier);
