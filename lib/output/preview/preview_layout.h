// Which names the preview shows, where, and how large.
#pragma once

#include "output/preview/preview_png.h"
#include "output/preview/preview_text.h"

enum { MOST_NAME_LINES = 2 };

typedef struct {
    Slice text;
    Point origin; // of its baseline, from the corner of the name's box
} NameLine;

typedef struct {
    Level level;
    uint32_t place;
    Box box; // holds all its ink and halo. It may reach over the seam, and meets no other
    Lettering lettering;
    NameLine lines[MOST_NAME_LINES]; // the second may be empty
} PlacedName;

typedef VEC(PlacedName) PlacedNames;

// On a picture that is `scale` times as large as the map. The inputs must have a geography.
PlacedNames preview_layout(Arena *arena, PreviewInputs inputs, int32_t scale);
