// The locations that an export adds, and whose entries each is to have.
#pragma once

#include "games/write/game_export.h"

typedef struct {
    GameExport *job;
    Indexes rows;     // by rising id
    uint32_t *models; // by row: the one that it takes after, or NONE
    bool *is_seat;    // by row: it is the capital of a county. Only CK3 sets this
} NewRows;

NewRows new_rows_find(GameExport *job);

// The name that the map's sources or an edit give a row's location, or that was invented for it.
// Else NULL.
const char *row_own_name(const GameExport *job, uint32_t row);

static inline Kind row_kind(const GameExport *job, uint32_t row) {
    return export_source(job, row)->kind;
}

static inline bool row_is_split(const NewRows *added, uint32_t row) {
    return added->job->rows[row].is_split;
}
