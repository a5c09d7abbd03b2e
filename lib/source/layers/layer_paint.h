// What one layer adds to the surface.
#pragma once

#include "model/surface.h"

typedef VEC(SourceRow) SourceRows;

typedef struct {
    // A full map of paint_value() for the layer's own rows, with NONE where it paints nothing.
    // Of no use after an error.
    RunMap paint;
    SourceRows rows;
    RunMap faults; // as in Surface
} LayerPaint;
