// Matches hand-painted locations to the ledger's records. It works on the rows of the sources,
// before anything else, since a color that no line lists takes its kind and parents from its past.
#pragma once

#include "compile/brief.h"
#include "ledger/survey.h"

typedef struct {
    Surface surface;     // with the unlisted rows filled in
    uint32_t *record_of; // by row: the record that it carries on, or NONE
    uint32_t *origin_of; // by row: the record that a new one was split from, or NONE
    uint32_t *row_of;    // by record: the row that carries it on, or NONE
} Roster;

// Sets the fates of the records whose rows were given another key.
Roster roster_match(Arena *arena, const Brief *brief, Fate *fates, Diagnostics *diags);

// Reports the painted colors that a generated location has too. The survey has been issued.
void roster_check_colors(Arena *arena, const Roster *roster, const Survey *survey,
                         Diagnostics *diags);
