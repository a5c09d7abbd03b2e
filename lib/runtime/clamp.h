#pragma once

#include <stdint.h>

static inline int64_t clamp(int64_t number, int64_t least, int64_t most) {
    return number < least ? least : number > most ? most : number;
}
