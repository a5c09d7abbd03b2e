#include "data/amounts.h"

#include "base/sort.h"

int64_t amount_unit(int decimals) {
    int64_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    return unit;
}

bool amount_rescale(int64_t *amount, int from, int to) {
    if (to >= from) {
        return !__builtin_mul_overflow(*amount, amount_unit(to - from), amount);
    }
    int64_t unit = amount_unit(from - to);
    *amount = *amount / unit + *amount % unit * 2 / unit;
    return true;
}

int64_t *amount_divide(Arena *arena, int64_t amount, const int64_t *weights, uint32_t count) {
    uint64_t whole = 0;
    for (uint32_t i = 0; i < count; i++) {
        whole += (uint64_t)weights[i];
    }
    // The product of two weights has to fit. Counts of pixels need no shift.
    int shift = 0;
    while (whole >> shift > UINT32_MAX) {
        shift++;
    }
    whole = 0;
    for (uint32_t i = 0; i < count; i++) {
        whole += (uint64_t)weights[i] >> shift;
    }
    whole = MAX(whole, 1);
    int64_t sign = amount < 0 ? -1 : 1;
    uint64_t size = (uint64_t)(amount * sign);
    uint64_t left = size;
    int64_t *parts = NEW_RAW(arena, int64_t, count);
    uint64_t *shortfalls = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t weight = (uint64_t)weights[i] >> shift;
        uint64_t part = size / whole * weight + size % whole * weight / whole;
        shortfalls[i] = whole - size % whole * weight % whole;
        parts[i] = (int64_t)part * sign;
        left -= part;
    }
    const uint32_t *order = sort_by_key(arena, shortfalls, count);
    for (uint32_t i = 0; i < left; i++) {
        parts[order[i]] += sign;
    }
    return parts;
}
