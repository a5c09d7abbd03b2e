// The files of a build, as bytes. The preview and the pack have folders of their own.
#pragma once

#include "model/geography.h"
#include "model/surface.h"

Slice locations_png(Arena *arena, const Atlas *atlas, int threads);

// `geography` may be NULL, and its fields are then left out.
Slice hierarchy_json(Arena *arena, const Atlas *atlas, const Geography *geography);

// The map in pale grey, those pixels in red, and yellow round them so that a single one is seen.
Slice faults_png(Arena *arena, const RunMap *faults, int threads);
