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

// For a program's start. A fresh page costs far more than a used one, so this asks the allocator to
// keep what is freed, and to share it between threads.
void tuning_keep_freed_memory(void);
