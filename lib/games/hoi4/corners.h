// HOI4 refuses a 2 x 2 block of four different provinces, and logs a pixel that shares no side with
// its own province. Its map always wraps, so both count across the seam.
#pragma once

#include "model/geography.h"

typedef VEC(Point) PixelList;

// By the top left pixels of their blocks. These two take a full map of any values.
PixelList corners_find(Arena *arena, RunMap map);
PixelList lone_pixels_find(Arena *arena, RunMap map);

typedef struct {
    const Atlas *atlas;
    Straits straits;
    RunMap spared; // a picture whose corners and lone pixels are to stay. It may have no runs
    const bool *is_edited; // by location, or NULL. These are changed before the others
    bool drops_islets;     // a lone pixel may go to another kind, if no neighbor has its own
} MendInputs;

typedef struct {
    RunMap owners;                 // which wraps
    uint32_t corners, lone_pixels; // that were mended
    uint32_t changed_pixels;
} MendedMap;

// Gives each lone pixel, and one pixel of each block, to a neighbor. No location loses its last
// pixel. Where there is a choice, none gets its first coast, no strait's ends meet, none is cut in
// two or loses its center, and no pixel changes kind.
MendedMap corners_mend(Arena *arena, MendInputs inputs);
