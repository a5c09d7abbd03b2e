#include "source/vectors/plain_positions.h"

enum { MOST_WHOLE_DIGITS = 15, MOST_DIGITS = 18 };

// As in JsonReader. A copy of its own can stay in registers.
typedef struct {
    const char *at, *line_start;
    uint32_t line;
} TextPlace;

static inline void pass_blanks(TextPlace *place) {
    for (; *place->at == ' ' || *place->at == '\n' || *place->at == '\t' || *place->at == '\r';
         place->at++) {
        if (*place->at == '\n') {
            place->line++;
            place->line_start = place->at + 1;
        }
    }
}

static inline bool take(TextPlace *place, char byte) {
    if (*place->at != byte) {
        pass_blanks(place);
        if (*place->at != byte) {
            return false;
        }
    }
    place->at++;
    return true;
}

// Returns how many there were.
static inline size_t take_digits(TextPlace *place, uint64_t *digits) {
    const char *start = place->at;
    for (uint64_t digit; (digit = (uint64_t)(uint8_t)*place->at - '0') < 10; place->at++) {
        *digits = *digits * 10 + digit;
    }
    return (size_t)(place->at - start);
}

static inline bool take_decimal(TextPlace *place, double *number) {
    static const double POWERS[MOST_DIGITS] = {1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                               1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    if (*place->at <= ' ') {
        pass_blanks(place);
    }
    double sign = 1;
    if (*place->at == '-') {
        sign = -1;
        place->at++;
    }
    uint64_t digits = 0;
    size_t whole = take_digits(place, &digits);
    size_t fraction = 0;
    if (*place->at == '.') {
        place->at++;
        fraction = take_digits(place, &digits);
        whole = fraction ? whole : 0;
    }
    if (whole == 0 || whole > MOST_WHOLE_DIGITS || whole + fraction > MOST_DIGITS) {
        return false;
    }
    *number = (double)(int64_t)digits / POWERS[fraction] * sign;
    return true;
}

static inline bool take_position(TextPlace *place, Position *position) {
    if (!take(place, ',') || !take(place, '[') || !take_decimal(place, &position->x) ||
        !take(place, ',') || !take_decimal(place, &position->y)) {
        return false;
    }
    for (double height; !take(place, ']');) {
        if (!take(place, ',') || !take_decimal(place, &height)) {
            return false;
        }
    }
    return true;
}

__attribute__((flatten)) void plain_positions_read(Arena *arena, JsonReader *json,
                                                   Positions *positions) {
    TextPlace place = {json->at, json->line_start, json->line};
    for (Position position; !json->fault && take_position(&place, &position);) {
        PUSH(arena, *positions, position);
        json->at = place.at;
        json->line_start = place.line_start;
        json->line = place.line;
    }
}
