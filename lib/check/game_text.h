// A game's text file, read as UTF-8 and edited in the encoding that it was saved in.
//
// Unlike a map's sources, such a file is never refused, and every byte outside an edit is kept.
#pragma once

#include "base/text.h"

typedef struct {
    Slice saved;     // the file's bytes
    Slice text;      // UTF-8, without the byte order mark
    size_t start;    // of the text in `saved`
    uint8_t unit;    // 2 for UTF-16 and 4 for UTF-32. With 1, what is not UTF-8 is Windows-1252
    bool big_endian; // of a wider unit
} GameText;

// False for a binary file: one with a NUL before its last other character.
bool game_text_decode(Arena *arena, Slice saved, GameText *file);

// Replaces an ASCII word.
typedef struct {
    size_t offset, size; // in the UTF-8 text
    const char *word;
} Replacement;

// The file's new bytes. The replacements come in the order of the text.
Slice game_text_edit(Arena *arena, const GameText *file, const Replacement *replacements,
                     uint32_t count);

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
