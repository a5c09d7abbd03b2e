// From the words of an edit to what they mean.
#pragma once

#include "ledger/ledger.h"
#include "model/edit.h"
#include "source/edits/edit_words.h"

typedef struct {
    Where where;
    Canvas canvas;
    const char *folder; // that the file of `paint` is seen from
} EditContext;

// Reads the file that they name, too. False after an error.
bool edit_read(Arena *arena, EditWords words, EditContext context, Edit *edit, Diagnostics *diags);

// Such as "rename".
const char *verb_name(Verb verb);

// VERB_COUNT if the first word is none.
Verb edit_verb(Arena *arena, EditWords words);

// What KEY or LEVEL/KEY means on that level, or NULL.
const Record *record_of_place_word(const Ledger *ledger, Level level, const char *word);
