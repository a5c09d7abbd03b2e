// Small maps that a test builds in its own process, to hold the pack against what it was made from.
#pragma once

#include "packs.h"
#include "project/build/build.h"

#define RIVERS_FOLDER TESTDATA "/formats/1-rivers"

// A map of land with these further fields, in which ' stands for ". It must have `bounds`.
BuildResult try_land_map(Canvas canvas, const char *fields, Diagnostics *diags);

// The same, which must succeed. `result` may be NULL.
const MapcPack *build_land_map(Canvas canvas, const char *fields, BuildResult *result);

// Writes a file in which ' stands for ".
void write_json(const char *name, const char *text);
