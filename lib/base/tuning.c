#include "base/tuning.h"

#include <stdlib.h>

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
