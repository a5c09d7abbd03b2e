#include "support/support.h"

#include <stdalign.h>

SUITE(arena);

Test(arena, allocations_are_zeroed_aligned_and_apart_after_a_reset_too) {
    enum { COUNT = 200 };
    Arena *arena = arena_child(test_arena());
    for (uint64_t round = 0, seed = 1; round < 3; round++) {
        uint8_t *blocks[COUNT];
        size_t sizes[COUNT];
        uint32_t faults = 0;
        for (int i = 0; i < COUNT; i++) {
            sizes[i] = test_random(&seed, i % 20 ? 100 : 200000);
            blocks[i] = NEW(arena, uint8_t, sizes[i]);
            faults += (uintptr_t)blocks[i] % alignof(max_align_t) != 0;
            for (size_t at = 0; at < sizes[i]; at++) {
                faults += blocks[i][at] != 0;
                blocks[i][at] = (uint8_t)(i + 1);
            }
        }
        for (int i = 0; i < COUNT; i++) {
            for (size_t at = 0; at < sizes[i]; at++) {
                faults += blocks[i][at] != i + 1;
            }
        }
        cr_assert_eq(faults, 0);
        arena_reset(arena);
    }
}

Test(arena, a_reset_keeps_the_pages) {
    Arena *arena = arena_child(test_arena());
    uintptr_t first = (uintptr_t)NEW(arena, char, 1000000);
    arena_reset(arena);
    cr_expect_eq((uintptr_t)NEW(arena, char, 1000000), first);
}

Test(arena, a_growing_array_keeps_its_items) {
    Indexes numbers = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        PUSH(test_arena(), numbers, i ? numbers.items[numbers.count - 1] + 3 : 0);
    }
    cr_assert_eq(numbers.count, 1000);
    for (uint32_t i = 0; i < numbers.count; i++) {
        cr_assert_eq(numbers.items[i], 3 * i);
    }
}

typedef struct {
    Text *log;
    char letter;
} Resource;

static void release(void *context) {
    const Resource *resource = context;
    text_add_char(resource->log, resource->letter);
}

static void hold(Arena *arena, Text *log, char letter) {
    arena_defer(arena, release, arena_copy(arena, &(Resource){log, letter}, 1, sizeof(Resource)));
}

Test(arena, resources_are_released_once_children_first_then_latest_first) {
    Text log = {.arena = test_arena()};
    Arena *arena = arena_child(test_arena());
    hold(arena, &log, 'd');
    Arena *early = arena_child(arena);
    hold(early, &log, 'a');
    hold(arena_child(arena_child(arena)), &log, 'b');
    hold(arena, &log, 'c');
    arena_destroy(early);
    arena_reset(arena);
    arena_destroy(arena);
    cr_expect_str_eq(log.bytes, "abcd");
}

static void ask_too_much(void *arena) {
    NEW(arena, uint64_t, SIZE_MAX / 8 + 2); // the product wraps round to 8
    cr_assert_fail("the allocation returned");
}

static void ask_little(void *arena) {
    NEW(arena, char, 1);
}

Test(arena, a_failure_in_a_child_leaves_for_the_guard) {
    Arena *arena = arena_child(test_arena());
    cr_expect_not(arena_guard(arena, ask_too_much, arena_child(arena)));
    cr_expect(arena_guard(arena, ask_little, arena));
}

static void survive_one_failure(void *arena) {
    cr_assert_not(arena_guard(arena, ask_too_much, arena));
    cr_assert(arena_guard(arena, ask_little, arena));
    ask_too_much(arena);
}

Test(arena, guards_nest) {
    cr_expect_not(arena_guard(test_arena(), survive_one_failure, test_arena()));
}

Test(arena, the_loops_visit_each_item_of_an_array_and_none_of_an_empty_one) {
    Indexes numbers = {0};
    for (uint32_t count = 0; count < 10; count++) {
        uint32_t sum = 0;
        FOR_EACH (number, numbers) {
            ++*number;
        }
        FOR_VALUES (number, numbers) {
            sum += number;
        }
        cr_assert_eq(sum, count * (count + 1) / 2);
        PUSH(test_arena(), numbers, 0);
    }
}
