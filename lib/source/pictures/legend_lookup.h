// Looks up the colors of a picture in a legend.
#pragma once

#include "model/snap.h"
#include "source/layers/layer_paint.h"
#include "source/pictures/color_counts.h"
#include "source/pictures/sampling.h"
#include "source/tables/legend.h"

typedef struct {
    Arena *arena, *scratch;
    const Layer *layer;
    const Legend *legend;
    const PlacedPicture *placed;
    bool wrap;
    bool bottom;          // transparent pixels have nothing to show through to
    const Sampling *crop; // or NULL. What it leaves out is read as transparent
    // The results:
    RunMap rows; // a full map of the legend's rows, of strays, and of NONE where it is transparent
    ColorCounts strays; // their colors, as 0xrrggbb
    bool *is_outside;   // for each row of the legend, whether the crop leaves out a pixel of it
    int64_t pixels;     // within the crop
} LegendLookup;

// Fills in the results, after snapping if the layer asks for it. False if they are of no use.
bool legend_lookup_read(LegendLookup *lookup, Diagnostics *diags);

// Reports the strays with their places, the largest first, as errors or as warnings.
void legend_lookup_report_strays(const LegendLookup *lookup, Severity severity, Diagnostics *diags);

// A map like Surface's `faults`. It has no runs if there are no strays.
RunMap legend_lookup_faults(const LegendLookup *lookup);
