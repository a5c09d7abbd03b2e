// Lets a build that has nothing to do know it, by the contents of its files.
//
// Each build that writes leaves what the next would report, under a hash of the program, the
// sources, the ledger and the outputs. Whatever is in doubt is left to a whole build.
#pragma once

#include "project/build/build.h"

typedef struct BuildCache BuildCache;

// Hashes the sources. It leaves a cache that does nothing if the build can have none.
BuildCache *cache_open(Arena *arena, const BuildOptions *options);

// True if it has done all that the build would.
bool cache_answer(const BuildCache *cache, BuildResult *result, Diagnostics *diags);

// A whole build calls these three in turn, the last once it is committed. `diags` has only its own.
void cache_note_loaded(BuildCache *cache, const LoadedBuild *loaded, Diagnostics *diags);
void cache_note_compiled(BuildCache *cache, const LoadedBuild *loaded, const BuildResult *result,
                         Diagnostics *diags);
void cache_write(const BuildCache *cache, const BuildResult *result);
