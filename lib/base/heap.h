// A queue that gives the least key first, and of equal keys the least value.
#pragma once

#include "base/arena.h"

typedef struct {
    uint64_t key;
    uint32_t value;
} HeapEntry;

// All zeroes is an empty one. The first item is the least.
typedef VEC(HeapEntry) KeyHeap;

static inline bool heap_entry_precedes(HeapEntry a, HeapEntry b) {
    return a.key != b.key ? a.key < b.key : a.value < b.value;
}

static inline void heap_add(Arena *arena, KeyHeap *heap, HeapEntry entry) {
    uint32_t at = heap->count;
    PUSH(arena, *heap, entry);
    for (; at && heap_entry_precedes(entry, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = entry;
}

// The heap must not be empty.
static inline HeapEntry heap_take(KeyHeap *heap) {
    HeapEntry *items = heap->items;
    HeapEntry least = items[0];
    HeapEntry last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap_entry_precedes(items[child + 1], items[child]);
        if (!heap_entry_precedes(items[child], last)) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}
