// Finds the keys and ids in one text.
#pragma once

#include "check/key_words.h"
#include "check/matches.h"

typedef struct {
    KeyUse use;
    Verdict verdict;    // sound only for an heir, a stop on a path, or a match with --covers
    PatternMatch match; // with no pattern for a word that stands in none
    uint32_t line, column;
    uint32_t scope; // in which its shape says that it is defined, as in definition_scope.h, or NONE
    bool waived;
    bool is_foreign; // unknown, where the rules allow that
} Mention;

typedef struct {
    VEC(Mention) mentions; // in the order of the text
    const bool *matched;   // for each rule, whether it is a pattern that was found
    const char *mod;       // the real path of the mod's folder, or ""
    const char *defines;   // what a list with --defines in this file stands for, or NULL
} Scan;

// With `keeps_all`, every match of a pattern is a mention, and a sound one may be waived too.
// Columns count characters, from 1. A mention in the file's name is put at the start of the text.
Scan scan_text(Arena *arena, Arena *scratch, const KeyWords *words, const Rules *rules,
               const GamePath *path, Slice text, bool keeps_all);

// Whether a waiver lets the use pass in that file.
bool scan_rules_waive(const Rules *rules, const KeyWords *words, const GamePath *path, KeyUse use);
