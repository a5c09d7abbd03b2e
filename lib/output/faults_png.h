// A picture that shows where a map's sources have colors that no row explains.
#pragma once

#include "model/surface.h"

// The map in pale grey, those pixels in red, and yellow round them so that a single one is seen.
Slice faults_png(Arena *arena, const RunMap *faults, int threads);
