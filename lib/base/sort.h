// Orders and sets of indexes.
#pragma once

#include "base/arena.h"

// The indexes 0 to count - 1, by rising `keys`. Equal keys keep their order.
uint32_t *sort_by_key(Arena *arena, const uint64_t *keys, uint32_t count);

// A copy of `count` items of `size` bytes, in that order.
void *sort_items(Arena *arena, const void *items, size_t size, const uint64_t *keys,
                 uint32_t count);

// The indexes 0 to count - 1, by the bytes of `strings`. Equal strings keep their order.
uint32_t *sort_by_string(Arena *arena, const char *const *strings, uint32_t count);

// Items filed by bucket: bucket b holds items[first[b]] to items[first[b + 1] - 1], rising.
typedef struct {
    uint32_t *first;
    uint32_t *items;
} Buckets;

// Files each index i under `bucket_of[i]`, unless that is NONE.
Buckets sort_into_buckets(Arena *arena, const uint32_t *bucket_of, uint32_t count,
                          uint32_t bucket_count);

static inline uint32_t bucket_size(Buckets buckets, uint32_t bucket) {
    return buckets.first[bucket + 1] - buckets.first[bucket];
}

// Disjoint sets, each of one index at first. A set is known by its smallest member.
uint32_t *sets_create(Arena *arena, uint32_t count);

static inline uint32_t sets_find(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) {
        member = sets[member] = sets[sets[member]];
    }
    return member;
}

static inline void sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = sets_find(sets, a);
    b = sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}
