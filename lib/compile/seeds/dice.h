// The die that each pixel throws: the upper half of hash_pixel(), for whole rows at a time.
#pragma once

#include "base/geometry.h"

// A die has 2^32 faces.
#define FACES ((uint64_t)1 << 32)

typedef struct {
    int32_t west;
    uint64_t *columns; // what each adds to a throw
    uint64_t salt;
} PixelDice;

// For the pixels in the columns of `box`.
PixelDice dice_create(Arena *arena, Box box, uint64_t salt);

// Moves `pixel` east, to the first before the column `end` whose face is below `limit`, and returns
// that face. FACES if there is none.
uint64_t dice_next_below(const PixelDice *dice, Point *pixel, int32_t end, uint64_t limit);
