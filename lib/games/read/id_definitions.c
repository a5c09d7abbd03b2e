#include "games/read/id_definitions.h"

#include "source/tables/csv.h"
#include "source/tables/sheet.h"
#include "source/text/capped_diags.h"
#include "source/text/names.h"

enum { ID, RED, GREEN, BLUE, NAME, KIND = NAME, COASTAL, TERRAIN, CONTINENT };

static bool read_numbers(const CsvReader *csv, SourceRow *row, Diagnostics *diags) {
    row->id = csv_cell(csv, ID).size ? csv_game_number(csv, ID) : 0;
    uint32_t bad = row->id == NONE ? ID : NONE;
    for (uint32_t column = RED; bad == NONE && column <= BLUE; column++) {
        uint32_t channel = csv_game_number(csv, column);
        bad = channel > 255 ? column : NONE;
        row->color = row->color << 8 | (channel & 255);
    }
    if (bad != NONE) {
        diag_error(diags, bad == ID ? "bad-id" : "bad-color", row->where, "\"%s\" is not %s",
                   slice_copy(csv->arena, csv_cell(csv, bad)),
                   bad == ID ? "an id" : "a number from 0 to 255");
        diag_hint(diags, "start the row as id;red;green;blue, or with # to have it ignored");
    }
    return bad == NONE;
}

static void read_hoi4_cells(const CsvReader *csv, GameRow *row, Diagnostics *diags) {
    Arena *arena = csv->arena;
    if (csv_cell(csv, KIND).size) {
        row->source.kind = name_as_kind(arena, csv_cell(csv, KIND), row->source.where, diags);
    }
    row->kept[KEPT_COASTAL] =
        name_clean(arena, slice_of(name_lower(arena, csv_cell(csv, COASTAL))));
    row->kept[KEPT_TERRAIN] = name_clean(arena, csv_cell(csv, TERRAIN));
    uint32_t continent = csv_game_number(csv, CONTINENT);
    if (continent && continent != NONE) {
        row->kept[KEPT_CONTINENT] = string_format(arena, "%u", continent);
    }
}

static void read_numbered(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    CsvReader csv = csv_game_reader(table->arena, text);
    while (csv_next(&csv)) {
        GameRow row = game_row_at((Where){path, csv.line, 0});
        bool is_header = csv_game_number(&csv, ID) == NONE && csv.cells.count > BLUE &&
                         csv_game_number(&csv, RED) == NONE && csv_game_number(&csv, BLUE) == NONE;
        if (is_header || csv_game_number(&csv, ID) == 0) {
            continue;
        }
        if (csv.cells.count <= BLUE) {
            diag_warning(diags, "short-row", row.source.where,
                         "this row has no whole color, and is ignored");
        } else if (read_numbers(&csv, &row.source, diags)) {
            if (table->game == GAME_HOI4) {
                read_hoi4_cells(&csv, &row, diags);
            } else {
                row.source.name[LEVEL_LOCATION] = name_clean(table->arena, csv_cell(&csv, NAME));
            }
            PUSH(table->arena, table->rows, row);
        }
    }
}

static uint32_t short_hex(const char *digits) {
    uint32_t color = 0;
    for (const char *at = digits; *at; at++) {
        if (hex_digit(*at) < 0 || color > 0xfffff) {
            return NONE;
        }
        color = color << 4 | (uint32_t)hex_digit(*at);
    }
    return *digits ? color : NONE;
}

// Passes the lines before `line`, and returns the id that the last of their comments sets.
static uint32_t stated_id(Slice *rest, uint32_t *passed, uint32_t line, uint32_t id) {
    const size_t size = strlen(NEXT_ID_COMMENT);
    for (Slice text; *passed + 1 < line && slice_next_line(rest, &text); ++*passed) {
        if (text.size > size && memcmp(text.bytes, NEXT_ID_COMMENT, size) == 0) {
            uint32_t stated = cell_as_whole(name_trim((Slice){text.bytes + size, text.size - size}),
                                            INT32_MAX / 2);
            id = stated == NONE ? id : MAX(id, stated);
        }
    }
    return id;
}

static void read_named(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    Script script;
    uint32_t passed = 0;
    if (!script_read(table->arena, path, text, &script, diags)) {
        return;
    }
    FOR_ENTRIES (entry, script) {
        uint32_t count = table->rows.count;
        GameRow row = game_row_at(entry->where);
        row.source.id = stated_id(&text, &passed, entry->where.line,
                                  count ? table->rows.items[count - 1].source.id + 1 : 1);
        row.source.name[LEVEL_LOCATION] = name_clean(table->arena, slice_of(entry->name));
        row.source.color = entry->value && !entry->is_block ? short_hex(entry->value) : NONE;
        if (row.source.color == NONE) {
            diag_error(diags, "bad-color", entry->where, "\"%s\" is given no color", entry->name);
            diag_hint(diags, "write name = rrggbb");
        } else {
            PUSH(table->arena, table->rows, row);
        }
    }
}

void read_definitions(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    Diagnostics found = {.arena = table->arena};
    (table->game == GAME_EU5 ? read_named : read_numbered)(table, path, text, &found);
    diag_append_capped(&found, path, "faulty rows", diags);
}
