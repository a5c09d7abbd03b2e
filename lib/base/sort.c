#include "base/sort.h"

#include <string.h>

enum { SHORT_RUN = 8, FEW_ENTRIES = 64 };

// The key travels with its index, so that a merge reads memory in order.
typedef struct {
    uint64_t key;
    uint32_t index;
} SortEntry;

static void merge(const SortEntry *from, SortEntry *to, size_t middle, size_t end) {
    size_t left = 0;
    size_t right = middle;
    if (middle < end && from[middle].key < from[middle - 1].key) {
        while (left < middle && right < end) {
            bool takes_right = from[right].key < from[left].key;
            *to++ = from[takes_right ? right : left];
            right += takes_right;
            left += !takes_right;
        }
    }
    memcpy(to, from + left, (middle - left) * sizeof *to);
    memcpy(to + (middle - left), from + right, (end - right) * sizeof *to);
}

// `spare` has room for as many.
static void merge_sort(SortEntry *entries, SortEntry *spare, size_t count) {
    for (size_t i = 1; i < count; i++) {
        SortEntry entry = entries[i];
        size_t at = i;
        for (; at % SHORT_RUN && entry.key < entries[at - 1].key; at--) {
            entries[at] = entries[at - 1];
        }
        entries[at] = entry;
    }
    SortEntry *from = entries;
    for (size_t run = SHORT_RUN; run < count; run *= 2) {
        SortEntry *to = from == entries ? spare : entries;
        for (size_t start = 0; start < count; start += 2 * run) {
            merge(from + start, to + start, MIN(run, count - start), MIN(2 * run, count - start));
        }
        from = to;
    }
    if (from != entries) {
        memcpy(entries, from, count * sizeof *entries);
    }
}

// Many entries are first dealt into about as many ranges of keys, which leaves little to merge.
static void sort_entries(Arena *scratch, SortEntry *entries, SortEntry *spare, uint32_t count) {
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (uint32_t i = 0; count > FEW_ENTRIES && i < count; i++) {
        least = MIN(least, entries[i].key);
        most = MAX(most, entries[i].key);
    }
    if (least >= most) {
        merge_sort(entries, spare, count);
        return;
    }
    int shift = 0;
    while ((most - least) >> shift >= count) {
        shift++;
    }
    uint32_t *ends = NEW(scratch, uint32_t, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        ends[((entries[i].key - least) >> shift) + 1]++;
    }
    for (uint32_t range = 0; range < count; range++) {
        ends[range + 1] += ends[range];
    }
    memcpy(spare, entries, count * sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        entries[ends[(spare[i].key - least) >> shift]++] = spare[i];
    }
    for (uint32_t range = 0, start = 0; start < count; start = ends[range++]) {
        if (ends[range] - start > 1) {
            merge_sort(entries + start, spare, ends[range] - start);
        }
    }
}

static uint32_t *indexes_of(Arena *arena, const SortEntry *entries, uint32_t count) {
    uint32_t *order = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = entries[i].index;
    }
    return order;
}

uint32_t *sort_by_key(Arena *arena, const uint64_t *keys, uint32_t count) {
    SortEntry few[2 * FEW_ENTRIES];
    Arena *scratch = count > FEW_ENTRIES ? arena_child(arena) : NULL;
    SortEntry *entries = scratch ? NEW_RAW(scratch, SortEntry, 2 * (size_t)count) : few;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (SortEntry){keys[i], i};
    }
    sort_entries(scratch, entries, entries + count, count);
    uint32_t *order = indexes_of(arena, entries, count);
    arena_destroy(scratch);
    return order;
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

// The first eight bytes as a number that sorts as they do. Its last byte is 0 if the string ends.
static uint64_t leading_bytes(const char *string) {
    uint64_t number = 0;
    for (int shift = 56; shift >= 0 && *string; shift -= 8) {
        number |= (uint64_t)(uint8_t)*string++ << shift;
    }
    return number;
}

// Entries whose strings are equal in their first `depth` bytes.
typedef struct {
    uint32_t start, end;
    size_t depth;
} SortTie;

// Eight bytes at a time: keys share long stems, which strcmp() would read again and again.
uint32_t *sort_by_string(Arena *arena, const char *const *strings, uint32_t count) {
    Arena *scratch = arena_child(arena);
    SortEntry *entries = NEW_RAW(scratch, SortEntry, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        entries[i].index = i;
    }
    VEC(SortTie) ties = {0};
    PUSH(scratch, ties, (SortTie){0, count, 0});
    while (ties.count) {
        SortTie tie = ties.items[--ties.count];
        for (uint32_t i = tie.start; i < tie.end; i++) {
            entries[i].key = leading_bytes(strings[entries[i].index] + tie.depth);
        }
        merge_sort(entries + tie.start, entries + count, tie.end - tie.start);
        for (uint32_t start = tie.start, end; start < tie.end; start = end) {
            for (end = start + 1; end < tie.end && entries[end].key == entries[start].key;) {
                end++;
            }
            if (end - start > 1 && entries[start].key & UINT8_MAX) {
                PUSH(scratch, ties, (SortTie){start, end, tie.depth + sizeof(uint64_t)});
            }
        }
    }
    uint32_t *order = indexes_of(arena, entries, count);
    arena_destroy(scratch);
    return order;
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
