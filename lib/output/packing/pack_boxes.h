// The smallest box round each place, which may cross the seam.
#pragma once

#include "base/grid.h"
#include "model/atlas.h"

// One box for each place, level after level. Where a box crosses the seam, x1 passes the width.
Box *pack_boxes(Arena *arena, const Atlas *atlas);
