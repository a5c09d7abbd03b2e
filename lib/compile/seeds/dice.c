// This is XXH3 for eight bytes. Its first step only turns and flips bits, so that can be taken once
// for each column and once for each row, which halves the work for a pixel.
#include "compile/seeds/dice.h"

#define SECRET UINT64_C(0xc73ab174c5ecd5a2)
#define PRIME UINT64_C(0x9fb21c651e98df25)

static uint64_t stir(uint64_t bits) {
    return bits ^ (bits << 49 | bits >> 15) ^ (bits << 24 | bits >> 40);
}

PixelDice dice_create(Arena *arena, Box box, uint64_t salt) {
    PixelDice dice = {box.x0, NEW_RAW(arena, uint64_t, (size_t)(box.x1 - box.x0)),
                      SECRET - (salt ^ (uint64_t)__builtin_bswap32((uint32_t)salt) << 32)};
    for (int32_t x = box.x0; x < box.x1; x++) {
        dice.columns[x - box.x0] = stir((uint64_t)x << 32);
    }
    return dice;
}

uint64_t dice_next_below(const PixelDice *dice, Point *pixel, int32_t end, uint64_t limit) {
    uint64_t row = stir((uint64_t)pixel->y ^ dice->salt);
    // The last step leaves the upper 28 bits as they are, so those rule out most pixels.
    uint64_t most = MIN(limit, FACES - 1) << 32 | UINT64_MAX >> 28;
    const uint64_t *last = dice->columns + (end - dice->west);
    for (const uint64_t *column = dice->columns + (pixel->x - dice->west); column < last;
         column++) {
        uint64_t hash = (*column ^ row) * PRIME;
        hash = (hash ^ ((hash >> 35) + sizeof hash)) * PRIME;
        if (hash <= most && (hash ^ hash >> 28) >> 32 < limit) {
            pixel->x = dice->west + (int32_t)(column - dice->columns);
            return (hash ^ hash >> 28) >> 32;
        }
    }
    return FACES;
}
