// What a copy of an entry has in the stead of what must not be doubled.
#pragma once

#include "games/entries/new_rows.h"

typedef enum {
    FIELD_DROP,
    FIELD_SET,    // to `value`
    FIELD_NAME,   // to the location's own name, if it has one
    FIELD_ENSURE, // it is added at the top, with `value`, if it is not there
} FieldAction;

// For each field of that name, at any depth. A list of these ends with one that has no name.
typedef struct {
    const char *name; // a glob, in lower case
    FieldAction action;
    const char *value;
    const char *having;                               // a glob for its value, or NULL for any
    bool (*when)(const NewRows *added, uint32_t row); // or NULL for always
} FieldRule;

// Whether a word, in any case, matches a glob. NULL does not.
bool field_matches(Arena *arena, const char *glob, const char *word);

// Edits a file that is a copy for that row.
void fields_adapt(const NewRows *added, uint32_t row, const FieldRule *rules, GameFile *file);

// An entry as whole lines, under the row's word and adapted for it. `rules` may be NULL.
const char *fields_copy(const NewRows *added, uint32_t row, const FieldRule *rules,
                        const GameFile *file, const ScriptEntry *entry);
