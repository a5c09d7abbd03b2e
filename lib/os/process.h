// Runs another program, and collects what it prints.
#pragma once

#include "base/diag.h"

typedef struct {
    int status;     // 128 and the signal's number if one ended it
    Slice out, err; // each followed by a NUL
} ProcessResult;

// `words` ends with NULL, and its first is looked up on the PATH. No shell sees them, and the
// program's input is empty. False if it could not be run; its own failure is in `status`.
bool process_run(Arena *arena, const char *const *words, ProcessResult *result, Diagnostics *diags);
