// Words, quotes and spaces in a game's text, which is UTF-8.
#pragma once

#include "base/text.h"

static inline bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

static inline bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

// Where the word that starts at `at` ends: `at` itself if none starts there. Accented letters and
// other alphabets are part of a word, so "nic" is not found in "nicée".
size_t word_end(Slice text, size_t at);

// The byte at `at`, or NUL beyond either end.
static inline char byte_at(Slice text, size_t at) {
    return (char)(at < text.size ? text.bytes[at] : '\0');
}

// The first position from `at` on that holds none of `bytes`.
size_t skip_bytes(Slice text, size_t at, const char *bytes);

#define BLANKS " \t"
#define SPACES " \t\r\n\v\f"
