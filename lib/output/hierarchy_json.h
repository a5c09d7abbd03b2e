// hierarchy.json: every place of every level, one to a line.
#pragma once

#include "model/atlas.h"

Slice hierarchy_json(Arena *arena, const Atlas *atlas);
