// What a source file holds, for writing a map file and a legend to go with it.
#pragma once

#include "source/census.h"
#include "source/map_file.h"

typedef struct {
    int32_t width, height;
    const ColorCount *colors; // the most frequent first, then by their first pixels
    uint32_t color_count;
    uint32_t clear_pixels; // fully transparent, and not counted under any color
} PictureFacts;

bool inspect_picture(Arena *arena, const char *path, PictureFacts *facts, Diagnostics *diags);

// A property that could give names: at least one feature has text in it. Values are compared as
// a layer would read them, so numbers count and blanks do not.
typedef struct {
    const char *name;
    uint32_t features; // that have a value
    uint32_t distinct; // values
} PropertyFacts;

// Features of only points or lines are left out of everything but their own count.
typedef struct {
    uint32_t features;
    uint32_t points_or_lines;
    bool has_bounds;                 // false if no polygon has any width and height
    Bounds bounds;                   // round the coordinates as they are written
    const PropertyFacts *properties; // in the order in which they first appear
    uint32_t property_count;
} GeoJsonFacts;

bool inspect_geojson(Arena *arena, const char *path, GeoJsonFacts *facts, Diagnostics *diags);
