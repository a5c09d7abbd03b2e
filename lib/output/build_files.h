// The files of a build, as bytes. The preview and the pack have folders of their own.
#pragma once

#include "base/file_parts.h"
#include "model/geography.h"
#include "model/surface.h"
#include "os/memo.h"

// `memo` keeps its bands from one draft to the next, or is NULL.
FileParts locations_png(Arena *arena, const Atlas *atlas, int threads, Memo *memo);

// `geography` may be NULL, and its fields are then left out.
FileParts hierarchy_json(Arena *arena, const Atlas *atlas, const Geography *geography, int threads);

// The map in pale grey, those pixels in red, and yellow round them so that a single one is seen.
Slice faults_png(Arena *arena, const RunMap *faults, int threads);
