// The kinds, names and keys that a layer takes from the properties of its features.
#pragma once

#include "model/surface.h"
#include "source/vectors/properties.h"
#include "source/vectors/value_tally.h"

typedef struct {
    Arena *arena; // for the names
    const Layer *layer;
    Properties properties; // for feature_set_read() to begin
    ValueTally kinds;
    uint32_t unlisted; // features whose value has no kind
    Where first_unlisted;
} FeatureNames;

FeatureNames feature_names_begin(Arena *arena, Arena *scratch, const Layer *layer);

SourceRow feature_names_row(FeatureNames *names, const Feature *feature);

// Reports what was wrong with the rows. `complete` says that the files had features and all were
// read, so a property that none had is a mistake.
void feature_names_report(const FeatureNames *names, bool complete, Diagnostics *diags);
