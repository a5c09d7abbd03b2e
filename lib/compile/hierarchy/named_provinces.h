// The provinces that a table of hand-painted locations names.
#pragma once

#include "compile/hierarchy/grouping.h"

// Matches those that have no key by hand: to the record with their slug, else by center. So a
// renamed province keeps its key. They have their leaders already.
void named_provinces_match(Grouping *grouping);
