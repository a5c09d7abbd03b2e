// XXH3, whose values are frozen.
#pragma once

#ifndef __clang_analyzer__ // which misreads the library's own code
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>
