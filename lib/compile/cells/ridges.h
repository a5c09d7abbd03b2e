// Traces the crests of an elevation picture.
#pragma once

#include "model/surface.h"

// Lines that are joined by sides or corners, with gaps between them. A value, from 1 to 255, says
// how steeply the ground falls on both sides.
RunMap ridges_find(Arena *arena, const Density *elevation, Canvas canvas, int threads);
