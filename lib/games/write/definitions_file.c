#include "games/write/writers.h"

void add_id_and_color(Text *text, const GameExport *job, uint32_t row) {
    uint32_t color = export_source(job, row)->color;
    text_addf(text, "%u;%u;%u;%u;", job->rows[row].id, color >> 16, color >> 8 & 255, color & 255);
}

// The game shows none of these. A key lets a later import find the place again.
static const char *row_title(const GameExport *job, uint32_t index) {
    const SourceRow *row = export_source(job, index);
    const ExportRow *exported = &job->rows[index];
    if (job->came_from_game && !row->unlisted) {
        const Record *record = record_or_null(job->ledger, exported->record);
        if (record && record->facts.title) {
            return record->facts.title;
        }
        return row->name[LEVEL_LOCATION] ? row->name[LEVEL_LOCATION] : "";
    }
    return exported->location == NONE ? "x" : row->key[LEVEL_LOCATION];
}

void write_named_definitions(GameExport *job, const char *first_row) {
    Text text = {.arena = job->arena};
    text_add(&text, first_row);
    FOR_VALUES (row, job->order) {
        add_id_and_color(&text, job, row);
        csv_add_game_cell(&text, row_title(job, row));
        text_add(&text, ";x\n");
    }
    export_add_text(job, job->game->definitions, &text);
}
