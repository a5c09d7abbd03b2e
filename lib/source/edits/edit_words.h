// A line of the edits file as words, which blanks part and quotes hold together.
#pragma once

#include "base/text.h"

typedef struct {
    const char *text;
    bool is_option; // it stood after two dashes, and not in quotes
} EditWord;

typedef VEC(EditWord) EditWords;

// A comment is left out. False if a quote stays open.
bool edit_words_split(Arena *arena, Slice line, EditWords *words);

// The one way to write them, by which a line is known.
const char *edit_words_join(Arena *arena, EditWords words);
