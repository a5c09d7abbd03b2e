#include "source/tables/legend.h"

#include "source/text/names.h"

enum {
    COLUMN_KIND = COLOR_COLUMNS,
    COLUMN_AREA, // and the levels above it
    COLUMN_KEY = COLUMN_AREA + LEVEL_COUNT - LEVEL_AREA,
    COLUMN_VALUE = COLOR_COLUMNS, // in a legend of terrain or data, as is the next
    COLUMN_NAME,
};

static const ColumnTitle COLUMN_TITLES[] = {
    COLOR_TITLES,
    {"kind", COLUMN_KIND},
    {"area", COLUMN_AREA},
    {"region", COLUMN_AREA + 1},
    {"subcontinent", COLUMN_AREA + 2},
    {"continent", COLUMN_AREA + 3},
    {"key", COLUMN_KEY},
    {"area_key", COLUMN_KEY},
    {"region_key", COLUMN_KEY + 1},
    {"subcontinent_key", COLUMN_KEY + 2},
    {"continent_key", COLUMN_KEY + 3},
};

// The missing column that `title` differs from by a letter or so, if any.
static const char *near_miss(const Sheet *sheet, const char *title) {
    if (string_equal(title, "name")) {
        return sheet_has(sheet, COLUMN_AREA) ? NULL : "area";
    }
    const char *names[COUNT_OF(COLUMN_TITLES)];
    for (size_t i = 0; i < COUNT_OF(COLUMN_TITLES); i++) {
        names[i] = sheet_column_name(sheet, COLUMN_TITLES[i].column);
    }
    const char *nearest = string_nearest(title, names, COUNT_OF(names));
    if (!nearest) {
        return NULL;
    }
    uint32_t column = sheet_column_named(sheet, slice_of(nearest));
    bool wanted = column == COLUMN_COLOR ? !sheet_has_color(sheet)
                                         : column >= COLUMN_KIND && !sheet_has(sheet, column);
    // Among words this short, the nearest is often just another word.
    return wanted && title[0] == nearest[0] ? nearest : NULL;
}

static void check_spelling(const Sheet *sheet) {
    FOR_EACH (cell, sheet->csv.cells) {
        const char *meant = near_miss(sheet, name_lower(sheet->scratch, *cell));
        if (meant && sheet_column_named(sheet, *cell) == NONE) {
            diag_warning(sheet->diags, DIAG_UNKNOWN_COLUMN, sheet_where(sheet),
                         "the column \"%s\" is ignored", slice_copy(sheet->scratch, *cell));
            diag_hint(sheet->diags, "did you mean \"%s\"?", meant);
        }
    }
}

// A legend needs colors, and its form's vital column.
static bool check_columns(const Sheet *sheet, const char *example) {
    bool has_vital = sheet_has(sheet, sheet->form.vital);
    if (has_vital && sheet_has_color(sheet)) {
        return true;
    }
    const char *vital = sheet_column_name(sheet, sheet->form.vital);
    if (has_vital || sheet_has_color(sheet)) {
        diag_error(sheet->diags, DIAG_MISSING_COLUMN, sheet_where(sheet),
                   "the legend has no \"%s\" column", has_vital ? "color" : vital);
    } else {
        diag_error(sheet->diags, DIAG_MISSING_COLUMN, sheet_where(sheet),
                   "the legend has no header with the columns \"color\" and \"%s\"", vital);
    }
    diag_hint(sheet->diags, "start it with a line such as: %s", example);
    return false;
}

static void read_place(Arena *arena, const Sheet *sheet, SourceRow *row) {
    row->kind =
        name_as_kind(sheet->scratch, sheet_cell(sheet, COLUMN_KIND), row->where, sheet->diags);
    for (size_t level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        row->name[level] = name_clean(arena, sheet_cell(sheet, COLUMN_AREA + level - LEVEL_AREA));
        row->key[level] = name_as_key(arena, sheet_cell(sheet, COLUMN_KEY + level - LEVEL_AREA),
                                      KEY_FIELDS[level], row->where, sheet->diags);
    }
}

static void read_value(Arena *arena, const Sheet *sheet, SourceRow *row) {
    row->name[0] = name_clean(arena, sheet_cell(sheet, sheet->form.vital));
}

static void read_rows(Arena *arena, Sheet *sheet,
                      void (*read_cells)(Arena *arena, const Sheet *sheet, SourceRow *row),
                      Legend *legend) {
    Diagnostics *diags = sheet->diags;
    Table lines = {.arena = sheet->scratch}; // on which each color was first listed
    legend->complete = true;
    for (uint32_t failures = diags->failures; sheet_next(sheet); failures = diags->failures) {
        SourceRow row = {.where = sheet_where(sheet), .color = sheet_color(sheet)};
        read_cells(arena, sheet, &row);
        if (row.color == NONE) {
            legend->complete = false;
            continue;
        }
        bool sound = diags->failures == failures;
        uint32_t first = table_add_number(&lines, row.color, row.where.line);
        if (first != row.where.line) {
            diag_error(diags, DIAG_REPEATED_COLOR, row.where,
                       "the color #%06x is already on line %u", row.color, first);
            diag_hint(diags, "give one of the two rows another color, or remove it");
        }
        table_add_number(&legend->colors, row.color, sound ? legend->rows.count : FAULTY_ROW);
        if (sound) {
            PUSH(arena, legend->rows, row);
        }
    }
    legend->complete = legend->complete && !sheet->csv.open_quote;
}

Legend legend_read(Arena *arena, const char *path, Where wanted_by, Diagnostics *diags) {
    Legend legend = {.colors = {.arena = arena}};
    Arena *scratch = arena_child(arena);
    SheetForm form = {COLUMN_TITLES, COUNT_OF(COLUMN_TITLES), COLUMN_KIND};
    Sheet sheet;
    if (sheet_open(scratch, path, wanted_by, form, &sheet, diags)) {
        check_spelling(&sheet);
        if (check_columns(&sheet, "color,kind,area,region")) {
            read_rows(arena, &sheet, read_place, &legend);
        }
    }
    arena_destroy(scratch);
    return legend;
}

Legend legend_read_column(Arena *arena, const char *path, const char *column, Where wanted_by,
                          Diagnostics *diags) {
    const ColumnTitle titles[] = {COLOR_TITLES, {column, COLUMN_VALUE}, {"name", COLUMN_NAME}};
    Legend legend = {.colors = {.arena = arena}};
    Arena *scratch = arena_child(arena);
    SheetForm form = {titles, COUNT_OF(titles), COLUMN_VALUE};
    Sheet sheet;
    if (sheet_open(scratch, path, wanted_by, form, &sheet, diags)) {
        legend.separator = sheet.csv.separator;
        if (!sheet_has(&sheet, COLUMN_VALUE) && sheet_has(&sheet, COLUMN_NAME)) {
            sheet.form.vital = COLUMN_NAME;
        }
        if (check_columns(&sheet, string_format(scratch, "color,%s", column))) {
            read_rows(arena, &sheet, read_value, &legend);
        }
    }
    arena_destroy(scratch);
    return legend;
}
