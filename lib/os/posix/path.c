#include "os/native.h"

#include <limits.h>
#include <stdlib.h>

size_t path_root_size(const char *path) {
    return path[0] == '/';
}

bool native_ignores_case(void) {
#ifdef __APPLE__
    return true;
#else
    return false;
#endif
}

const char *path_from_argument(Arena *arena, const char *word) {
    (void)arena;
    return word;
}

const char *path_real(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? slice_copy(arena, slice_of(resolved)) : NULL;
}
