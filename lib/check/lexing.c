#include "check/lexing.h"

#include "os/path.h"
#include "source/text/names.h"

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

size_t skip_back(Slice text, size_t at, const char *bytes) {
    while (is_one_of(byte_at(text, at - 1), bytes)) {
        at--;
    }
    return at;
}

TextSpan next_word(Slice text, size_t at) {
    for (; at < text.size; at++) {
        // Only an ASCII letter or the first byte of a longer character can start a word.
        if (is_word_byte(text.bytes[at]) || (uint8_t)text.bytes[at] >= 0xc0) {
            size_t end = word_end(text, at);
            if (end > at) {
                return (TextSpan){at, end};
            }
        }
    }
    return (TextSpan){0};
}

size_t long_word_end(Slice text, size_t at) {
    enum { MOST_PARTS = 8 };
    at = word_end(text, at);
    for (int i = 1; i < MOST_PARTS && is_one_of(byte_at(text, at), "-.'"); i++) {
        size_t end = word_end(text, at + 1);
        at = end > at + 1 ? end : at;
    }
    return at;
}

size_t next_member(Slice text, size_t end) {
    for (end = long_word_end(text, end);;) {
        end = skip_bytes(text, end, SPACES ",\"'");
        if (byte_at(text, end) != '#') {
            return end;
        }
        while (byte_at(text, end) && !is_line_end(text.bytes[end])) {
            end++;
        }
    }
}

bool equal_in_any_case(Slice a, Slice b) {
    size_t at = 0;
    while (at < a.size && at < b.size && lower_byte(a.bytes[at]) == lower_byte(b.bytes[at])) {
        at++;
    }
    return at == a.size && at == b.size;
}

bool is_number(Slice word) {
    return word.size && skip_bytes(word, 0, DIGITS) == word.size;
}

uint32_t id_of(Slice word) {
    uint64_t id = 0;
    for (size_t i = 0; i < word.size; i++) {
        if (!is_digit(word.bytes[i])) {
            return NONE;
        }
        id = MIN(id * 10 + (uint64_t)(word.bytes[i] - '0'), NONE - 1);
    }
    return id ? (uint32_t)id : NONE;
}

char *unwrap(Arena *arena, Slice value) {
    value = name_trim(value);
    if (value.size > 1 && is_quote(value.bytes[0]) &&
        memchr(value.bytes + 1, value.bytes[0], value.size - 1) == value.bytes + value.size - 1) {
        value = (Slice){value.bytes + 1, value.size - 2};
    }
    return slice_copy(arena, value);
}

const char *glob_clean(Arena *arena, const char *source) {
    char *glob = path_with_slashes(arena, unwrap(arena, slice_of(source)));
    for (size_t size = strlen(glob); size > 1 && glob[size - 1] == '/';) {
        glob[--size] = '\0';
    }
    return strncmp(glob, "./", 2) == 0 ? glob + 2 : glob;
}
