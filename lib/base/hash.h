// XXH3, whose values are frozen. Ledgers depend on them.
#pragma once

#include "base/text.h"

#ifndef __clang_analyzer__ // which misreads the library's own code
#define XXH_INLINE_ALL
#define XXH_FORCE_MEMORY_ACCESS 0 // memcpy: its choice for gcc on Arm breaks the aliasing rules
#endif
#include <xxhash.h>

static inline uint64_t hash_slice(Slice slice, uint64_t seed) {
    return XXH3_64bits_withSeed(slice.bytes, slice.size, seed);
}

// Of memory as it lies, so only for what never leaves the process.
static inline uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return hash_slice((Slice){size ? bytes : "", size}, seed);
}

// The same on machines of either byte order.
static inline uint64_t hash_number(uint64_t number, uint64_t seed) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    number = __builtin_bswap64(number);
#endif
    return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

static inline uint64_t hash_pixel(int32_t x, int32_t y, uint64_t seed) {
    return hash_number((uint64_t)(uint32_t)y << 32 | (uint32_t)x, seed);
}
