// definition.csv, on the way out.
#include "games/write/writers.h"

#include "source/text/names.h"

enum { RED = 1, FIRST_CELL = 4 };

typedef struct {
    GameExport *job;
    GameFile *file;
    DefinitionCells *cells_of;
    const void *context;
    bool *is_listed; // by row
    Table colors;    // that a placeholder must not have
} DefinitionsFile;

static const char *color_word(const GameExport *job, uint32_t color) {
    return string_format(job->arena, "%u;%u;%u", color >> 16, color >> 8 & 255, color & 255);
}

static void follow_row(DefinitionsFile *out, CsvReader *csv, uint32_t row) {
    GameExport *job = out->job;
    Where where = {out->file->path, csv->line, 0};
    uint32_t color = 0;
    for (uint32_t column = RED; column < FIRST_CELL; column++) {
        color = color << 8 | (csv_game_number(csv, column) & 255);
    }
    table_claim_number(&out->colors, color);
    uint32_t wanted = export_source(job, row)->color;
    bool is_due = export_row_is_due(job, row, "color", color_word(job, wanted),
                                    color_word(job, color), where);
    for (uint32_t i = 0; is_due && i < FIRST_CELL - RED; i++) {
        game_file_set_cell(out->file, csv, RED + i,
                           string_format(job->arena, "%u", wanted >> (16 - 8 * i) & 255));
    }
    DefinitionCell cells[MAX_DEFINITION_CELLS] = {0};
    out->cells_of(job, row, out->context, cells);
    for (uint32_t i = 0; i < MAX_DEFINITION_CELLS; i++) {
        if (cells[i].field &&
            export_row_is_due(job, row, cells[i].field, cells[i].value,
                              name_clean(job->arena, csv_cell(csv, FIRST_CELL + i)), where)) {
            game_file_set_cell(out->file, csv, FIRST_CELL + i, cells[i].value);
        }
    }
}

// What the game is not to know keeps its id back, as a placeholder does.
static const char *row_line(DefinitionsFile *out, uint32_t row, bool is_due) {
    GameExport *job = out->job;
    ExportRow *exported = &job->rows[row];
    uint32_t color = export_source(job, row)->color;
    Text line = {.arena = job->arena};
    text_addf(
        &line, "%u;%s", exported->id,
        color_word(job, exported->is_padding ? spare_color(&out->colors, exported->id) : color));
    DefinitionCell cells[MAX_DEFINITION_CELLS] = {0};
    out->cells_of(job, row, out->context, cells);
    for (uint32_t i = 0; i < MAX_DEFINITION_CELLS && cells[i].value; i++) {
        text_add_char(&line, ';');
        size_t start = line.size;
        csv_add_game_cell(&line, cells[i].value);
        if (cells[i].field && job->baseline && !exported->is_padding) {
            baseline_add(job->baseline, SAID_BY_EXPORT, exported->subject, cells[i].field,
                         name_clean(job->arena, slice_from(text_slice(&line), start)));
        }
    }
    if (!is_due && job->baseline && !exported->is_padding) {
        baseline_add(job->baseline, SAID_BY_EXPORT, exported->subject, "color",
                     color_word(job, color));
    }
    exported->is_added = true;
    text_add_char(&line, '\n');
    return line.bytes;
}

// The games want the ids in order and without a gap, so a new row brings those just before it.
static void add_rows(DefinitionsFile *out, const size_t *ends, size_t at) {
    GameExport *job = out->job;
    uint32_t first_missing = 0;
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t row = job->order.items[i];
        const char *color = color_word(job, export_source(job, row)->color);
        if (out->is_listed[row]) {
            at = ends[row];
            first_missing = i + 1;
        } else if (export_row_is_due(job, row, "color", color, NULL,
                                     (Where){.file = out->file->path})) {
            for (; first_missing <= i; first_missing++) {
                game_file_insert_lines(
                    out->file, at,
                    row_line(out, job->order.items[first_missing], first_missing == i));
            }
        }
    }
}

void write_definitions(GameExport *job, const char *first_row, DefinitionCells *cells_of,
                       const void *context) {
    const char *name =
        mod_stated_name(job->mod, &job->map_files, "definitions", job->game->definitions);
    GameFile *file =
        job->came_from_game ? mod_file(job->mod, name) : mod_file_from(job->mod, name, NULL);
    if (!file->exists) {
        game_file_begin(file, first_row);
    }
    uint32_t count = job->table.rows.count;
    DefinitionsFile out = {
        job, file, cells_of, context, NEW(job->arena, bool, count), {.arena = job->arena}};
    FOR_EACH (row, job->table.rows) {
        table_claim_number(&out.colors, row->source.color);
    }
    size_t *ends = NEW(job->arena, size_t, count);
    size_t start = 0;
    bool has_rows = false;
    for (CsvReader csv = game_file_csv(file); csv_next(&csv);) {
        uint32_t row = table_get_number(&job->table.by_id, csv_game_number(&csv, 0));
        has_rows |= row != NONE;
        start = has_rows ? start : game_file_row(file, &csv).end;
        if (row != NONE && csv.cells.count >= FIRST_CELL && !out.is_listed[row]) {
            out.is_listed[row] = true;
            ends[row] = game_file_row(file, &csv).end;
            follow_row(&out, &csv, row);
        }
    }
    add_rows(&out, ends, start);
}

// A key lets a later import find the place again, and CK3 looks up the name of water by it.
static const char *row_title(const GameExport *job, uint32_t index) {
    const SourceRow *row = export_source(job, index);
    const ExportRow *exported = &job->rows[index];
    const Record *record = record_or_null(job->ledger, exported->record);
    bool is_key = job->game->water_names_are_keys && !kind_is_ground(row->kind);
    const char *name =
        record && record->facts.title && !is_key ? record->facts.title : row->name[LEVEL_LOCATION];
    if (exported->is_padding) {
        return "x";
    }
    bool is_new_water = exported->is_new &&
                        !kind_is_ground(job->atlas.places[LEVEL_LOCATION][exported->location].kind);
    if (job->came_from_game && !is_new_water && (name || !(row->unlisted || exported->is_new))) {
        return name ? name : "";
    }
    return exported->location == NONE && !job->came_from_game ? "x"
           : row->key[LEVEL_LOCATION]                         ? row->key[LEVEL_LOCATION]
                                                              : "x";
}

static void name_cells(const GameExport *job, uint32_t row, const void *context,
                       DefinitionCell *cells) {
    (void)context;
    Text title = {.arena = job->arena};
    csv_add_game_cell(&title, row_title(job, row));
    cells[0] = (DefinitionCell){"name", slice_copy(job->arena, name_trim(text_slice(&title)))};
    cells[1] = (DefinitionCell){NULL, "x"};
}

void write_named_definitions(GameExport *job, const char *first_row) {
    write_definitions(job, first_row, name_cells, NULL);
}
