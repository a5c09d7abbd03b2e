// Where ships put in.
#pragma once

#include "geography/shores.h"
#include "model/geography.h"

// A port for each location. It lies on the largest body of sea that the location touches, in the
// sea location with the longest share of its coast, as near to its center as can be.
Port *ports_place(Arena *arena, const Shores *shores);
