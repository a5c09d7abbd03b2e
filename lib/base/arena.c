#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer sees only whole blocks, so tell it where each allocation ends.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(HAS_ASAN)
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { SMALLEST_BLOCK = 1 << 12, LARGEST_SHARED_BLOCK = 1 << 24 };

typedef struct Block {
    struct Block *next;
    size_t size, used;
    alignas(max_align_t) unsigned char bytes[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *resource);
    void *resource;
} Deferred;

struct Arena {
    Block *blocks; // the first is being filled
    Block *spare;  // emptied by a reset
    size_t reserved;
    Deferred *deferred;
    jmp_buf *guard;
    Arena *parent, *first_child, *next_sibling;
};

Arena *arena_create(void) {
    return calloc(1, sizeof(Arena));
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_create();
    if (!child) {
        arena_fail(parent);
    }
    child->parent = parent;
    child->next_sibling = parent->first_child;
    parent->first_child = child;
    return child;
}

static void free_arena(Arena *arena) {
    arena_reset(arena);
    while (arena->spare) {
        Block *block = arena->spare;
        arena->spare = block->next;
        free(block);
    }
    free(arena);
}

void arena_reset(Arena *arena) {
    while (arena->first_child) {
        Arena *child = arena->first_child;
        arena->first_child = child->next_sibling;
        free_arena(child);
    }
    for (; arena->deferred; arena->deferred = arena->deferred->next) {
        arena->deferred->release(arena->deferred->resource);
    }
    while (arena->blocks) {
        Block *block = arena->blocks;
        arena->blocks = block->next;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->used);
        block->used = 0;
        block->next = arena->spare;
        arena->spare = block;
    }
}

void arena_destroy(Arena *arena) {
    if (!arena) {
        return;
    }
    if (arena->parent) {
        Arena **link = &arena->parent->first_child;
        while (*link != arena) {
            link = &(*link)->next_sibling;
        }
        *link = arena->next_sibling;
    }
    free_arena(arena);
}

bool arena_guard(Arena *arena, void (*job)(void *context), void *context) {
    jmp_buf *outer = arena->guard;
    jmp_buf guard;
    arena->guard = &guard;
    if (setjmp(guard) != 0) {
        arena->guard = outer;
        return false;
    }
    job(context);
    arena->guard = outer;
    return true;
}

void arena_fail(Arena *arena) {
    for (; arena; arena = arena->parent) {
        if (arena->guard) {
            longjmp(*arena->guard, 1);
        }
    }
    abort();
}

static Block *take_block(Arena *arena, size_t needed) {
    for (Block **link = &arena->spare; *link; link = &(*link)->next) {
        Block *block = *link;
        if (block->size >= needed) {
            *link = block->next;
            return block;
        }
    }
    size_t size = arena->reserved < SMALLEST_BLOCK ? SMALLEST_BLOCK : arena->reserved;
    size = size > LARGEST_SHARED_BLOCK ? LARGEST_SHARED_BLOCK : size;
    size = size < needed ? needed : size;
    Block *block = malloc(sizeof(Block) + size);
    if (block) {
        block->size = size;
        block->used = 0;
        arena->reserved += size;
        ASAN_POISON_MEMORY_REGION(block->bytes, size);
    }
    return block;
}

static void *try_alloc(Arena *arena, size_t bytes) {
    size_t align = alignof(max_align_t);
    size_t padded = (bytes + RED_ZONE + align - 1) & ~(align - 1);
    Block *block = arena->blocks;
    if (!block || block->size - block->used < padded) {
        block = take_block(arena, padded);
        if (!block) {
            return NULL;
        }
        block->next = arena->blocks;
        arena->blocks = block;
    }
    void *start = block->bytes + block->used;
    block->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    bool too_large = __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2;
    void *start = too_large ? NULL : try_alloc(arena, bytes);
    if (!start) {
        arena_fail(arena);
    }
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(arena_alloc_raw(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc_raw(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

uint32_t *arena_nones(Arena *arena, size_t count) {
    return memset(NEW_RAW(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

void arena_defer(Arena *arena, void (*release)(void *resource), void *resource) {
    Deferred *deferred = try_alloc(arena, sizeof(Deferred));
    if (!deferred) {
        release(resource);
        arena_fail(arena);
    }
    *deferred = (Deferred){arena->deferred, release, resource};
    arena->deferred = deferred;
}

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t size) {
    if (*capacity > UINT32_MAX / 2) {
        arena_fail(arena);
    }
    uint32_t count = *capacity;
    uint32_t larger = count ? count * 2 : 8;
    void *grown = arena_alloc_raw(arena, larger, size);
    *capacity = larger;
    return count ? memcpy(grown, items, count * size) : grown;
}
