// What a source file holds, for writing a map file and a legend to go with it.
#pragma once

#include "source/pictures/color_counts.h"
#include "source/settings/map_file.h"

// How a color lies in the picture.
typedef struct {
    uint64_t perimeter; // the pixel sides that it shares with other colors
    uint32_t edge;      // its pixel sides on the picture's edge
    uint32_t largest;   // the pixels of its largest side-joined patch
    uint32_t islands;   // its patches that do not reach the picture's edge
    uint32_t between;   // its pixels that are a shade between those on two opposite sides
    bool meets_clear;
} ColorShape;

// Two colors that share a pixel side, or that only a narrow blend of the two parts. As indexes.
typedef struct {
    uint32_t one, other;
} ColorContact;

typedef struct {
    int32_t width, height;
    const ColorCount *colors; // the most frequent first, then by their first pixels
    const ColorShape *shapes; // of each color
    uint32_t color_count;
    VEC(ColorContact) contacts; // each pair once
    uint32_t clear_pixels;      // fully transparent, and not counted under any color
    uint32_t seam_rows;         // that end in the color that they start with
    uint32_t seam_changes;      // how often that color changes, going down
} PictureFacts;

// Above this many colors, a picture gets no `shapes` or `contacts`.
enum { MOST_SHAPED_COLORS = 1 << 17 };

bool inspect_picture(Arena *arena, const char *path, PictureFacts *facts, Diagnostics *diags);

enum { GREY_LEVELS = 256 };

typedef struct {
    int32_t width, height;
    bool is_deep;                 // it has 16 bits, of which the high byte is counted
    bool is_grey;                 // nearly all over
    uint32_t counts[GREY_LEVELS]; // of the pixels with each green value
} GreyFacts;

// Counts only what lies in `window`, where the picture is taken to show the world.
bool inspect_greys(Arena *arena, const char *path, Bounds window, GreyFacts *facts,
                   Diagnostics *diags);

// Values are compared as a layer would read them, so numbers count and blanks do not.
typedef struct {
    const char *name;
    uint32_t features;       // that have a value
    uint32_t distinct;       // values
    const char **values;     // the distinct ones
    const uint32_t *of_each; // for each feature, its index in `values`, or NONE
    bool is_numeric;         // it holds only numbers
} PropertyFacts;

typedef enum { GEOMETRY_POLYGONS, GEOMETRY_LINES, GEOMETRY_POINTS, GEOMETRY_COUNT } GeometryType;

typedef struct {
    Bounds extent;
    double area; // in the file's own units
} FeatureSize;

// All but `points_or_lines` is of the features of one geometry: polygons if there are any, or else
// the commoner of the others.
typedef struct {
    GeometryType geometry;
    uint32_t features;
    const FeatureSize *sizes; // of each
    uint32_t points_or_lines;
    bool has_bounds;      // false if no polygon has any width and height
    Bounds bounds;        // round the coordinates as they are written
    Bounds turned_bounds; // the same, with rings that reach west of 0 moved 360 east
    // Those that could give names: at least one feature has text in them, and none has a list, an
    // object or a truth value. In the order in which they first appear.
    const PropertyFacts *properties;
    uint32_t property_count;
    VEC(PropertyFacts) scalars;      // those of only numbers or truth values
    bool has_key_field[LEVEL_COUNT]; // a property, of any type, that a layer would take keys from
} GeoJsonFacts;

// Of several files as one.
bool inspect_geojson(Arena *arena, Strings paths, GeoJsonFacts *facts, Diagnostics *diags);
