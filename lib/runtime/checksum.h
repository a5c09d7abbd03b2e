// XXH3, whose values are frozen.
#pragma once

#ifndef __clang_analyzer__ // which misreads the library's own code
#define XXH_INLINE_ALL
#define XXH_FORCE_MEMORY_ACCESS 0 // memcpy: its choice for gcc on Arm breaks the aliasing rules
#endif
#include <xxhash.h>
