// Memory that is freed all at once.
//
// Allocation never returns NULL. When memory runs out, control jumps back to the nearest
// arena_guard(), so whatever is not memory must be handed to arena_defer() to be released.
// An arena belongs to one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

// NULL if there is no memory even for this.
Arena *arena_create(void);

// An arena for temporary data. It shares its parent's guard, and is destroyed with it at the
// latest.
Arena *arena_child(Arena *parent);

void arena_destroy(Arena *arena);

// Forgets all that was allocated, but keeps the pages for what comes next.
void arena_reset(Arena *arena);

// Runs `job`. False if it ran out of memory in `arena` or in a child.
bool arena_guard(Arena *arena, void (*job)(void *context), void *context);

// Leaves for the guard, as a failed allocation does. Aborts where there is no guard.
_Noreturn void arena_fail(Arena *arena);

// Calls `release(resource)` when the arena is reset or destroyed, latest first.
void arena_defer(Arena *arena, void (*release)(void *resource), void *resource);

void *arena_alloc_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

// An array of zeroes, and one that the caller fills.
#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define NEW_RAW(arena, Type, count) ((Type *)arena_alloc_raw(arena, count, sizeof(Type)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifndef MIN
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#endif

// -1, 0 or 1, for comparison functions.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// The index of nothing.
#define NONE UINT32_MAX

// An array of `count` indexes, each NONE.
uint32_t *arena_nones(Arena *arena, size_t count) __attribute__((returns_nonnull));

// A growing array. All zeroes is an empty one. A push may move the items.
#define VEC(Type)          \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

#define PUSH(arena, vec, ...)                                                                   \
    do {                                                                                        \
        if ((vec).count == (vec).capacity) {                                                    \
            (vec).items = arena_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items); \
        }                                                                                       \
        (vec).items[(vec).count] = __VA_ARGS__;                                                 \
        (vec).count++;                                                                          \
    } while (0)

// Points `item` at each item in turn. The loop must not push to `vec`.
#define FOR_EACH(item, vec)                                                                  \
    for (__typeof__(*(vec).items) *(item) = (vec).items,                                     \
                                  *item##_end = (vec).count ? (item) + (vec).count : (item); \
         (item) != item##_end; (item)++)

// The same by value, for numbers and pointers.
#define FOR_VALUES(value, vec)                                                                   \
    for (__typeof__(*(vec).items) *value##_at = (vec).items, (value);                            \
         (vec).count && value##_at < (vec).items + (vec).count && ((value) = *value##_at, true); \
         value##_at++)

// For PUSH: copies a full array to one of twice the capacity.
void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef VEC(uint32_t) Indexes;
