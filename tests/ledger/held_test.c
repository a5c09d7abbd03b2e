#include "ledger_fixture.h"

SUITE(held);

Test(held, parts_follow_the_canvas_and_those_off_it_are_left_out) {
    Frame whole = frame_first((Canvas){100, 50, false});
    Frame west = whole;
    west.canvas.width = 50;
    const HeldPart parts[] = {{"land kent", slice_of("80,10,5")}, {"sea", slice_of("10,10,5")}};
    HeldParts held = {parts, COUNT_OF(parts)};
    cr_expect(held_equal(held_convert(test_arena(), held, &whole, &whole), held));
    HeldParts cropped = held_convert(test_arena(), held, &whole, &west);
    cr_expect(held_equal(cropped, (HeldParts){parts + 1, 1}));
}

Test(held, parts_are_sound_only_with_an_outline_and_on_its_canvas) {
    Frame frame = frame_first((Canvas){100, 50, false});
    Outline outline = {slice_of("10,10,5"), &frame};
    const HeldPart parts[] = {{"sea", slice_of("10,10,5")}, {"sea", slice_of("10,60,5")}};
    cr_expect(held_is_sound((HeldParts){parts, 1}, outline));
    cr_expect_not(held_is_sound((HeldParts){parts, 2}, outline));
    cr_expect_not(held_is_sound((HeldParts){parts, 1}, (Outline){0}));
}

Test(held, a_change_is_told_without_its_pixels) {
    const Facts held = {.held = {&(HeldPart){"sea", slice_of("10,10,5")}, 1}};
    const Facts none = {0};
    cr_expect_str_eq(facts_describe(test_arena(), &none, &held, FACT(HELD)), "ground set by hand");
    cr_expect_str_eq(facts_describe(test_arena(), &held, &none, FACT(HELD)),
                     "ground no longer set by hand");
}
