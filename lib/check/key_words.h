// What a word in a game's file means, by the ledger.
#pragma once

#include "ledger/ledger.h"
#include "source/tables/game_ids.h"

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
    Table ids;     // of locations, to the key that has or last had each
    Table names;   // of locations, where a name is one word but not the key
    bool names_are_words; // as a script has them, so that they are what a game goes by
} KeyWords;

KeyWords key_words_index(Arena *arena, const Ledger *ledger);

// NULL if it is not in the table, which is one of those in `words`.
static inline const KeyWord *key_words_get(const KeyWords *words, const Table *table, Slice word) {
    uint32_t index = table_get(table, word);
    return index == NONE ? NULL : &words->list.items[index];
}

// One use of a word.
typedef struct {
    const char *word;
    const KeyWord *key; // NULL if it is no key on any level
    bool in_pattern;
    Level level;        // that the pattern states, or LEVEL_COUNT
    uint32_t id;        // as written, or 0 if the word is no id
    const GameIds *ids; // by which it was read, or NULL
    bool by_name;       // the heir goes by its name, if that is one word
} KeyUse;

// The key of the location with that id in the ledger, or NULL.
const KeyWord *key_words_of_id(const KeyWords *words, uint32_t id);

// The record that the use can mean on that level, or NULL.
const Record *key_use_record(const KeyWords *words, KeyUse use, Level level);

Verdict key_use_verdict(const KeyWords *words, KeyUse use);

// The key that a use with VERDICT_RETIRED should become, or NULL if its place has no heir.
const char *key_use_heir(const KeyWords *words, KeyUse use);

// The heir's id as the game has it. NONE if the use is no id, or there is no such heir.
uint32_t key_use_heir_id(const KeyWords *words, KeyUse use);

// What to write in the place of such a use: a key, an id or a name. NULL if there is nothing.
const char *key_use_heir_word(Arena *arena, const KeyWords *words, KeyUse use);

// The heir for a reader: its key, after its id if the use is one. NULL if there is none.
const char *key_use_heir_title(Arena *arena, const KeyWords *words, KeyUse use);

// The key that an unknown word is most likely a slip for, or NULL.
const char *key_use_suggestion(Arena *arena, const KeyWords *words, KeyUse use);

// Says what is wrong with a use that is not sound. `suggestion` may be NULL.
const char *key_use_describe(Arena *arena, const KeyWords *words, KeyUse use,
                             const char *suggestion);
