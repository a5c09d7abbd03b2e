#include "check/lexing.h"

// The alphabets that put spaces between words, and their accents. Left out are the signs among them
// that Windows-1252 has: times, divide, florin, and the lone circumflex and tilde.
static bool is_letter(uint32_t code) {
    return code >= 0xc0 && code < 0x2000 && code != 0xd7 && code != 0xf7 && code != 0x192 &&
           code != 0x2c6 && code != 0x2dc;
}

size_t word_end(Slice text, size_t at) {
    for (;;) {
        while (at < text.size && is_word_byte(text.bytes[at])) {
            at++;
        }
        Slice rest = {text.bytes + at, text.size - at};
        if ((uint8_t)byte_at(text, at) < 0x80 || !is_letter(utf8_next(&rest))) {
            return at;
        }
        at = text.size - rest.size;
    }
}

size_t skip_bytes(Slice text, size_t at, const char *bytes) {
    while (byte_at(text, at) && strchr(bytes, text.bytes[at])) {
        at++;
    }
    return at;
}
