// Reads a folder that has no pack from its hierarchy.json and locations.png.
#pragma once

#include "project/view/snapshot.h"

// `folder` is on disk.
bool draft_read(Arena *arena, const FileRef *folder, Snapshot *snapshot, Diagnostics *diags);
