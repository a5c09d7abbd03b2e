#include "games/common/plain_table.h"

#include "source/tables/definitions.h"

enum { COLUMN_KEPT = DEFINITION_COLUMNS };

static const ColumnTitle COLUMN_TITLES[] = {
    DEFINITION_TITLES // and what a game needs back:
    {"terrain", COLUMN_KEPT + KEPT_TERRAIN},
    {"coastal", COLUMN_KEPT + KEPT_COASTAL},
    {"game_province", COLUMN_KEPT + KEPT_PROVINCE},
    {"game_area", COLUMN_KEPT + KEPT_AREA},
    {"game_continent", COLUMN_KEPT + KEPT_CONTINENT},
};

// An id with a prefix is the name too.
static void read_id_cell(const GameTable *table, const Sheet *sheet, SourceRow *row) {
    Slice cell = sheet_cell(sheet, COLUMN_ID);
    Slice digits = cell;
    while (table->game->ids_have_prefix && digits.size &&
           (digits.bytes[0] < '0' || digits.bytes[0] > '9')) {
        digits = slice_from(digits, 1);
    }
    if (digits.size < cell.size && !row->name[LEVEL_LOCATION]) {
        row->name[LEVEL_LOCATION] = name_clean(table->arena, cell);
    }
    row->id = cell.size ? cell_as_whole(digits, INT32_MAX) : 0;
    if (row->id == NONE) {
        diag_error(sheet->diags, DIAG_BAD_ID, row->where, "\"%s\" is not an id",
                   slice_copy(table->arena, cell));
        diag_hint(sheet->diags, "write a whole number, or leave it empty to be given one");
    }
}

static GameRow read_plain_row(const GameTable *table, const Sheet *sheet, Indexes others) {
    Arena *arena = table->arena;
    GameRow listed = game_row_at(sheet_where(sheet));
    SourceRow *row = &listed.source;
    row->color = sheet_color(sheet);
    if (sheet_has(sheet, COLUMN_KIND)) {
        row->kind = name_as_kind(arena, sheet_cell(sheet, COLUMN_KIND), row->where, sheet->diags);
    }
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        row->name[level] = name_clean(arena, sheet_cell(sheet, COLUMN_NAME + level));
        row->key[level] =
            name_as_key(arena, sheet_cell(sheet, COLUMN_KEY + level),
                        sheet_column_name(sheet, COLUMN_KEY + level), row->where, sheet->diags);
    }
    read_id_cell(table, sheet, row);
    for (uint32_t column = 0; column < KEPT_COUNT; column++) {
        listed.kept[column] = name_clean(arena, sheet_cell(sheet, COLUMN_KEPT + column));
    }
    listed.others = NEW(arena, const char *, others.count);
    for (uint32_t i = 0; i < others.count; i++) {
        listed.others[i] = slice_copy(arena, csv_cell(&sheet->csv, others.items[i]));
    }
    return listed;
}

void plain_table_read(GameTable *table, const char *path, Diagnostics *diags) {
    Slice text;
    if (text_file_read(table->arena, path, (Where){0}, &text, diags)) {
        plain_table_read_text(table, path, text, diags);
    }
}

void plain_table_read_text(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    Arena *arena = table->arena;
    ColumnTitle titles[] = {[COUNT_OF(COLUMN_TITLES)] = {table->game->kind_title, COLUMN_KIND},
                            {table->game->terrain_title, COLUMN_KEPT + KEPT_TERRAIN}};
    memcpy(titles, COLUMN_TITLES, sizeof COLUMN_TITLES);
    Sheet sheet;
    if (!sheet_open_text(arena, path, text, (SheetForm){titles, COUNT_OF(titles), COLUMN_KIND},
                         &sheet, diags)) {
        return;
    }
    if (!sheet_has_color(&sheet)) {
        diag_error(diags, DIAG_MISSING_COLUMN, sheet_where(&sheet),
                   "this is in no game's form, and has no header with a \"color\" column");
        diag_hint(diags, "start a plain table with a line such as: color,key,kind,province,area; "
                         "or name the game with --format");
        return;
    }
    Indexes others = {0};
    table->other_columns.count = 0;
    for (uint32_t i = 0; i < sheet.csv.cells.count; i++) {
        if (sheet_column_named(&sheet, sheet.csv.cells.items[i]) == NONE) {
            PUSH(arena, others, i);
            Slice heading = sheet.csv.cells.items[i];
            PUSH(arena, table->other_columns,
                 heading.size ? slice_copy(arena, heading)
                              : string_format(arena, "column_%u", i + 1));
        }
    }
    Diagnostics found = {.arena = arena};
    for (sheet.diags = &found; sheet_next(&sheet);) {
        PUSH(arena, table->rows, read_plain_row(table, &sheet, others));
    }
    diag_append_capped(&found, path, "faults", diags);
}

static const char *cell_of(const GameRow *row, uint32_t column) {
    return column >= COLUMN_KEPT  ? row->kept[column - COLUMN_KEPT]
           : column >= COLUMN_KEY ? row->source.key[column - COLUMN_KEY]
                                  : row->source.name[column - COLUMN_NAME];
}

static bool is_written(const GameTable *table, uint32_t column) {
    bool filled = column == COLUMN_NAME + LEVEL_LOCATION;
    for (uint32_t i = 0; !filled && i < table->rows.count; i++) {
        filled = cell_of(&table->rows.items[i], column) != NULL;
    }
    return filled;
}

static void add_cell(Text *text, const char *cell) {
    text_add_char(text, ',');
    csv_add_cell(text, cell ? cell : "");
}

Slice plain_table_text(const GameTable *table) {
    Text text = csv_begin(table->arena);
    Indexes columns = {0};
    text_add(&text, "color,kind,id");
    for (size_t i = 0; i < COUNT_OF(COLUMN_TITLES); i++) {
        if (COLUMN_TITLES[i].column >= COLUMN_NAME && is_written(table, COLUMN_TITLES[i].column)) {
            PUSH(table->arena, columns, COLUMN_TITLES[i].column);
            add_cell(&text, COLUMN_TITLES[i].name);
        }
    }
    FOR_VALUES (other_column, table->other_columns) {
        add_cell(&text, other_column);
    }
    FOR_EACH (row, table->rows) {
        text_addf(&text, "\n#%06x,%s,", row->source.color, KIND_NAMES[row->source.kind]);
        if (row->source.id) {
            text_add_int(&text, row->source.id);
        }
        FOR_VALUES (column, columns) {
            add_cell(&text, cell_of(row, column));
        }
        for (uint32_t i = 0; i < table->other_columns.count; i++) {
            add_cell(&text, row->others ? row->others[i] : NULL);
        }
    }
    text_add_char(&text, '\n');
    return text_slice(&text);
}
