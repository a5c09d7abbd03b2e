// What a word in a game's file means, by the ledger.
#pragma once

#include "ledger/ledger.h"

typedef enum {
    VERDICT_SOUND, // a live key, or no key at all
    VERDICT_RETIRED,
    VERDICT_AMBIGUOUS, // retired, but it may mean something else
    VERDICT_UNKNOWN,   // in a pattern, but never issued on that level
    VERDICT_DORMANT,
    VERDICT_COUNT,
} Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

// A word that is a key on at least one level.
typedef struct {
    const char *word;
    uint32_t records[LEVEL_COUNT]; // or NONE
    uint64_t letters;              // one bit for each character in it
    bool is_heir;                  // the last of a chain, on some level
} KeyWord;

typedef struct {
    const Ledger *ledger;
    VEC(KeyWord) list;
    Table all;
    Table notable; // only heirs, and what is retired or dormant: small enough to stay in the cache
} KeyWords;

KeyWords key_words_index(Arena *arena, const Ledger *ledger);

// NULL if it is not in the table, which is one of the two in `words`.
static inline const KeyWord *key_words_get(const KeyWords *words, const Table *table, Slice word) {
    uint32_t index = table_get(table, word);
    return index == NONE ? NULL : &words->list.items[index];
}

// One use of a word.
typedef struct {
    const char *word;
    const KeyWord *key; // NULL if it is no key on any level
    bool in_pattern;
    Level level; // that the pattern states, or LEVEL_COUNT
} KeyUse;

// The record that the use can mean on that level, or NULL.
const Record *key_use_record(const KeyWords *words, KeyUse use, Level level);

Verdict key_use_verdict(const KeyWords *words, KeyUse use);

// The key that a use with VERDICT_RETIRED should become, or NULL if its place has no heir.
const char *key_use_heir(const KeyWords *words, KeyUse use);

// The key that an unknown word is most likely a slip for, or NULL.
const char *key_use_suggestion(Arena *arena, const KeyWords *words, KeyUse use);

// Says what is wrong with a use that is not sound. `suggestion` may be NULL.
const char *key_use_describe(Arena *arena, const KeyWords *words, KeyUse use,
                             const char *suggestion);
