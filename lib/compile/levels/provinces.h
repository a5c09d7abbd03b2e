// The provinces that a table of hand-painted locations names.
#pragma once

#include "compile/levels/tier.h"

// Matches those that have no key by hand: to the record with their slug, else by center. So a
// renamed province keeps its key. For the tier of provinces, once the named ones have leaders.
void provinces_match(Tier *tier);
