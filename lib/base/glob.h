// Wildcards for paths and words.
#pragma once

#include "base/text.h"

// No path is longer, and a longer text matches nothing.
enum { LONGEST_GLOBBED = 4096 };

// Whether `glob` matches all of `text`. ? is any one character and * any number, but never a
// slash; ** crosses slashes, and **/ may be nothing. {a,b} is either, and does not nest.
bool glob_match(const char *glob, Slice text);
