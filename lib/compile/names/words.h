// Makes new words from the parts of real ones, and judges them.
#pragma once

#include "base/hash.h"

// A stream of numbers that depends on its seed alone.
typedef struct {
    uint64_t seed;
} Dice;

static inline uint32_t dice_roll(Dice *dice, uint32_t sides) {
    // A name takes hundreds of rolls, so each is one step of a linear congruential generator.
    dice->seed = dice->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice->seed >> 32) * sides >> 32);
}

enum { MAX_WORD_CUTS = 10 };

// Where a word may be cut: between a vowel and a consonant, with a vowel on either side. So every
// run of consonants or of vowels in a new word is one that the language has.
typedef struct {
    uint8_t offset;     // in bytes
    uint8_t letters;    // before it
    char before, after; // the letters beside it, as a slug spells them
} WordCut;

typedef struct {
    Slice text;
    uint8_t letters, cut_count;
    bool is_latin;
    WordCut cuts[MAX_WORD_CUTS];
} Word;

typedef VEC(const Word *) Words;

// The longest word of a name, which leaves out "San" and "upon". NULL if that cannot be cut, or is
// in a script that slugs cannot spell.
const Word *word_of_name(Arena *arena, const char *name);

typedef enum {
    SPLICE_CLOSE, // two parts, which meet in a pair of letters that one of their words has
    SPLICE_LOOSE, // two, of which the first may end in any vowel
    SPLICE_LONG,  // three
    SPLICE_ANY,   // up to four, joined wherever a vowel meets a consonant
    SPLICE_COUNT,
} Splice;

// The start of one word and the end of another, with the first words a little more likely. NULL if
// this try gave nothing.
const char *words_splice(Arena *arena, Words words, Splice splice, Dice *dice);

// How well a new word goes with the real ones. The higher the better, and 0 for one of no use.
enum { FAIR_WORD_SCORE = 3 };
int word_score(Words words, const char *made);

// Whether a slug can be said, and said in company, and would pass for a name.
bool word_is_fit(const char *slug);
