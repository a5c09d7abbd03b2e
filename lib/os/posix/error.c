#include "os/system.h"

const char *error_text(Arena *arena, int error) {
    (void)arena;
    return strerror(error);
}
