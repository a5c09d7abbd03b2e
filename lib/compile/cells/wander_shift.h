// The inner loop of wandering: which cell a pixel takes, once the noise has shifted it.
#pragma once

#include "base/grid.h"
#include "base/runmap.h"
#include "compile/cells/noise.h"

enum { LANES = 8 };

// The straight cells of a box as pixels, for the rows that are within the noise's reach.
typedef struct {
    Box box;
    bool wraps; // the box goes round the world
    uint32_t *cells, row_mask;
    size_t stride; // at least LANES more than the box is wide
} CellWindow;

static inline uint32_t *window_row(const CellWindow *window, int32_t y) {
    return window->cells + ((uint32_t)y & window->row_mask) * window->stride;
}

// Pixels of one row that have the same site before they are shifted.
typedef struct {
    int32_t x0, x1, y; // the columns count from the box's west side
    Point offset;      // of the first one from the site
} SiteSpan;

// Sets `row[x]` for the span's columns, and may spill over up to LANES more.
typedef void Shifter(const Noise *noise, const CellWindow *window, SiteSpan span, uint32_t *row);

// The fastest that this processor has. All give the same.
Shifter *shifter_for(const Noise *noise, const CellWindow *window);
