// Words, quotes and spaces in a game's text, which is UTF-8.
#pragma once

#include "source/text/text_edit.h"

static inline bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char lower_byte(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_one_of(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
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

// The first word from `at` on. Its end is 0 if there is none.
TextSpan next_word(Slice text, size_t at);

// The end of a word that may go on past `-`, `.` and `'`, as names and decimals do.
size_t long_word_end(Slice text, size_t at);

// Where the next member of a list would start, after one whose first word ends at `end`.
size_t next_member(Slice text, size_t end);

// The byte at `at`, or NUL beyond either end.
static inline char byte_at(Slice text, size_t at) {
    return (char)(at < text.size ? text.bytes[at] : '\0');
}

// The first position from `at` on that holds none of `bytes`.
size_t skip_bytes(Slice text, size_t at, const char *bytes);

// The position just after the last byte before `at` that is none of `bytes`.
size_t skip_back(Slice text, size_t at, const char *bytes);

bool equal_in_any_case(Slice a, Slice b);

bool is_number(Slice word);

// The number, or NONE if the word is 0 or not digits alone. One that is too large is NONE - 1.
uint32_t id_of(Slice word);

// Without blanks round it, or the quotes that a shell would have needed.
char *unwrap(Arena *arena, Slice value);

// With slashes, and none at its end.
const char *glob_clean(Arena *arena, const char *source);

#define DIGITS "0123456789"
#define BLANKS " \t"
#define SPACES " \t\r\n\v\f"
