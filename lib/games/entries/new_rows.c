#include "games/entries/new_rows.h"

// What is split from a place that an earlier export added takes after that, and not after the
// `origin` of both: the modder may have given it entries of its own since.
static uint32_t model_row(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    if (!exported->is_split) {
        return exported->origin;
    }
    const char *key = ledger_record(job->ledger, exported->record)->facts.origin;
    uint32_t location = key ? atlas_find(&job->atlas, LEVEL_LOCATION, key) : NONE;
    uint32_t parent = location == NONE ? row : job->row_of[location];
    bool is_in_mod = !job->rows[parent].is_added && !job->rows[parent].is_padding;
    return is_in_mod && row_kind(job, parent) == row_kind(job, row) ? parent : exported->origin;
}

NewRows new_rows_find(GameExport *job) {
    uint32_t count = job->table.rows.count;
    NewRows added = {job, .models = arena_nones(job->arena, count),
                     .is_seat = NEW(job->arena, bool, count)};
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        if (exported->is_added && exported->is_new && !exported->is_padding) {
            PUSH(job->arena, added.rows, row);
            added.models[row] = model_row(job, row);
        }
    }
    return added;
}

const char *row_own_name(const GameExport *job, uint32_t row) {
    return facts_any_name(&ledger_record(job->ledger, job->rows[row].record)->facts);
}
