// The text round a key that tells its level, such as `location:KEY`.
#pragma once

#include "base/diag.h"
#include "model/levels.h"

typedef struct {
    Level level;          // LEVEL_COUNT if it names none
    Slice before, after;  // the text on either side of the key's word
    Slice prefix, suffix; // the parts of that word that are not the key, as in `c_KEY`
    bool at_line_start, is_list;
} KeyPattern;

bool key_pattern_parse(Arena *arena, const char *source, Where where, KeyPattern *pattern,
                       Diagnostics *diags);

// Whether the word from `start` to `end` of the text stands where the pattern has KEY, or first
// in its list.
bool key_pattern_matches(const KeyPattern *pattern, Slice text, size_t start, size_t end);

// The key in a word, or nothing if the word lacks the pattern's prefix or suffix.
Slice key_pattern_key(const KeyPattern *pattern, Slice word);

// Where the next member of a list would start, after one that ends at `end`.
size_t key_pattern_next_member(Slice text, size_t end);
