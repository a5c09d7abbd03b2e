#include "ledger/shares.h"

#include "base/sort.h"

#include <stdlib.h>

static int by_key(const void *a, const void *b) {
    return strcmp(((const Share *)a)->key, ((const Share *)b)->key);
}

static int largest_first(const void *a, const void *b) {
    int order = COMPARE(((const Share *)b)->pixels, ((const Share *)a)->pixels);
    return order ? order : by_key(a, b);
}

Shares shares_sum(Arena *arena, const Share *parts, uint32_t count) {
    if (!count) {
        return (Shares){0};
    }
    Share *items = arena_copy(arena, parts, count, sizeof *parts);
    qsort(items, count, sizeof *items, by_key);
    uint32_t last = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (string_equal(items[i].key, items[last].key)) {
            items[last].pixels += items[i].pixels;
        } else {
            items[++last] = items[i];
        }
    }
    qsort(items, last + 1, sizeof *items, largest_first);
    return (Shares){items, last + 1};
}

bool shares_equal(Shares a, Shares b) {
    bool equal = a.count == b.count;
    for (uint32_t i = 0; equal && i < a.count; i++) {
        equal = string_equal(a.items[i].key, b.items[i].key) &&
                a.items[i].pixels == b.items[i].pixels && a.items[i].whole == b.items[i].whole;
    }
    return equal;
}

void held_shares_add(Arena *arena, HeldShares *held, uint32_t holder, Share part) {
    PUSH(arena, held->parts, part);
    PUSH(arena, held->holders, holder);
}

Shares *held_shares_sum(Arena *arena, const HeldShares *held, uint32_t count) {
    Shares *sums = NEW(arena, Shares, count);
    Arena *scratch = arena_child(arena);
    Buckets own = sort_into_buckets(scratch, held->holders.items, held->parts.count, count);
    Share *parts = NEW_RAW(scratch, Share, held->parts.count);
    for (uint32_t i = 0; i < held->parts.count; i++) {
        parts[i] = held->parts.items[own.items[i]];
    }
    for (uint32_t i = 0; i < count; i++) {
        sums[i] = shares_sum(arena, parts + own.first[i], bucket_size(own, i));
    }
    arena_destroy(scratch);
    return sums;
}
