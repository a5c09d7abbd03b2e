// Finds the borders or the rivers in a part of the map.
#ifndef GODOT_DRAW_LINE_BANDS_H
#define GODOT_DRAW_LINE_BANDS_H

#include "vertices.h"

typedef struct LineBounds {
    float west, north, east, south;
} LineBounds;

// With its bounds at hand, since a search passes over most of a band.
typedef struct BandEntry {
    LineBounds bounds;
    uint32_t line;
} BandEntry;

// The map is cut into bands of rows, and each lists the lines that reach into it.
typedef struct LineBands {
    const MapcPack *pack;
    bool of_rivers;
    LineBounds *bounds; // by line
    int32_t band_count;
    size_t *band_at;
    BandEntry *entries;
} LineBands;

// False if memory ran out. Free it either way.
bool line_bands_make(LineBands *index, const MapcPack *pack, bool of_rivers);
void line_bands_free(LineBands *index);

// Replaces what `points` holds.
void line_bands_points(const LineBands *index, uint32_t line, VertexList *points);

typedef struct LineSearch {
    const LineBands *index;
    LineBounds within;
    int32_t band;
    size_t at;
} LineSearch;

LineSearch line_search_start(const LineBands *index, LineBounds within);

// Gives each line whose bounds meet those of the search, once. False after the last.
bool line_search_next(LineSearch *search, uint32_t *line);

#endif
