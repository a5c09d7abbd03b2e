// Ledgers hold names as GLib composes them, so ours must come out the same.
#include "base/limits.h"
#include "source/text/names.h"
#include "support/support.h"

#include <glib.h>

SUITE(names);

static void expect_as_glib(const Text *text) {
    char *expected = g_utf8_normalize(text->bytes, -1, G_NORMALIZE_NFC);
    if (!string_equal(name_clean(test_arena(), text_slice(text)), expected)) {
        cr_assert_fail("%s should become %s", text->bytes, expected);
    }
    g_free(expected);
}

Test(names, every_character_is_composed_alone_and_taken_apart) {
    Text text = {.arena = test_arena()};
    for (uint32_t code = 0xa1; code < 0x30000; code = code == 0xd7ff ? 0xe000 : code + 1) {
        if (code == 0x202f) { // becomes a plain space
            continue;
        }
        text.size = 0;
        text_add(&text, "(");
        text_add_utf8(&text, code);
        char *apart = g_utf8_normalize(text.bytes, -1, G_NORMALIZE_NFD);
        text_addf(&text, " %s)", apart);
        g_free(apart);
        expect_as_glib(&text);
    }
}

Test(names, letters_and_marks_in_any_order) {
    static const uint32_t CODES[] = {'a',    'e',    'o',    'u',    0x300,  0x301, 0x302, 0x304,
                                     0x308,  0x31b,  0x323,  0x327,  0x344,  0x345, 0x3b1, 0x1d6,
                                     0x1100, 0x1161, 0x11a8, 0xac00, 0x212b, 0x915, 0x93c, 0x958,
                                     0xb47,  0xb3e,  0x304b, 0x3099, 0xf73,  0x1ec7};
    Text text = {.arena = test_arena()};
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        text.size = 0;
        for (uint32_t left = 1 + test_random(&seed, 6); left; left--) {
            text_add_utf8(&text, CODES[test_random(&seed, COUNT_OF(CODES))]);
        }
        expect_as_glib(&text);
    }
}

Test(names, the_longest_name_may_triple_when_composed) {
    Text text = {.arena = test_arena()};
    while (text.size < MAX_NAME_BYTES) {
        text_add_utf8(&text, 0x1d160);
    }
    cr_assert_eq(strlen(name_clean(test_arena(), text_slice(&text))), 3 * MAX_NAME_BYTES);
}
