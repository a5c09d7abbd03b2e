// Looks up the keys in the map file's overrides.
#pragma once

#include "compile/input/input.h"

// Each has an entry for every record.
typedef struct {
    const Record **joined_to; // the live location that a location is part of, or NULL
    const Record **moved_to;  // the province that a location is held in, or NULL
    bool *has_held;           // it lies in the province that it is moved to, or once did
    bool *must_stay;          // it is moved, or others are joined to it
} Overrides;

// An unknown key is an error. An override that an edit has overtaken is a warning.
Overrides overrides_resolve(Arena *arena, const CompileInput *input, Diagnostics *diags);

void override_warn_stale(const Override *override, const char *why, Diagnostics *diags);
