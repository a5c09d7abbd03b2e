#include "base/index_set.h"
#include "base/sort.h"
#include "support/support.h"

SUITE(sort);

Test(sort, orders_are_rising_and_stable_at_every_length) {
    for (uint64_t count = 0, seed = 1; count < 140; count++) {
        uint64_t *keys = NEW(test_arena(), uint64_t, count);
        const char **strings = NEW(test_arena(), const char *, count);
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = (uint64_t)test_random(&seed, 32) << 59;
            strings[i] = string_format(test_arena(), "%c", (int)(keys[i] >> 56) + 1);
        }
        const uint32_t *by_key = sort_by_key(test_arena(), keys, (uint32_t)count);
        const uint32_t *by_string = sort_by_string(test_arena(), strings, (uint32_t)count);
        uint32_t faults = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t rank = 0;
            for (uint32_t j = 0; j < count; j++) {
                rank += keys[j] < keys[i] || (keys[j] == keys[i] && j < i);
            }
            faults += by_key[rank] != i || by_string[rank] != i;
        }
        cr_assert_eq(faults, 0);
    }
}

Test(sort, keys_of_any_spread_keep_their_order) {
    enum { COUNT = 900 };
    uint64_t keys[COUNT];
    for (uint64_t bits = 0, seed = 4; bits < 64; bits++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            uint64_t key = (uint64_t)test_random(&seed, 1 << 20) << 44 | test_random(&seed, 3);
            keys[i] = test_random(&seed, 3) ? key >> bits : key % 5;
        }
        const uint32_t *order = sort_by_key(test_arena(), keys, COUNT);
        uint32_t faults = 0;
        for (uint32_t i = 1; i < COUNT; i++) {
            int lead = COMPARE(keys[order[i - 1]], keys[order[i]]);
            faults += lead > 0 || (lead == 0 && order[i - 1] >= order[i]);
        }
        cr_assert_eq(faults, 0);
    }
}

Test(sort, strings_with_long_stems_sort_by_their_bytes) {
    enum { COUNT = 700 };
    const char **strings = NEW(test_arena(), const char *, COUNT);
    for (uint64_t i = 0, seed = 3; i < COUNT; i++) {
        Text text = {.arena = test_arena()};
        for (uint32_t left = test_random(&seed, 27); left > 0; left--) {
            text_add(&text, test_random(&seed, 12) ? "a" : "\xe9");
        }
        strings[i] = text_slice(&text).bytes;
    }
    const uint32_t *order = sort_by_string(test_arena(), strings, COUNT);
    for (uint32_t i = 1; i < COUNT; i++) {
        int lead = strcmp(strings[order[i - 1]], strings[order[i]]);
        cr_assert(lead < 0 || (lead == 0 && order[i - 1] < order[i]));
    }
}

Test(sort, buckets_hold_their_items_rising) {
    const uint32_t bucket_of[] = {2, NONE, 0, 2, 0, 2};
    Buckets buckets = sort_into_buckets(test_arena(), bucket_of, 6, 4);
    const uint32_t first[] = {0, 2, 2, 5, 5};
    const uint32_t items[] = {2, 4, 0, 3, 5};
    cr_expect_arr_eq(buckets.first, first, sizeof first);
    cr_expect_arr_eq(buckets.items, items, sizeof items);
    cr_expect_eq(bucket_size(buckets, 2), 3);
    cr_expect_eq(sort_into_buckets(test_arena(), NULL, 0, 0).first[0], 0);
}

Test(sort, a_set_is_known_by_its_smallest_member) {
    enum { COUNT = 100 };
    uint32_t *sets = sets_create(test_arena(), COUNT);
    uint32_t *labels = sets_create(test_arena(), COUNT);
    for (uint64_t step = 0, seed = 2; step < COUNT; step++) {
        uint32_t a = test_random(&seed, COUNT);
        uint32_t b = test_random(&seed, COUNT);
        sets_join(sets, a, b);
        uint32_t low = labels[a] < labels[b] ? labels[a] : labels[b];
        uint32_t high = labels[a] + labels[b] - low;
        for (uint32_t i = 0; i < COUNT; i++) {
            labels[i] = labels[i] == high ? low : labels[i];
        }
        uint32_t member = test_random(&seed, COUNT);
        cr_assert(sets_find(sets, member) == labels[member] && sets_find(sets, a) == low);
    }
}

Test(sort, items_follow_their_keys) {
    const char letters[] = "dbca";
    const uint64_t keys[] = {9, 2, 2, 0};
    cr_expect_arr_eq(sort_items(test_arena(), letters, 1, keys, 4), "abcd", 4);
}

Test(sort, a_rising_list_tells_what_flags_would) {
    enum { RANGE = 40 };
    for (uint64_t count = 0, seed = 1; count < 60; count++) {
        bool flags[RANGE] = {0};
        Indexes numbers = {0};
        for (uint32_t i = 0; i < count; i++) {
            PUSH(test_arena(), numbers, (uint32_t)test_random(&seed, RANGE));
            flags[numbers.items[i]] = true;
        }
        Indexes set = sort_unique(test_arena(), numbers);
        for (uint32_t number = 0, below = 0; number < RANGE; below += flags[number++]) {
            cr_assert(indexes_below(set, number) == below &&
                      indexes_have(set, number) == flags[number]);
        }
    }
}
