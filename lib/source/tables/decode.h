// Text files in whatever encoding they were saved.
#pragma once

#include "base/diag.h"

// Reads UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252, as UTF-8 that
// holds no NUL, and is followed by one.
bool decode_file(Arena *arena, const char *path, Where wanted_by, Slice *text, Diagnostics *diags);
