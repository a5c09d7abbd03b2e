// definition.csv, on the way in: rows that start as id;red;green;blue.
#include "games/read/readers.h"

enum { ID, RED, GREEN, BLUE, NAME };

static bool is_header(const CsvReader *csv) {
    return csv_game_number(csv, ID) == NONE && csv->cells.count > BLUE &&
           csv_game_number(csv, RED) == NONE && csv_game_number(csv, BLUE) == NONE;
}

static bool has_filler(const CsvReader *csv) {
    return game_cell_is(csv, NAME, "x") || game_cell_is(csv, NAME + 1, "x");
}

bool id_definitions_have_header(const CsvReader *csv) {
    return game_cell_is(csv, RED, "red") &&
           (game_cell_is(csv, ID, "province") ? csv->cells.count <= NAME || has_filler(csv)
                                              : !csv_cell(csv, ID).size && has_filler(csv));
}

bool id_definitions_have_titles(const CsvReader *csv) {
    return is_header(csv) && (csv->cells.count <= NAME + 1 || has_filler(csv));
}

bool id_definitions_begin(const CsvReader *csv) {
    return id_definitions_have_header(csv) ||
           (csv_game_number(csv, ID) != NONE && csv_game_number(csv, RED) <= 255 &&
            csv_game_number(csv, GREEN) <= 255 && csv_game_number(csv, BLUE) <= 255);
}

static bool read_id_and_color(const CsvReader *csv, SourceRow *row, Diagnostics *diags) {
    row->id = csv_cell(csv, ID).size ? csv_game_number(csv, ID) : 0;
    uint32_t bad = row->id == NONE ? ID : NONE;
    for (uint32_t column = RED; bad == NONE && column <= BLUE; column++) {
        uint32_t channel = csv_game_number(csv, column);
        bad = channel > 255 ? column : NONE;
        row->color = row->color << 8 | (channel & 255);
    }
    if (bad != NONE) {
        diag_error(diags, bad == ID ? DIAG_BAD_ID : DIAG_BAD_COLOR, row->where, "\"%s\" is not %s",
                   slice_copy(csv->arena, csv_cell(csv, bad)),
                   bad == ID ? "an id" : "a number from 0 to 255");
        diag_hint(diags, "start the row as id;red;green;blue, or with # to have it ignored");
    }
    return bad == NONE;
}

void id_definitions_read(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    Diagnostics found = {.arena = table->arena};
    CsvReader csv = csv_game_reader(table->arena, text);
    while (csv_next(&csv)) {
        GameRow row = game_row_at((Where){path, csv.line, 0});
        if (is_header(&csv) || game_cell_is(&csv, ID, "sep=") || csv_game_number(&csv, ID) == 0) {
            continue;
        }
        if (csv.cells.count <= BLUE) {
            diag_warning(&found, DIAG_SHORT_ROW, row.source.where,
                         "this row has no whole color, and is ignored");
        } else if (read_id_and_color(&csv, &row.source, &found)) {
            if (table->game->read_cells) {
                table->game->read_cells(&csv, &row, &found);
            } else {
                row.source.name[LEVEL_LOCATION] = name_clean(table->arena, csv_cell(&csv, NAME));
            }
            PUSH(table->arena, table->rows, row);
        }
    }
    diag_append_capped(&found, path, "faulty rows", diags);
}
