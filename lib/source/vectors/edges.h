// Where the edges between positions run on the map.
//
// By RFC 7946 an edge is straight in longitude and latitude, so a projection bends a slanted one.
// It is cut at latitudes that depend on the map alone, and reckoned from its southern end: shapes
// that share it agree, whichever way they wind.
#pragma once

#include "source/vectors/projection.h"

// Lets the viewport bend edges, if the map's projection and its rules call for that.
void edges_prepare(Arena *arena, const MapFile *map, Viewport *viewport);

// The ring with the positions at which its edges are cut.
Ring edges_cut(Arena *arena, const Viewport *viewport, Ring ring);

typedef void SegmentVisit(void *context, Position from, Position to);

// Calls `visit` with each straight segment of a line, in pixels, wherever that may come within
// `margin` pixels of the map.
void edges_walk(const Viewport *viewport, Ring line, bool closed, double margin,
                SegmentVisit *visit, void *context);

// Finds the part of a segment, from 0 to 1, that lies within `margin` pixels of the canvas. False
// if there is none.
bool edges_clip(Canvas canvas, double margin, Position from, Position to, double *first,
                double *last);
