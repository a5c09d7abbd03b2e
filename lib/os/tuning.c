#include "os/tuning.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

bool tuning_is_off(void) {
    const char *portable = getenv("MAPC_PORTABLE");
    return portable && *portable;
}

bool tuning_uses_avx2(void) {
#ifdef TUNING_HAS_AVX2
    return __builtin_cpu_supports("avx2") && !tuning_is_off();
#else
    return false;
#endif
}

void tuning_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_ARENA_MAX, 1);
#endif
}
