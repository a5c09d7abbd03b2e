// Matches hand-painted locations to the ledger's records. This comes before all else, since a color
// that no line lists takes its kind and parents from its past.
#pragma once

#include "compile/input/input.h"

typedef struct MatchedRow {
    const SourceRow *source; // the surface's or, for an unlisted color, a copy that is filled in
    const Record *record;    // that it carries on, or NULL
    const Record *origin;    // that a new one was split from, or NULL
    const struct MatchedRow *in_area_of; // the generated row whose area it stays in, or NULL
    bool shares_province;                // with that row too
    bool is_joined; // an edit retired its location, and `record` is the heir, which it only adds to
} MatchedRow;

typedef struct {
    MatchedRow *rows; // one for each of the surface's
    uint32_t count;
    uint32_t *row_of; // by record: the row that carries it on, or NONE
    bool *rekeyed;    // by record: the line of its color has another key now
} PaintedMatch;

PaintedMatch painted_match(Arena *arena, const CompileInput *input, Diagnostics *diags);

// The rows as they are, for a surface that could not be painted.
PaintedMatch painted_match_none(Arena *arena, const Surface *surface, const Ledger *ledger);
