// The text round a key or an id that tells its level, such as `location:KEY`, and where it holds.
#pragma once

#include "base/diag.h"
#include "model/levels.h"

// Where a place may have only one entry of a pattern's sort.
typedef enum { ONCE_UNSAID, ONCE_BLOCK, ONCE_FILE, ONCE_MOD } OnceIn;

// Globs in lower case, for a whole path that starts with a slash.
typedef struct {
    Strings wanted, barred;
} PatternTie;

typedef struct {
    Level level;          // LEVEL_COUNT if it names none
    Slice before, after;  // the text on either side of the key's word
    Slice prefix, suffix; // the parts of that word that are not the key, as in `c_KEY`
    bool at_line_start, is_list;
    bool only_ids; // it has ID for KEY, and then matches in any case

    PatternTie files, blocks;
    Strings columns;          // numbers from 1, or titles
    const char *count_column; // or NULL
    uint32_t every;           // of a list's members, each so manyth is a key
    bool in_name;             // it is for the file's name
    bool is_path;
    OnceIn once;
    const char *defines; // with ONCE_MOD: the name that patterns of one sort share
    const char *by_hand; // why --fix leaves it alone, or NULL
    bool covers;         // every place should stand in such a file
    bool is_removable;   // --fix takes the entry out if the heir has its own
} KeyPattern;

// Whether it is a list of members, and not one of entries or of a path's stops.
static inline bool key_pattern_is_group(const KeyPattern *pattern) {
    return pattern->is_list && pattern->every == 1 && !pattern->is_path;
}

typedef VEC(KeyPattern) KeyPatterns;

// One for each of its `(this|that)`. None after an error.
KeyPatterns key_patterns_parse(Arena *arena, const char *source, Where where, Diagnostics *diags);

bool pattern_tie_holds(const PatternTie *tie, Slice path);

// Whether the word from `start` to `end` of the text stands where the pattern has KEY, or first
// in its list.
bool key_pattern_surrounds(const KeyPattern *pattern, Slice text, size_t start, size_t end);

// The key in a word, or nothing if the word lacks the pattern's prefix or suffix.
Slice key_pattern_key(const KeyPattern *pattern, Slice word);
