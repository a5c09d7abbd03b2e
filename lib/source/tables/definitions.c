#include "source/tables/definitions.h"

#include "source/text/decode.h"
#include "source/text/names.h"

enum { MAX_ID = INT32_MAX };

static const ColumnTitle COLUMN_TITLES[] = {DEFINITION_TITLES};

static uint32_t read_id(const Sheet *sheet) {
    Slice cell = sheet_cell(sheet, COLUMN_ID);
    uint32_t id = cell.size ? cell_as_whole(cell, MAX_ID) : 0;
    if (id == NONE) {
        diag_error(sheet->diags, DIAG_BAD_ID, sheet_where(sheet), "\"%s\" is not an id",
                   slice_copy(sheet->scratch, cell));
        diag_hint(sheet->diags, "write a whole number up to %d, or leave it empty to be given one",
                  MAX_ID);
    }
    return id;
}

// Most rows repeat the parents of the row before them, and can share its strings.
static bool repeats(Slice cell, const char *earlier) {
    return earlier && slice_is(cell, earlier);
}

static SourceRow read_row(Arena *arena, const Sheet *sheet, const SourceRow *last) {
    SourceRow row = {.kind = KIND_LAND, .where = sheet_where(sheet), .is_location = true};
    row.color = sheet_color(sheet);
    row.id = read_id(sheet);
    if (sheet_has(sheet, COLUMN_KIND)) {
        row.kind =
            name_as_kind(sheet->scratch, sheet_cell(sheet, COLUMN_KIND), row.where, sheet->diags);
    }
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        Slice name = sheet_cell(sheet, COLUMN_NAME + level);
        Slice key = sheet_cell(sheet, COLUMN_KEY + level);
        row.name[level] =
            repeats(name, last->name[level]) ? last->name[level] : name_clean(arena, name);
        row.key[level] = repeats(key, last->key[level])
                             ? last->key[level]
                             : name_as_key(arena, key, sheet_column_name(sheet, COLUMN_KEY + level),
                                           row.where, sheet->diags);
    }
    return row;
}

// The lower id comes first, and a row without one last.
static int compare_rows(const SourceRow *a, const SourceRow *b) {
    int order = COMPARE(a->unlisted, b->unlisted);
    order = order ? order : COMPARE(a->id - 1, b->id - 1);
    for (size_t level = 0; !order && level < LEVEL_COUNT; level++) {
        order = name_compare(a->key[level], b->key[level]);
        order = order ? order : name_compare(a->name[level], b->name[level]);
    }
    return order ? order : COMPARE(a->kind, b->kind);
}

void definitions_settle_repeat(SourceRow *held, const SourceRow *other, Diagnostics *diags) {
    bool replaces = compare_rows(other, held) < 0;
    SourceRow ignored = replaces ? *held : *other;
    *held = replaces ? *other : *held;
    if (!ignored.unlisted) {
        diag_warning(diags, DIAG_REPEATED_COLOR, ignored.where,
                     "the color #%06x is also on %s, so this row is ignored", ignored.color,
                     where_from(diags->arena, ignored.where, held->where));
        diag_hint(diags, "give one of the two another color, or remove this row");
    }
}

static void read_rows(Arena *arena, Sheet *sheet, Legend *legend) {
    Diagnostics *diags = sheet->diags;
    Diagnostics repeated = {.arena = sheet->scratch};
    SourceRows *rows = &legend->rows;
    rows->capacity = sheet->line_count;
    rows->items = NEW_RAW(arena, SourceRow, rows->capacity);
    legend->complete = true;
    SourceRow row = {0};
    for (uint32_t failures = diags->failures; sheet_next(sheet); failures = diags->failures) {
        row = read_row(arena, sheet, &row);
        if (row.color == NONE) {
            legend->complete = false;
            continue;
        }
        bool sound = diags->failures == failures;
        uint32_t held =
            table_add_number(&legend->colors, row.color, sound ? rows->count : FAULTY_ROW);
        if (held == rows->count) {
            PUSH(arena, *rows, row);
        } else if (sound && held != FAULTY_ROW) {
            definitions_settle_repeat(&rows->items[held], &row, &repeated);
        }
    }
    legend->complete = legend->complete && !sheet->csv.open_quote;
    diag_append_capped(&repeated, sheet->path, "repeated colors", diags);
}

Legend definitions_parse(Arena *arena, Arena *scratch, const char *path, Slice text,
                         Diagnostics *diags) {
    Legend legend = {.colors = {.arena = scratch}};
    Arena *cells = arena_child(scratch);
    SheetForm form = {COLUMN_TITLES, COUNT_OF(COLUMN_TITLES), COLUMN_KIND};
    Sheet sheet;
    if (sheet_open_text(cells, path, text, form, &sheet, diags)) {
        if (sheet_has_color(&sheet)) {
            read_rows(arena, &sheet, &legend);
        } else {
            diag_error(diags, DIAG_MISSING_COLUMN, sheet_where(&sheet),
                       "the definitions have no header with a \"color\" column");
            diag_hint(diags, "start them with a line such as: color,kind,id,key,name; or let mapc "
                             "import read a game's own file");
        }
    }
    arena_destroy(cells);
    return legend;
}

Legend definitions_read(Arena *arena, Arena *scratch, const char *path, Where wanted_by,
                        Diagnostics *diags) {
    Arena *file = arena_child(scratch);
    Slice text;
    Legend legend = text_file_read(file, path, wanted_by, &text, diags)
                        ? definitions_parse(arena, scratch, path, text, diags)
                        : (Legend){.colors = {.arena = scratch}};
    arena_destroy(file);
    return legend;
}

void definitions_check_unique(Arena *scratch, const SourceRow *rows, uint32_t count,
                              Diagnostics *diags) {
    Table keys = {.arena = scratch};
    Table ids = {.arena = scratch};
    Diagnostics found = {.arena = scratch};
    for (uint32_t i = 0; i < count; i++) {
        const SourceRow *row = &rows[i];
        const char *key = row->only_reserves ? NULL : row->key[LEVEL_LOCATION];
        uint32_t first = key ? table_add(&keys, slice_of(key), i) : i;
        if (first != i) {
            diag_error(&found, DIAG_REPEATED_KEY, row->where, "the key %s is already on %s", key,
                       where_from(scratch, row->where, rows[first].where));
            diag_hint(&found, "change or clear one of the two, or %s",
                      row->is_feature ? "join both in one feature" : "paint both in one color");
        }
        first = row->id ? table_add_number(&ids, row->id, i) : i;
        if (first != i) {
            diag_error(&found, DIAG_REPEATED_ID, row->where, "the id %u is already on %s", row->id,
                       where_from(scratch, row->where, rows[first].where));
            diag_hint(&found, "change one of the two, or clear it to be given a new one");
        }
    }
    if (found.list.count) {
        diag_append_capped(&found, found.list.items[0].where.file, "repeated keys and ids", diags);
    }
}
