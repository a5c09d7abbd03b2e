// Whether to take the paths that are tuned for this processor. Either way the result is the same.
#pragma once

#include <stdbool.h>

// True if the environment has MAPC_PORTABLE set to anything.
bool tuning_is_off(void);

#if defined(__x86_64__) && defined(__GNUC__)
#define TUNING_HAS_AVX2
#define FOR_AVX2 __attribute__((target("avx2")))
#endif

// Whether functions that are marked FOR_AVX2 may be called.
bool tuning_uses_avx2(void);
