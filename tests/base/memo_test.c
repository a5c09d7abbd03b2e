#include "os/memo.h"
#include "support/support.h"

SUITE(memo);

static const void *count_up(Arena *arena, void *made) {
    ++*(int *)made;
    return arena_copy(arena, made, 1, sizeof(int));
}

static int ask(Memo *memo, uint64_t key, int *made) {
    return *(const int *)memo_get(memo, key, test_arena(), count_up, made);
}

Test(memo, a_result_lasts_while_each_whole_round_asks_for_it) {
    Memo *memo = memo_create(test_arena());
    int made = 0;
    cr_expect_eq(ask(memo, 7, &made), 1);
    cr_expect_eq(ask(memo, 8, &made), 2);
    memo_end_round(memo, true);
    memo_end_round(memo, false);
    cr_expect_eq(ask(memo, 7, &made), 1);
    memo_end_round(memo, true);
    cr_expect_eq(ask(memo, 7, &made), 1);
    cr_expect_eq(ask(memo, 8, &made), 3);
    cr_expect_eq(ask(NULL, 7, &made), 4);
}

Test(memo, a_result_that_is_taken_gives_way_to_a_new_one) {
    Memo *memo = memo_create(test_arena());
    int made = 0;
    cr_expect_null(memo_take(NULL, 7));
    cr_expect_null(memo_take(memo, 7));
    for (ask(memo, 7, &made); made < 4;) {
        memo_end_round(memo, false);
        int before = made;
        const int *taken = memo_take(memo, 7);
        cr_assert_eq(ask(memo, 7, &made), before + 1);
        cr_expect_eq(*taken, before);
    }
}

static const void *ask_too_much(Arena *arena, void *context) {
    (void)context;
    return arena_alloc_raw(arena, SIZE_MAX, 2);
}

static void run_out(void *memo) {
    memo_get(memo, 1, test_arena(), ask_too_much, NULL);
}

Test(memo, running_out_of_memory_fails_the_asker_and_keeps_no_entry) {
    Memo *memo = memo_create(test_arena());
    cr_expect_not(arena_guard(test_arena(), run_out, memo));
    memo_end_round(memo, false);
    int made = 0;
    cr_assert_not_null(memo_get(memo, 1, test_arena(), count_up, &made));
    cr_expect_eq(made, 1);
}
