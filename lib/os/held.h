// Files that another program holds open, as Excel, a paint program or a virus scanner does on
// Windows, or on a Windows drive that another system has mounted.
#pragma once

#include "base/diag.h"

// Start one as `(HeldFile){0}`.
typedef struct {
    int tries;
} HeldFile;

// After a failure, with errno set. If that comes of another program's hold, it pauses and says
// to try again, for three seconds in all. Otherwise errno stays as it was.
bool held_try_again(HeldFile *held);

// Reports that `path` is still held. `action` is a verb.
void held_report(Diagnostics *diags, Where where, const char *action, const char *path);
