// Changes parts of a text file, and keeps every other byte as it was saved.
#pragma once

#include "source/text/decode.h"

// The bytes `start` to `end` - 1 of a decoded text.
typedef struct {
    size_t start, end;
} TextSpan;

typedef struct {
    TextSpan span;    // empty to insert
    const char *text; // UTF-8
} TextEdit;

typedef VEC(TextEdit) TextEdits;

// The file's new bytes. `file` is from text_decode(). The edits may come in any order, and
// insertions at one place keep theirs. An edit that starts inside another's span is dropped, and
// removals that overlap are joined. New text is in Windows-1252 if the file has such bytes, or if
// it is plain ASCII and `ascii_is_legacy`; a letter which that lacks becomes `?`.
Slice text_edits_apply(Arena *arena, const DecodedText *file, TextEdits edits,
                       bool ascii_is_legacy);
