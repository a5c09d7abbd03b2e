// The designer's hand overrides, as records.
#pragma once

#include "compile/brief.h"
#include "ledger/survey.h"

// Each has an entry for every record.
typedef struct {
    uint32_t *joined_to; // the live location that a location is part of, or NONE
    uint32_t *moved_to;  // the province that a location is held in, or NONE
    bool *pinned;        // it is moved, or others are joined to it
} Overrides;

// An unknown key is an error. An override that an edit has overtaken is a warning.
Overrides overrides_resolve(Arena *arena, const Brief *brief, Diagnostics *diags);

// Reports the overrides that the finished map does not fulfil.
void overrides_verify(Arena *arena, const Brief *brief, const Overrides *overrides,
                      const Survey *survey, Diagnostics *diags);
