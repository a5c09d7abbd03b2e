// The names and keys that a layer takes from the properties of its features.
#pragma once

#include "base/table.h"
#include "source/geojson.h"
#include "source/surface.h"

typedef struct {
    Arena *arena; // for the names
    const Layer *layer;
    Diagnostics faults;
    VEC(const char *) seen; // the name of every property so far
    Table seen_index;
} FeatureNames;

FeatureNames feature_names_begin(Arena *arena, Arena *scratch, const Layer *layer);

SourceRow feature_names_row(FeatureNames *names, const Feature *feature);

// Reports what was wrong with the rows. `complete` says that the file had features and all were
// read, so a property that none had is a mistake.
void feature_names_report(const FeatureNames *names, bool complete, Diagnostics *diags);
