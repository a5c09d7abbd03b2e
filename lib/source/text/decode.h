// Text files, read as UTF-8 whatever they were saved in.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *name; // as iconv knows it
    uint8_t unit;     // the bytes of an ASCII character
    uint8_t low;      // which of them holds it
} Encoding;

extern const Encoding ENCODING_LEGACY; // Windows-1252

typedef struct {
    Slice saved; // the file's bytes
    Slice text;  // UTF-8, without the byte order mark. A NUL follows it if one follows `saved`
    Encoding encoding;
    bool has_strays; // some bytes are not of that encoding
} DecodedText;

// Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark. A stray byte in UTF-8 is read
// as Windows-1252, and whatever else is no character as U+FFFD. False for a binary file: one with
// a NUL before its last other character.
bool text_decode(Arena *arena, Slice saved, DecodedText *decoded);

// Reads one of a map's own files. Its names become keys for good, so a file that is damaged, or in
// two encodings, is refused. The text holds no NUL, and is followed by one.
bool text_file_read(Arena *arena, const char *path, Where wanted_by, Slice *text,
                    Diagnostics *diags);

// The same, for a file that may be written again.
bool text_file_decode(Arena *arena, const char *path, Where wanted_by, DecodedText *decoded,
                      Diagnostics *diags);

// The bytes of `text` in the encoding of `model`, and with its byte order mark. False if the
// encoding lacks one of its characters.
bool text_encode(Arena *arena, Slice text, const DecodedText *model, Slice *saved);
