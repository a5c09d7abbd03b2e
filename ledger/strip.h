// The strips that an outline's text is made of. Only the files of this folder include it.
#pragma once

#include "base/runmap.h"

// A step of up to NEAR pixels at both ends is one letter.
enum { NEAR = 3, CHOICES = 2 * NEAR + 1, LETTERS = 26, MOST_DIGITS = 5 };

static inline char step_letter(int32_t west, int32_t east) {
    int32_t code = (west + NEAR) * CHOICES + east + NEAR;
    return (char)(code < LETTERS ? 'A' + code : 'a' + code - LETTERS);
}

// A strip while it is being read.
typedef struct {
    const char *at, *end;
    Run run;
    int32_t y;
    bool broken;
} Strip;

static inline bool take(Strip *strip, char byte) {
    bool found = strip->at < strip->end && *strip->at == byte;
    strip->at += found;
    return found;
}

// Reads a number, and the byte after it unless that is given as 0.
static inline int32_t read_number(Strip *strip, char after) {
    int32_t sign = take(strip, '-') ? -1 : 1;
    int32_t number = 0;
    int digits = 0;
    for (; digits < MOST_DIGITS && strip->at < strip->end && *strip->at >= '0' && *strip->at <= '9';
         digits++) {
        number = 10 * number + (*strip->at++ - '0');
    }
    strip->broken |= !digits || (after && !take(strip, after));
    return sign * number;
}

// `start` is that of the strip before, and becomes this one's.
static inline void read_first_row(Strip *strip, Point *start) {
    strip->run.x0 = start->x += read_number(strip, ',');
    strip->y = start->y += read_number(strip, ',');
    strip->run.x1 = strip->run.x0 + read_number(strip, 0);
}

// False at the strip's end.
static inline bool read_next_row(Strip *strip) {
    if (strip->at == strip->end || *strip->at == ' ') {
        return false;
    }
    char letter = *strip->at++;
    if (letter == '(') {
        strip->run.x0 += read_number(strip, ',');
        strip->run.x1 += read_number(strip, ')');
    } else {
        // By arithmetic, since no processor can foresee a letter's case.
        int32_t is_lower = letter >= 'a';
        uint8_t code = (uint8_t)(letter - 'A' - is_lower * ('a' - 'A' - LETTERS));
        strip->broken |= code >= LETTERS + is_lower * (CHOICES * CHOICES - LETTERS);
        strip->run.x0 += code / CHOICES - NEAR;
        strip->run.x1 += code % CHOICES - NEAR;
    }
    strip->y++;
    return true;
}
