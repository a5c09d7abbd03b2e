// Finds the keys in one text.
#pragma once

#include "check/key_words.h"
#include "check/rules.h"

typedef struct {
    KeyUse use;
    Verdict verdict; // sound only for an heir that is defined here, which --fix must know of
    size_t offset;   // of the key in the text
    uint32_t line, column;
    uint32_t scope; // in which it is defined, as definition_scope.h numbers them, or NONE
    bool waived;
} Mention;

typedef struct {
    VEC(Mention) mentions; // in the order of the text
    const bool *matched;   // for each rule, whether it is a pattern that was found
} Scan;

// Columns count characters, from 1.
Scan scan_text(Arena *arena, Arena *scratch, const KeyWords *words, const Rules *rules,
               const GamePath *path, Slice text);
