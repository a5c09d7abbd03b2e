// Finds the words that stand in patterns, whatever the ledger says of them.
#pragma once

#include "check/rules.h"
#include "source/text/text_edit.h"

typedef struct {
    const KeyPattern *pattern;
    uint32_t rule;    // that has the pattern
    TextSpan span;    // of the key or id
    TextSpan word;    // the same, with the pattern's prefix and suffix
    bool in_name;     // the spans are in path_name(path->shown), and not in the text
    bool is_title;    // it is in a table's first row, which may be a header
    bool lacks_brace; // the text has a block that is never closed
    uint32_t id;      // as written. NONE for a key, 0, part of a decimal, or a number in a comment
    uint32_t block;   // the innermost, by number
    uint32_t list;    // that it is a member of, numbered from 1 within the file; or 0
    uint32_t list_size;
    TextSpan count; // the cell that counts the list's members, if it is not empty
} PatternMatch;

typedef struct {
    PatternMatch *items; // those in the file's name first, and then in the order of the text
    uint32_t count, capacity;
    bool *matched; // for each rule, whether it is a pattern that was found
} PatternMatches;

// Of several patterns round one word, the first that states a level has it. A game's built-in
// patterns come after all others.
PatternMatches pattern_matches(Arena *arena, const Rules *rules, const GamePath *path, Slice text);
