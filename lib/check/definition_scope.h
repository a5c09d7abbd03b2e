// Enough of a script's structure to tell where a key is defined, without knowing its language.
#pragma once

#include "check/lexing.h"

// Start one as `(ScopeReader){.arena = arena, .text = text}`, and only ever move it forward.
typedef struct {
    Arena *arena;
    Slice text;
    size_t at;
    Indexes open;    // the brackets that are not closed yet, by number
    uint32_t opened; // how many there were
    bool in_string, in_comment;
} ScopeReader;

// Beside these, each pair of brackets is a scope, numbered from 1.
enum {
    SCOPE_FILE = 0,
    SCOPE_IDS = INT32_MAX - 1, // the values of a file's `id` and `key` fields
    SCOPE_FOLDER = INT32_MAX,  // blocks at the top of a file: games load a folder's files as one
};

// The scope in which the word from `start` to `end` opens a block or a row. NONE if it does not.
uint32_t definition_scope(ScopeReader *scopes, size_t start, size_t end);

// Whether the position is in a string or a comment.
bool scope_is_prose(ScopeReader *scopes, size_t at);
