// Files that another program is still saving. A paint program takes seconds over a large picture.
#pragma once

#include "base/diag.h"

typedef struct {
    Strings paths;
    uint64_t stamp; // from before they were read
    double deadline;
} SaveWatch;

// Call it before the files are read.
SaveWatch save_watch_begin(Strings paths);

// Whether to read the files again, and forget what was `found`. That is so if one changed while it
// was read, or if a picture seemed cut short and one changes soon after. It returns once they hold
// still. For files that never do, it adds a failure instead.
bool save_watch_again(SaveWatch *watch, Diagnostics *found);
