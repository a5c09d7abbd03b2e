// hierarchy.json: every place of every level, one to a line.
#pragma once

#include "model/geography.h"

// `geography` may be NULL, and its fields are then left out.
Slice hierarchy_json(Arena *arena, const Atlas *atlas, const Geography *geography);
