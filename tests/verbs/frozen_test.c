// The lines of testdata/formats/1-strokes go on meaning what they did.
#include "shires.h"

static const char STROKES[] = TESTDATA "/formats/1-strokes/.";

static void start(void) {
    test_program(0, "/bin/cp", "-R", STROKES, ".");
}

TestSuite(frozen_lines, .init = start, .fini = test_clean_up);

static void expect_as_frozen(void) {
    Copy built = copy_open();
    Copy frozen;
    frozen.pixels =
        test_decode_png(test_read(test_path("locations.png")), &frozen.width, &frozen.height);
    cr_expect_arr_eq(built.pixels, frozen.pixels,
                     sizeof(uint32_t) * (size_t)(frozen.width * frozen.height));
    test_mapc(0, "data", "--fix");
    cr_expect_str_eq(text_of("people.csv"), text_of("people-fixed.csv"));
}

Test(frozen_lines, among_those_that_are_recorded) {
    test_mapc(0, "build", "--locked");
    expect_as_frozen();
}

Test(frozen_lines, when_they_are_applied_again) {
    test_write("keys.jsonl", test_read(TESTDATA "/formats/1-edits/keys.jsonl"));
    test_mapc(0, "build");
    expect_as_frozen();
}
