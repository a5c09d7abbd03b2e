// Reads hierarchy.json, for an output folder that has no pack.
#pragma once

#include "output/packing/stored.h"
#include "project/files/file_ref.h"

// The file has no pixels and no lengths of borders: `owners` gets its canvas, and `sides` are 0.
// Of the geography, it reads the links, the straits and the ports.
bool hierarchy_read(Arena *arena, const FileRef *file, StoredMap *map, Diagnostics *diags);

// Reports that a file does not fit the rest of such a folder. Returns false.
bool report_mismatch(Diagnostics *diags, const char *file, const char *fault);
