// GeoJSON files of boxes, for `mapc init` to look at.
#pragma once

#include "support/support.h"

typedef struct {
    const char *properties; // with ' for "
    double west, south, east, north;
} Plot;

// A plot of no width is a line from south to north, and one of no height either is a point.
void write_plots(const char *name, const Plot *plots, size_t count);

// Of the locations that were built in a project's folder.
int64_t pixels_of_kind(const char *folder, const char *kind);
