#include "base/hash.h"
#include "base/table.h"
#include "support/support.h"

SUITE(table);

Test(table, the_first_index_of_a_key_stays_as_the_table_grows) {
    enum { KEYS = 3000 };
    Table strings = {.arena = test_arena()};
    Table numbers = table_with_room(test_arena(), KEYS / 10);
    uint32_t *first = arena_nones(test_arena(), KEYS);
    uint32_t faults = 0;
    uint64_t seed = 1;
    for (uint32_t turn = 0; turn < 2 * KEYS; turn++) {
        uint32_t key = test_random(&seed, KEYS);
        Slice string = slice_of(string_format(test_arena(), "%u", key));
        uint64_t number = (uint64_t)key << 52;
        faults += table_get(&strings, string) != first[key];
        faults += table_get_number(&numbers, number) != first[key];
        first[key] = first[key] == NONE ? turn : first[key];
        faults += table_add(&strings, string, turn) != first[key];
        faults += table_add_number(&numbers, number, turn) != first[key];
    }
    cr_expect_eq(faults, 0);
}

Test(table, the_empty_string_and_zero_are_keys) {
    Table strings = {.arena = test_arena()};
    Table numbers = {.arena = test_arena()};
    table_add(&strings, (Slice){0}, 5);
    table_add_number(&numbers, 0, 6);
    cr_expect(table_get(&strings, slice_of("")) == 5 &&
              table_get(&strings, (Slice){"", 1}) == NONE);
    cr_expect_eq(table_get_number(&numbers, 0), 6);
}

Test(table, hashes_are_xxh3_of_little_endian_bytes) {
    cr_expect_eq(hash_slice(slice_of(""), 0), 0x2d06800538d394c2);
    cr_expect_eq(hash_pixel(1, -2, 7), hash_slice((Slice){"\x01\0\0\0\xfe\xff\xff\xff", 8}, 7));
}
