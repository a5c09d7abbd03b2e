// Finds the keys in one text.
#pragma once

#include "project/check_rules.h"
#include "project/key_words.h"

typedef struct {
    KeyUse use;
    Verdict verdict; // sound only for an heir that is defined here, which --fix must know of
    size_t offset;   // of the key in the text
    uint32_t line, column;
    uint32_t scope; // in which it is defined, as outline.h numbers them, or NONE
    bool waived;
} Mention;

typedef VEC(Mention) Mentions;

// In the order of the text. Columns count characters, from 1.
Mentions scan_text(Arena *arena, Arena *scratch, const KeyWords *words, const Rules *rules,
                   const GamePath *path, Slice text);
