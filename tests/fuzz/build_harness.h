#pragma once

#include "harness.h"
#include "project/build/build.h"

// Those of fuzz_build(), which no gate stops.
BuildOptions fuzz_build_options(void);

// Builds the map that the map file describes, if that is small and lies in the current folder.
// `ledger` is the text to start from, or empty. Requires that the pack opens. False if the build
// was refused or left out.
bool fuzz_build(Arena *arena, Slice map, Slice ledger);

// Requires that building the same map again would not change the ledger.
void fuzz_require_settled(Arena *arena);

// Requires that a project which mapc wrote can be built, and retires no key.
void fuzz_require_builds(Arena *arena, const char *map);

// Puts the input into the source file "input" and builds one of `maps`, each of which names it.
void fuzz_source(Arena *arena, Slice input, const char *const *maps, uint32_t count);
