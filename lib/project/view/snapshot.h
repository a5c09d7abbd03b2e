// One build as the viewer shows it, read from its pack or, for a draft, from its other outputs.
#pragma once

#include "base/runmap.h"
#include "mapc/pack.h"
#include "model/levels.h"
#include "project/files/file_ref.h"

typedef struct {
    const char *key, *name;
    uint32_t id, color;
    Kind kind;
    uint32_t parent; // in the level above, or NONE
    Point center;
} SnapshotPlace;

typedef struct {
    const char *name;     // as the user gave it
    const MapcPack *pack; // NULL for a draft
    VEC(SnapshotPlace) places[LEVEL_COUNT];
    RunMap owners; // a full map of indexes of locations
} Snapshot;

// `build` is an output folder or a pack.
bool snapshot_read(Arena *arena, const FileRef *build, Snapshot *snapshot, Diagnostics *diags);
