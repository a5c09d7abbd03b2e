#include "play.h"
#include "view/font.h"

SUITE(font);

enum { WIDTH = 200, HEIGHT = 50, LEFT = 10, TOP = 15 };

static const TextStyle STYLE = {.size = LARGE_TEXT, .color = COLOR_TEXT};

static const uint32_t *drawn(TextStyle style, const char *text) {
    MapcFrame frame = {NEW(test_arena(), uint32_t, WIDTH * HEIGHT), WIDTH, HEIGHT};
    draw_text(frame, (Vec2){LEFT, TOP}, style, text);
    return frame.pixels;
}

static bool look_alike(const char *a, const char *b) {
    return memcmp(drawn(STYLE, a), drawn(STYLE, b), WIDTH * HEIGHT * sizeof(uint32_t)) == 0;
}

// Of the pixels that are more than faint.
typedef struct {
    int top, bottom, right; // one past the last row and column
} DrawnBounds;

static DrawnBounds bounds(TextStyle style, const char *text) {
    const uint32_t *pixels = drawn(style, text);
    DrawnBounds found = {.top = HEIGHT};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if ((pixels[i] & 0xff) > 16) {
            found.top = i / WIDTH < found.top ? i / WIDTH : found.top;
            found.right = i % WIDTH < found.right ? found.right : i % WIDTH + 1;
            found.bottom = i / WIDTH + 1;
        }
    }
    return found;
}

Test(font, every_letter_has_a_glyph_of_its_own) {
    const char *letters[] = {"i", "ı", "I", "İ", "L", "Ł", "o", "ó", "z",  "ź",
                             "s", "ş", "к", "в", "Đ", "ắ", "λ", "?", "東", " "};
    for (size_t a = 0; a < COUNT_OF(letters); a++) {
        for (size_t b = 0; b < a; b++) {
            cr_expect_not(look_alike(letters[a], letters[b]), "%s and %s", letters[a], letters[b]);
        }
    }
}

Test(font, the_turkish_letters_differ_by_their_dots) {
    cr_expect_gt(bounds(STYLE, "ı").top, bounds(STYLE, "i").top + 3);
    cr_expect_lt(bounds(STYLE, "İ").top, bounds(STYLE, "I").top - 3);
    cr_expect_eq(bounds(STYLE, "ı").bottom, bounds(STYLE, "i").bottom);
}

Test(font, a_capital_has_the_size_and_a_halo_spreads_round_it) {
    cr_expect_eq(bounds(STYLE, "H").top, TOP);
    cr_expect_eq(bounds(STYLE, "H").bottom, TOP + LARGE_TEXT);
    TextStyle halo = STYLE;
    halo.spread = 2;
    cr_expect_eq(bounds(halo, "H").top, TOP - 2);
    cr_expect_eq(bounds(halo, "H").right, bounds(STYLE, "H").right + 2);
}

Test(font, a_text_is_cut_after_the_last_letter_that_fits) {
    TextStyle narrow = STYLE;
    narrow.room = text_width(STYLE, "Моск") + 5;
    cr_expect_eq(text_width(narrow, "Москва"), text_width(STYLE, "Моск"));
    cr_expect_eq(bounds(narrow, "Москва").right, bounds(STYLE, "Моск").right);
}

Test(font, only_what_it_can_draw_rightly_is_legible) {
    const char *legible[] = {"Diyarbakır", "İzmir", "Łódź", "Москва", "Αθήνα", "Đắk Lắk", ""};
    for (size_t i = 0; i < COUNT_OF(legible); i++) {
        cr_expect(text_is_legible(legible[i]), "%s", legible[i]);
    }
    const char *illegible[] = {"東京", "القاهرة", "חיפה", "M\xfcnchen", "cut \xd0"};
    for (size_t i = 0; i < COUNT_OF(illegible); i++) {
        cr_expect_not(text_is_legible(illegible[i]), "%s", illegible[i]);
    }
}

// A save may hold any bytes as a realm's name.
Test(font, any_bytes_stay_within_their_room) {
    uint64_t seed = 1;
    TextStyle narrow = STYLE;
    narrow.room = 100;
    for (int round = 0; round < 300; round++) {
        char text[24] = {0};
        for (size_t i = 0; i + 1 < sizeof text; i++) {
            text[i] = (char)(1 + test_random(&seed, 255));
        }
        cr_assert_leq(bounds(narrow, text).right, LEFT + 100 + LARGE_TEXT, "round %d", round);
    }
}
