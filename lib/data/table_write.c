#include "data/table_write.h"

#include "source/tables/csv.h"
#include "source/text/names.h"

#include <stdlib.h>

// A line of the new table.
typedef struct {
    const char *key;
    uint32_t row;  // among the carried ones, or NONE for one that only a filled column calls for
    uint32_t slot; // 2r + 1 in the place of the old row r, and 2r just after the one before it
} TableLine;

typedef VEC(Slice) CellSpans;

typedef struct {
    Arena *arena, *scratch; // `scratch` is emptied after each line
    const Carried *carried;
    const DataTable *table;
    const Atlas *atlas;
    const DataColumn **filled; // for each column that the table lacks. Else NULL
    Slice *booleans;           // for each such column, a word in its language
    uint32_t *at;              // each column's cell, those that are added too
    uint32_t width;            // of the new header
    Slice line_end;
    VEC(TableLine) lines;
    Text text;
} TableWriter;

static CellSpans spans_of(const TableWriter *writer, Slice line) {
    CsvReader csv = {.arena = writer->scratch,
                     .rest = line,
                     .separator = writer->table->separator,
                     .keeps_spans = true};
    csv_next(&csv);
    return (CellSpans){csv.spans.items, csv.spans.count, csv.spans.capacity};
}

static CellSpans spans_of_row(const TableWriter *writer, uint32_t row) {
    return row == NONE ? (CellSpans){0} : spans_of(writer, writer->table->rows.items[row].text);
}

static Slice span_at(CellSpans spans, uint32_t at) {
    return at < spans.count ? spans.items[at] : slice_of("");
}

static Slice line_end_of(Slice line) {
    size_t size = line.size;
    while (size && (line.bytes[size - 1] == '\n' || line.bytes[size - 1] == '\r')) {
        size--;
    }
    return slice_from(line, size);
}

// A key or a number, with the spaces and quotes that `model` has.
static Slice cell_like(const TableWriter *writer, const char *word, Slice model) {
    size_t before = 0;
    size_t after = 0;
    while (before < model.size && model.bytes[before] == ' ') {
        before++;
    }
    while (before + after < model.size && model.bytes[model.size - 1 - after] == ' ') {
        after++;
    }
    bool is_quoted = (before < model.size && model.bytes[before] == '"') ||
                     strchr(word, writer->table->separator);
    const char *quote = is_quoted ? "\"" : "";
    return slice_of(string_format(writer->scratch, "%*s%s%s%s%*s", (int)before, "", quote, word,
                                  quote, (int)after, ""));
}

static Slice text_cell(const TableWriter *writer, const char *string) {
    Text cell = {.arena = writer->scratch};
    csv_add_cell(&cell, string);
    return text_slice(&cell);
}

// The first value in a column, without its quotes.
static Slice first_word(const TableWriter *writer, const TableColumn *column) {
    for (uint32_t row = 0; column_is_in_table(column) && row < writer->table->rows.count; row++) {
        if (column->cells.values[row].is_set) {
            Slice word = name_trim(span_at(spans_of_row(writer, row), column->at));
            return word.size > 1 && word.bytes[0] == '"' ? (Slice){word.bytes + 1, word.size - 2}
                                                         : word;
        }
    }
    return slice_of("");
}

// A number is written in `form`, and the cell has the spaces and quotes of `model`.
static Slice value_cell(const TableWriter *writer, uint32_t column, DataValue value,
                        const CellValues *form, Slice model) {
    DataType type = writer->table->columns.items[column].source->type;
    if (!value.is_set || type == DATA_TEXT) {
        return text_cell(writer, value.is_set ? value.text : "");
    }
    return cell_like(
        writer,
        type == DATA_BOOLEAN
            ? cell_of_boolean(writer->scratch, value.number, writer->booleans[column])
            : cell_of_number(writer->scratch, value.number, form, writer->table->marks),
        model);
}

static Slice filled_cell(const TableWriter *writer, uint32_t column, const char *key) {
    const DataColumn *filled = writer->filled[column];
    uint32_t place = atlas_find(writer->atlas, writer->table->source->level, key);
    return value_cell(writer, column, place == NONE ? (DataValue){0} : filled->values[place],
                      &(CellValues){.decimals = filled->decimals}, slice_of(""));
}

static void put_cell(const TableWriter *writer, CellSpans *cells, uint32_t at, Slice cell) {
    while (cells->count <= at) {
        PUSH(writer->scratch, *cells, slice_of(""));
    }
    cells->items[at] = cell;
}

static void add_line(TableWriter *writer, CellSpans cells, Slice line_end) {
    for (uint32_t i = 0; i < cells.count; i++) {
        text_add_slice(&writer->text, (Slice){&writer->table->separator, i > 0});
        text_add_slice(&writer->text, cells.items[i]);
    }
    text_add_slice(&writer->text, line_end.size ? line_end : writer->line_end);
    arena_reset(writer->scratch);
}

static void put_value(const TableWriter *writer, uint32_t column, uint32_t row, CellSpans model,
                      CellSpans *cells) {
    const TableColumn *own = &writer->table->columns.items[column];
    uint32_t old = writer->carried->rows.items[row].own;
    DataValue was = old == NONE ? (DataValue){0} : own->cells.values[old];
    DataValue value = carried_value(writer->carried, column, row);
    if (value.is_set != was.is_set || value.number != was.number ||
        !string_equal(value.text, was.text)) {
        put_cell(writer, cells, own->at,
                 value_cell(writer, column, value, &own->cells, span_at(model, own->at)));
    }
}

static void write_row(TableWriter *writer, TableLine line) {
    const DataTable *table = writer->table;
    CarriedRow row = line.row == NONE ? (CarriedRow){.own = NONE, .copied = NONE, .near = NONE}
                                      : writer->carried->rows.items[line.row];
    CellSpans cells = spans_of_row(writer, row.own);
    CellSpans copied = spans_of_row(writer, row.own == NONE ? row.copied : NONE);
    uint32_t like = row.own != NONE ? row.own : row.near != NONE ? row.near : 0;
    CellSpans model = spans_of_row(writer, table->rows.count ? like : NONE);
    if (row.own == NONE) {
        put_cell(writer, &cells, writer->width - 1, slice_of(""));
    }
    if (row.own != line.row || row.own == NONE) {
        put_cell(writer, &cells, table->key_at,
                 cell_like(writer, line.key, span_at(model, table->key_at)));
    }
    for (uint32_t i = 0; i < table->columns.count; i++) {
        if (writer->filled[i]) {
            put_cell(writer, &cells, writer->at[i], filled_cell(writer, i, line.key));
        } else if (line.row != NONE &&
                   (writer->carried->shared[i] || carried_setting(writer->carried, i, line.row))) {
            put_value(writer, i, line.row, model, &cells);
        } else if (copied.count) {
            put_cell(writer, &cells, writer->at[i], span_at(copied, writer->at[i]));
        }
    }
    add_line(writer, cells,
             row.own == NONE ? slice_of("") : line_end_of(table->rows.items[row.own].text));
}

static void write_header(TableWriter *writer) {
    const DataTable *table = writer->table;
    CellSpans cells = spans_of(writer, table->header);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        writer->booleans[i] = first_word(writer, column);
        writer->at[i] = column_is_in_table(column) ? column->at : cells.count;
        if (column_is_in_table(column)) {
            continue;
        }
        put_cell(writer, &cells, cells.count, text_cell(writer, column->source->name));
        FOR_EACH (built, writer->atlas->data[table->source->level]) {
            writer->filled[i] =
                string_equal(built->name, column->source->name) ? built : writer->filled[i];
        }
    }
    writer->width = cells.count;
    add_line(writer, cells, line_end_of(table->header));
}

// A table that is sorted by key stays so. In any other, a new row follows the one that it stems
// from, so that two branches seldom add theirs on the same line.
static uint32_t slot_of_new(const DataTable *table, bool is_sorted, const char *key,
                            uint32_t near) {
    uint32_t low = 0;
    for (uint32_t high = table->rows.count; is_sorted && low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(table->rows.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return 2 * (is_sorted ? low : near == NONE ? table->rows.count : near + 1);
}

// Ground descends only from ground, and water from water. So with a row for all that are alike,
// none is missing afterwards.
static bool is_filled(const DataTable *table, Kind kind) {
    FOR_EACH (column, table->columns) {
        for (Kind other = 0; !column_is_in_table(column) && other < KIND_COUNT; other++) {
            if (column->source->fill.kinds[other] && kinds_alike(kind, other)) {
                return true;
            }
        }
    }
    return false;
}

static void list_lines(TableWriter *writer) {
    const DataTable *table = writer->table;
    bool is_sorted = true;
    for (uint32_t i = 1; i < table->rows.count; i++) {
        is_sorted &= strcmp(table->rows.items[i - 1].key, table->rows.items[i].key) < 0;
    }
    Table listed = {.arena = writer->arena};
    for (uint32_t i = 0; i < writer->carried->rows.count; i++) {
        const CarriedRow *row = &writer->carried->rows.items[i];
        bool stays = row->own == i || (row->own != NONE && !is_sorted);
        if (row->stands) {
            table_claim(&listed, slice_of(row->key));
            PUSH(writer->arena, writer->lines,
                 (TableLine){row->key, i,
                             stays ? 2 * row->own + 1
                                   : slot_of_new(table, is_sorted, row->key, row->near)});
        }
    }
    Level level = table->source->level;
    for (uint32_t i = 0; writer->atlas && i < writer->atlas->counts[level]; i++) {
        const AtlasPlace *place = &writer->atlas->places[level][i];
        if (is_filled(table, place->kind) && table_claim(&listed, slice_of(place->key))) {
            PUSH(writer->arena, writer->lines,
                 (TableLine){place->key, NONE, slot_of_new(table, is_sorted, place->key, NONE)});
        }
    }
}

static int by_slot_and_key(const void *left, const void *right) {
    const TableLine *a = left;
    const TableLine *b = right;
    return a->slot != b->slot ? COMPARE(a->slot, b->slot) : strcmp(a->key, b->key);
}

// Whatever stands between the rows, such as comments and empty lines, stays where it is.
static void write_text(TableWriter *writer) {
    const DataTable *table = writer->table;
    Slice old = table->file.text;
    text_add_slice(&writer->text, (Slice){old.bytes, (size_t)(table->header.bytes - old.bytes)});
    write_header(writer);
    const char *copied = table->header.bytes + table->header.size;
    for (uint32_t slot = 0, next = 0; slot <= 2 * table->rows.count; slot++) {
        if (slot % 2) {
            Slice row = table->rows.items[slot / 2].text;
            text_add_slice(&writer->text, (Slice){copied, (size_t)(row.bytes - copied)});
            copied = row.bytes + row.size;
        }
        for (; next < writer->lines.count && writer->lines.items[next].slot == slot; next++) {
            write_row(writer, writer->lines.items[next]);
        }
    }
    Slice rest = slice_from(old, (size_t)(copied - old.bytes));
    text_add_slice(&writer->text, rest);
    if (!rest.size && !line_end_of(old).size) {
        writer->text.size -= line_end_of(text_slice(&writer->text)).size;
    }
}

// A number that told how to read the others may be gone, or a filled column may be too large.
static bool reads_back(Arena *arena, const DataTable *table, Slice saved, Slice text,
                       Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Diagnostics found = {.arena = scratch};
    DecodedText file = {saved, slice_of(slice_copy(scratch, text)), table->file.encoding, false};
    DataTable again;
    bool sound = data_table_parse(scratch, table->source, file, &again, &found);
    if (!sound) {
        const Diagnostic *first = &found.list.items[0];
        diag_error(diags, DIAG_BAD_DATA, (Where){.file = table->source->path},
                   "the fixed table could not be read again: %s", first->message);
        diag_hint(diags, "%s", first->hint ? first->hint : "save it again from a spreadsheet");
    }
    arena_destroy(scratch);
    return sound;
}

// A table in ASCII alone has had no encoding to keep, so its first accent makes it a new one.
static bool starts_anew(const DataTable *table, Slice text) {
    return !table->has_file || (table->file.encoding.unit == 1 &&
                                slice_is_ascii(table->file.saved) && !slice_is_ascii(text));
}

bool table_write(Arena *arena, const Carried *carried, const Atlas *atlas, Slice *saved,
                 Diagnostics *diags) {
    const DataTable *table = carried->table;
    Slice line_end = line_end_of(table->header);
    TableWriter writer = {arena,
                          arena_child(arena),
                          carried,
                          table,
                          atlas,
                          .filled = NEW(arena, const DataColumn *, table->columns.count),
                          .booleans = NEW(arena, Slice, table->columns.count),
                          .at = NEW(arena, uint32_t, table->columns.count),
                          .line_end = line_end.size ? line_end : slice_of("\n"),
                          .text = {.arena = arena}};
    list_lines(&writer);
    if (writer.lines.count) {
        qsort(writer.lines.items, writer.lines.count, sizeof(TableLine), by_slot_and_key);
    }
    write_text(&writer);
    arena_destroy(writer.scratch);
    Slice text = text_slice(&writer.text);
    if (starts_anew(table, text)) {
        Text marked = csv_begin(arena);
        text_add_slice(&marked, text);
        *saved = text_slice(&marked);
    } else if (!text_encode(arena, text, &table->file, saved)) {
        diag_error(diags, DIAG_BAD_DATA, (Where){.file = table->source->path},
                   "the fixed table has letters that %s lacks", table->file.encoding.name);
        diag_hint(diags, "save the file as UTF-8, and run this again");
        return false;
    }
    return reads_back(arena, table, *saved, text, diags);
}
