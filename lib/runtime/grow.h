// Arrays that grow, on malloc.
#pragma once

#include <stdint.h>
#include <stdlib.h>

// `items`, moved if need be to have room for `wanted` of them, which is at least 1.
// NULL if memory ran out, and then `items` is as it was.
static inline void *grow_array(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (wanted <= *capacity) {
        return items;
    }
    if (wanted > SIZE_MAX / 4 / size) {
        return NULL;
    }
    size_t room = 2 * wanted + 8;
    void *moved = realloc(items, room * size);
    if (moved) {
        *capacity = room;
    }
    return moved;
}
