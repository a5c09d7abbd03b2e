// Tests whose assertions hold, but which must not pass. See step_canaries in .ci/run.
#include "support/support.h"

#include <limits.h>
#include <stdlib.h>

SUITE(canary);

// Volatile, so that the compiler keeps each fault.
static void *volatile block;
static volatile int largest = INT_MAX;

Test(canary, is_sound) {
    block = malloc(64);
    cr_assert_not_null(block);
    free(block);
}

Test(canary, leaks) {
    // Several, since a stale register may still point to the last.
    for (int i = 0; i < 16; i++) {
        block = malloc(64);
        cr_assert_not_null(block);
    }
}

Test(canary, overflows) {
    largest = largest + 1;
    cr_assert_neq(largest, 0);
}

Test(canary, skips) {
    cr_skip_test("the canary lacks a tool");
}
