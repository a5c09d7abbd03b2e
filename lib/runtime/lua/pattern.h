// Lua's string patterns. Its own matcher cannot be stopped and may take years, so this one counts
// its steps.
#pragma once

#include "program.h"

enum { MAX_CAPTURES = 32 };

typedef enum {
    PATTERN_SEARCH,   // ^ anchors it
    PATTERN_ITERATED, // ^ is a character
    PATTERN_PLAIN,    // as every other is
} PatternUse;

typedef struct {
    size_t start, end;
    bool is_position;
} PatternCapture;

typedef struct {
    lua_State *lua;
    const uint8_t *text;
    size_t size;
    const struct PatternItem *items, *items_end;
    bool is_anchored;
    uint32_t tries; // that are not yet paid for

    int capture_count;
    PatternCapture whole, captures[MAX_CAPTURES]; // of the last match
} PatternMatcher;

// For the strings at two indexes. It pushes a value, which must stay as long as those.
void mapc__lua_prepare_match(lua_State *L, PatternMatcher *matcher, int text, int pattern,
                             PatternUse use);

// Finds the first match that starts at `from` or later, and does not end at `used_end`.
bool mapc__lua_match(PatternMatcher *matcher, size_t from, size_t used_end);
