// Reads all the sources of a map, and paints them into one surface.
#pragma once

#include "model/surface.h"
#include "os/memo.h"
#include "source/settings/map_file.h"

typedef struct {
    int threads;
    // To keep each source from round to round: a memo that holds the map file too, and its key.
    Memo *memo;
    uint64_t memo_key;
    bool keeps_faults;     // to have the surface's `faults` filled in
    bool has_spare_thread; // nothing else keeps one busy meanwhile
} SurfaceOptions;

// Reports every fault that it can find, and returns false if there was one. Even then `rows` holds
// the rows that could be read, so that their names can be checked in the same run.
bool surface_load(Arena *arena, const MapFile *map, SurfaceOptions options, Surface *surface,
                  Diagnostics *diags);
