// Lets a nameless line become part of what it joins.
#pragma once

#include "model/surface.h"

// Whether the row is such a line. An impassable one goes with the land around it in any case.
bool row_is_channel(const SourceRow *row);

// Gives each pixel of those lines to the row of its own kind that is nearest along the line. What
// touches none stays as it is.
void channels_join(Arena *arena, Arena *scratch, Surface *surface);
