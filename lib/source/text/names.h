// Names and keys as people type them into cells and properties.
#pragma once

#include "base/diag.h"
#include "model/levels.h"

// The column or property that sets a key by hand, from LEVEL_AREA up.
extern const char *const KEY_FIELDS[LEVEL_COUNT];

// UTF-8 without the blanks at either end, invisible ones included.
Slice name_trim(Slice text);

// Trimmed, on one line, with plain spaces and composed (NFC). NULL if nothing is left.
const char *name_clean(Arena *arena, Slice text);

// The key in `field`. NULL if the text is blank, or, with an error, if it is no key.
const char *name_as_key(Arena *arena, Slice text, const char *field, Where where,
                        Diagnostics *diags);

// The kind that a word names, in any case, with "ocean" for sea. KIND_COUNT after an error.
Kind name_as_kind(Arena *arena, Slice word, Where where, Diagnostics *diags);

// A copy with its ASCII letters in lower case.
char *name_lower(Arena *arena, Slice text);

// Like strcmp(), with NULL after every name.
int name_compare(const char *a, const char *b);
