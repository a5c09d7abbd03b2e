// XXH3, whose values are frozen.
#pragma once

#ifdef __clang_analyzer__
#include <xxhash.h> // declarations only: the analyzer misreads the library's own code
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif
