// What a build reports when it has nothing to do.
#pragma once

#include "project/build/build.h"

typedef struct {
    BuildResult result; // its counts, goals, revision and lines of edits
    Diagnostics diags;  // warnings, but for their keys and points
    uint64_t spellings; // a hash of the paths that those may name
} IdleBuild;

// One that is compiled, and has yet to meet its gates.
typedef struct {
    const BuildOptions *options;
    const LoadedBuild *loaded;
    const BuildResult *result;
    const Diagnostics *diags;
    uint32_t load_warnings; // how many of those came from reading
} FinishedBuild;

// The build that would follow, once this one is written. False if only running it could tell.
bool idle_build_after(Arena *arena, const FinishedBuild *build, IdleBuild *idle);

// One line of JSON. Empty if a text is not UTF-8, and so would not come back as it is.
Slice idle_build_write(Arena *arena, const IdleBuild *idle);

bool idle_build_read(Arena *arena, Slice text, IdleBuild *idle);
