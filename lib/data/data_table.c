#include "data/data_table.h"

#include "base/table.h"
#include "os/file.h"
#include "source/settings/map_file.h"
#include "source/tables/sheet.h"
#include "source/text/names.h"

// The map file's columns follow it.
enum { COLUMN_KEY };

typedef struct {
    Arena *arena;
    DataTable *table;
    Sheet sheet;
    uint32_t header_cells; // with the empty ones at its end
    Table lines;           // on which each key stands
    DataCells *cells;      // of each column
    Diagnostics splits;    // rows in which a number seems to be cut in two
    bool has_exact_row;    // one that has as many cells as the header
} TableReader;

static void report_missing(const TableReader *reader, const char *name, const char *hint) {
    const Sheet *sheet = &reader->sheet;
    Strings titles = {0};
    FOR_EACH (cell, sheet->csv.cells) {
        if (sheet_column_named(sheet, *cell) == NONE) {
            PUSH(sheet->scratch, titles, slice_copy(sheet->scratch, *cell));
        }
    }
    const char *nearest = string_nearest(name, titles.items, titles.count);
    diag_error(sheet->diags, DIAG_MISSING_COLUMN, (Where){sheet->path, MAX(sheet->csv.line, 1), 0},
               "the table has no \"%s\" column", name);
    diag_hint(sheet->diags, "%s",
              nearest ? string_format(sheet->scratch, "is \"%s\" meant to be it?", nearest) : hint);
}

static bool read_header(TableReader *reader) {
    DataTable *table = reader->table;
    const Sheet *sheet = &reader->sheet;
    if (!sheet_has(sheet, COLUMN_KEY)) {
        report_missing(reader, "key", "name it in the first line; it says whose row each is");
        return false;
    }
    table->separator = sheet->csv.separator;
    table->marks = marks_of_separator(table->separator);
    table->header = csv_record(&sheet->csv);
    table->key_at = sheet->header.at[COLUMN_KEY];
    reader->header_cells = sheet->csv.width;
    FOR_EACH (source, table->source->columns) {
        TableColumn column = {source, .at = sheet->header.at[table->columns.count + 1]};
        PUSH(reader->arena, table->columns, column);
        if (table->has_file && !column_is_in_table(&column) && !source->fill.type) {
            report_missing(reader, source->name,
                           "add it, or take it out of the map file's \"data\"");
        }
    }
    return !sheet->diags->failures;
}

static bool is_digits(Slice cell) {
    size_t size = cell.size && cell.bytes[0] == '-';
    while (size < cell.size && cell.bytes[size] >= '0' && cell.bytes[size] <= '9') {
        size++;
    }
    return size && size == cell.size;
}

// An unquoted 1,5 shifts the cells after it. Where the last of them is empty, nothing is left over.
static void note_split(TableReader *reader, const TableColumn *column, const DataCell *cell) {
    const CsvReader *csv = &reader->sheet.csv;
    Slice next = csv_cell(csv, column->at + 1);
    if (csv->separator == ',' && csv->width > reader->header_cells &&
        csv->cells.count <= reader->sheet.header.width && data_is_number(column->source->type) &&
        is_digits(cell->text) && is_digits(next)) {
        diag_error(&reader->splits, DIAG_EXTRA_CELLS, cell->where,
                   "this row has a comma too many, so \"%.*s,%.*s\" may be one number or two",
                   (int)cell->text.size, cell->text.bytes, (int)next.size, next.bytes);
        diag_hint(&reader->splits, "write the number without a comma, or remove the row's last");
    }
}

static const char *read_key(TableReader *reader) {
    const Sheet *sheet = &reader->sheet;
    Where where = {sheet->path, sheet->csv.line, reader->table->key_at + 1};
    Slice cell = sheet_cell(sheet, COLUMN_KEY);
    if (!cell.size) {
        diag_error(sheet->diags, DIAG_BAD_CELL, where,
                   "this row has nothing in the column \"key\"");
        diag_hint(sheet->diags, "give it a key, or remove it; a comment starts with \"# \"");
        return NULL;
    }
    const char *key = name_as_key(reader->arena, cell, "key", where, sheet->diags);
    uint32_t first = key ? table_add(&reader->lines, slice_of(key), where.line) : where.line;
    if (first != where.line) {
        diag_error(sheet->diags, DIAG_REPEATED_KEY, where,
                   "the key %s already has a row, on line %u", key, first);
        diag_hint(sheet->diags, "keep one of the two");
    }
    return key;
}

static void read_row(TableReader *reader) {
    DataTable *table = reader->table;
    const CsvReader *csv = &reader->sheet.csv;
    PUSH(reader->arena, table->rows, (DataRow){read_key(reader), csv->line, csv_record(csv)});
    reader->has_exact_row |= csv->width == reader->header_cells;
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        if (column_is_in_table(column)) {
            DataCell cell = {csv_cell(csv, column->at),
                             {reader->sheet.path, csv->line, column->at + 1}};
            PUSH(reader->sheet.scratch, reader->cells[i], cell);
            note_split(reader, column, &cell);
        }
    }
}

static CellRules rules_of(const ColumnSource *source) {
    int usual = source->type == DATA_DECIMAL && source->is_shared ? USUAL_DECIMALS : 0;
    return (CellRules){source->name, source->type, .is_summed = source->is_shared,
                       .wanted_decimals = source->decimals < 0 ? usual : source->decimals,
                       .most_decimals = source->decimals};
}

static void read_rows(TableReader *reader) {
    DataTable *table = reader->table;
    reader->cells = NEW(reader->sheet.scratch, DataCells, table->columns.count);
    while (sheet_next(&reader->sheet)) {
        if (slice_starts_with(csv_record(&reader->sheet.csv), "<<<<<<<")) {
            diag_error(reader->sheet.diags, DIAG_BAD_DATA, sheet_where(&reader->sheet),
                       "git left a conflict here");
            diag_hint(reader->sheet.diags,
                      "take one side's table whole, as by git checkout --ours, and run mapc data "
                      "--fix; the rows of both sides would count the same values twice");
            break;
        }
        read_row(reader);
    }
    if (reader->has_exact_row) {
        diag_append(reader->sheet.diags, &reader->splits);
    }
    for (uint32_t i = 0; i < table->columns.count; i++) {
        if (data_is_number(table->columns.items[i].source->type)) {
            marks_learn(&table->marks, reader->cells[i]);
        }
    }
    for (uint32_t i = 0; i < table->columns.count; i++) {
        TableColumn *column = &table->columns.items[i];
        column->cells = cells_read(reader->arena, reader->cells[i], rules_of(column->source),
                                   table->marks, reader->sheet.diags);
    }
}

static bool parse(Arena *arena, DataTable *table, Diagnostics *diags) {
    const DataSource *source = table->source;
    Arena *scratch = arena_child(arena);
    Diagnostics faults = {.arena = scratch};
    ColumnTitle *titles = NEW(scratch, ColumnTitle, source->columns.count + 1);
    titles[COLUMN_KEY] = (ColumnTitle){"key", COLUMN_KEY};
    for (uint32_t i = 1; i <= source->columns.count; i++) {
        titles[i] = (ColumnTitle){source->columns.items[i - 1].name, i};
    }
    SheetForm form = {titles, source->columns.count + 1, COLUMN_KEY};
    TableReader reader = {arena, table, .lines = {.arena = scratch}, .splits = {.arena = scratch}};
    if (sheet_open_strict(scratch, source->path, table->file.text, form, &reader.sheet, &faults) &&
        read_header(&reader)) {
        read_rows(&reader);
    }
    diag_append_capped(&faults, source->path, "faults", diags);
    arena_destroy(scratch);
    return !faults.failures;
}

bool data_table_parse(Arena *arena, const DataSource *source, DecodedText file, DataTable *table,
                      Diagnostics *diags) {
    *table = (DataTable){source, .has_file = true, .file = file};
    return parse(arena, table, diags);
}

// A gazetteer or the definitions of painted locations may serve as a table.
static bool is_source(Arena *arena, const MapFile *map, const char *path) {
    Strings sources = map_file_sources(arena, map);
    uint32_t uses = 0;
    FOR_VALUES (source, sources) {
        uses += string_equal(source, path) || file_is_same(source, path);
    }
    return uses > 1;
}

bool data_table_read(Arena *arena, const MapFile *map, const DataSource *source, DataTable *table,
                     Diagnostics *diags) {
    bool has_fill = false;
    FOR_EACH (column, source->columns) {
        has_fill |= column->fill.type != FILL_NONE;
    }
    *table =
        (DataTable){source, .has_file = source->path && (!has_fill || file_exists(source->path)),
                    .is_source = source->path && is_source(arena, map, source->path)};
    bool has_text = table->has_file
                        ? text_file_decode(arena, source->path, source->where, &table->file, diags)
                        : text_decode(arena, slice_of("key\n"), &table->file);
    return has_text && parse(arena, table, diags);
}
