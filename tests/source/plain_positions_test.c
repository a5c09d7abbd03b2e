#include "source/load.h"
#include "source/vectors/plain_positions.h"

SUITE(plain_positions);

static void add_blanks(Text *text, uint64_t *state) {
    while (test_random(state, 5) == 0) {
        text_add_char(text, " \n\t\r"[test_random(state, 4)]);
    }
}

static void add_digits(Text *text, uint64_t *state, uint32_t most) {
    for (uint32_t left = 1 + test_random(state, most); left; left--) {
        text_add_char(text, (char)('0' + test_random(state, 10)));
    }
}

static void add_number(Text *text, uint64_t *state) {
    add_blanks(text, state);
    text_add(text, test_random(state, 2) ? "-" : "");
    add_digits(text, state, test_random(state, 20) ? 3 : 17);
    if (test_random(state, 8)) {
        text_add_char(text, '.');
        add_digits(text, state, test_random(state, 4) ? 6 : 20);
    }
    add_blanks(text, state);
}

// What follows the first position of a ring, now and then with a wrong byte, or cut short.
static Slice random_positions(uint64_t *state) {
    Text text = {.arena = test_arena()};
    for (uint32_t left = test_random(state, 8); left; left--) {
        add_blanks(&text, state);
        text_add_char(&text, ',');
        add_blanks(&text, state);
        for (uint32_t i = 0, count = test_random(state, 6) ? 2 : 1 + test_random(state, 4);
             i < count; i++) {
            text_add_char(&text, i ? ',' : '[');
            add_number(&text, state);
        }
        text_add_char(&text, ']');
    }
    text_add_char(&text, ']');
    uint32_t at = test_random(state, 2 * (uint32_t)text.size);
    if (at < text.size) {
        text.bytes[at] = "[],.-e\" \xff"[test_random(state, 10)];
    }
    return slice_of(text.bytes);
}

static Position read_by_values(JsonReader *json) {
    cr_assert(json_next_item(json));
    json_enter_array(json);
    cr_assert(json_next_item(json));
    Position position = {json_number(json), 0};
    cr_assert(json_next_item(json));
    position.y = json_number(json);
    while (json_next_item(json)) {
        json_number(json);
    }
    return position;
}

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

Test(plain_positions, agree_with_reading_a_value_at_a_time) {
    uint64_t state = 5;
    uint32_t total = 0;
    for (int round = 0; round < 3000; round++) {
        Slice text = random_positions(&state);
        JsonReader quick = json_reader(test_arena(), text);
        JsonReader plain = quick;
        Positions positions = {0};
        plain_positions_read(test_arena(), &quick, &positions);
        FOR_EACH (found, positions) {
            Position wanted = read_by_values(&plain);
            cr_assert(bits_of(found->x) == bits_of(wanted.x) &&
                          bits_of(found->y) == bits_of(wanted.y),
                      "%s", text.bytes);
            cr_assert(MAX(wanted.x, wanted.y) <= 1e15 && MIN(wanted.x, wanted.y) >= -1e15);
        }
        cr_assert(!plain.fault && !quick.fault, "%s", text.bytes);
        cr_assert(quick.at == plain.at && quick.line == plain.line &&
                      json_column(&quick) == json_column(&plain),
                  "%s", text.bytes);
        total += positions.count;
    }
    cr_assert_gt(total, 3000);
}
