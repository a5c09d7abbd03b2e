#include "base/sort.h"

#include <string.h>

enum { SHORT_RUN = 8 };

typedef bool Before(const void *keys, uint32_t a, uint32_t b);

static inline void merge(const uint32_t *from, uint32_t *to, size_t start, size_t middle,
                         size_t end, const void *keys, Before *before) {
    size_t left = start;
    size_t right = middle;
    for (size_t at = start; at < end; at++) {
        bool take_right = left == middle || (right < end && before(keys, from[right], from[left]));
        to[at] = take_right ? from[right++] : from[left++];
    }
}

static inline uint32_t *merge_sort(Arena *arena, const void *keys, uint32_t count, Before *before) {
    uint32_t *order = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at % SHORT_RUN && before(keys, i, order[at - 1]); at--) {
            order[at] = order[at - 1];
        }
        order[at] = i;
    }
    uint32_t *other = NEW_RAW(arena, uint32_t, count);
    for (size_t run = SHORT_RUN; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = start + run < count ? start + run : count;
            size_t end = middle + run < count ? middle + run : count;
            merge(order, other, start, middle, end, keys, before);
        }
        uint32_t *merged = other;
        other = order;
        order = merged;
    }
    return order;
}

static bool key_before(const void *keys, uint32_t a, uint32_t b) {
    const uint64_t *numbers = keys;
    return numbers[a] < numbers[b];
}

static bool string_before(const void *keys, uint32_t a, uint32_t b) {
    const char *const *strings = keys;
    return strcmp(strings[a], strings[b]) < 0;
}

uint32_t *sort_by_key(Arena *arena, const uint64_t *keys, uint32_t count) {
    return merge_sort(arena, keys, count, key_before);
}

void *sort_items(Arena *arena, const void *items, size_t size, const uint64_t *keys,
                 uint32_t count) {
    const uint32_t *order = sort_by_key(arena, keys, count);
    char *sorted = arena_alloc_raw(arena, count, size);
    for (size_t i = 0; i < count; i++) {
        memcpy(sorted + i * size, (const char *)items + order[i] * size, size);
    }
    return sorted;
}

uint32_t *sort_by_string(Arena *arena, const char *const *strings, uint32_t count) {
    return merge_sort(arena, strings, count, string_before);
}

Buckets sort_into_buckets(Arena *arena, const uint32_t *bucket_of, uint32_t count,
                          uint32_t bucket_count) {
    // Counting two places along leaves each bucket's start in place once it has been filled.
    uint32_t *first = NEW(arena, uint32_t, (size_t)bucket_count + 2);
    for (uint32_t i = 0; i < count; i++) {
        if (bucket_of[i] != NONE) {
            first[bucket_of[i] + 2]++;
        }
    }
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        first[bucket + 2] += first[bucket + 1];
    }
    uint32_t *items = NEW_RAW(arena, uint32_t, first[bucket_count + 1]);
    for (uint32_t i = 0; i < count; i++) {
        if (bucket_of[i] != NONE) {
            items[first[bucket_of[i] + 1]++] = i;
        }
    }
    return (Buckets){first, items};
}

uint32_t *sets_create(Arena *arena, uint32_t count) {
    uint32_t *sets = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = i;
    }
    return sets;
}
