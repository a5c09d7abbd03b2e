// preview.png: the map as a political atlas would print it, for people to look at.
#pragma once

#include "base/file_parts.h"
#include "model/geography.h"
#include "model/surface.h"
#include "os/memo.h"

typedef struct {
    const Atlas *atlas;
    const Surface *surface;     // for rivers, heights and the ranks of towns
    const MapFile *map;         // which may ask for relief and names
    const Geography *geography; // or NULL, to do without straits and names
} PreviewInputs;

// As large as the map, or a whole multiple of that if the map is very small.
FileParts preview_png(Arena *arena, PreviewInputs inputs, int threads, Memo *memo);
