#include "source/legend.h"

#include "source/csv.h"
#include "source/decode.h"
#include "source/names.h"

typedef enum {
    COLUMN_COLOR,
    COLUMN_RED,
    COLUMN_GREEN,
    COLUMN_BLUE,
    COLUMN_KIND,
    COLUMN_AREA, // and the levels above it
    COLUMN_KEY = COLUMN_AREA + LEVEL_COUNT - LEVEL_AREA,
    COLUMN_COUNT = COLUMN_KEY + LEVEL_COUNT - LEVEL_AREA,
} Column;

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    "color",         "red",          "green",     "blue", "kind",       "area",
    "region",        "subcontinent", "continent", "key",  "region_key", "subcontinent_key",
    "continent_key",
};

static const struct {
    const char *name;
    Column column;
} OTHER_NAMES[] = {
    {"colour", COLUMN_COLOR}, {"r", COLUMN_RED},        {"g", COLUMN_GREEN},
    {"b", COLUMN_BLUE},       {"area_key", COLUMN_KEY},
};

// How far down a header is looked for.
enum { MAX_TITLE_RECORDS = 100 };

typedef struct {
    uint32_t at[COLUMN_COUNT]; // where each column is, or NONE
    uint32_t found;            // how many of them are there
    uint32_t width;
} Header;

typedef struct {
    Arena *arena;
    const char *path;
    Diagnostics *diags;
    CsvReader csv;
    Header header;
    Table lines; // on which each color was first listed
    Legend legend;
} Reader;

static Where here(const Reader *reader) {
    return (Where){reader->path, reader->csv.line, 0};
}

// Compares letters and digits only, in either case, so "Region Key" is region_key.
static bool is_spelling_of(Slice cell, const char *name) {
    for (size_t i = 0; i < cell.size; i++) {
        char letter = (char)(cell.bytes[i] | 0x20);
        if ((letter >= 'a' && letter <= 'z') || (cell.bytes[i] >= '0' && cell.bytes[i] <= '9')) {
            name += *name == '_';
            if (*name == '\0' || *name++ != letter) {
                return false;
            }
        }
    }
    return *name == '\0';
}

static Column column_named(Slice cell) {
    for (size_t i = 0; i < COUNT_OF(OTHER_NAMES); i++) {
        if (is_spelling_of(cell, OTHER_NAMES[i].name)) {
            return OTHER_NAMES[i].column;
        }
    }
    size_t column = 0;
    while (column < COLUMN_COUNT && !is_spelling_of(cell, COLUMN_NAMES[column])) {
        column++;
    }
    return (Column)column;
}

static Header header_of(const CsvReader *csv) {
    Header header = {.width = csv->cells.count};
    memset(header.at, 0xff, sizeof header.at);
    for (uint32_t i = 0; i < csv->cells.count; i++) {
        Column column = column_named(csv->cells.items[i]);
        if (column != COLUMN_COUNT && header.at[column] == NONE) {
            header.at[column] = i;
            header.found++;
        }
    }
    return header;
}

static bool has_color(const Header *header) {
    const uint32_t *at = header->at;
    return at[COLUMN_COLOR] != NONE ||
           (at[COLUMN_RED] != NONE && at[COLUMN_GREEN] != NONE && at[COLUMN_BLUE] != NONE);
}

// Leaves the reader on the first record that names the most columns, with whichever separator.
static void find_header(Reader *reader, Slice text) {
    reader->header = header_of(&reader->csv);
    CsvReader best = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        CsvReader csv = {.arena = reader->arena, .rest = text, .separator = *separator};
        CsvReader before = csv;
        for (int record = 0; record < MAX_TITLE_RECORDS && csv_next(&csv); record++) {
            Header header = header_of(&csv);
            if (header.found > reader->header.found) {
                reader->header = header;
                best = before;
            }
            before = csv;
        }
    }
    reader->csv = best;
    csv_next(&reader->csv);
}

// The missing column that `title` differs from by a letter or so, if any.
static const char *near_miss(const Header *header, const char *title) {
    if (string_equal(title, "name")) {
        return header->at[COLUMN_AREA] == NONE ? COLUMN_NAMES[COLUMN_AREA] : NULL;
    }
    const char *nearest = string_nearest(title, COLUMN_NAMES, COLUMN_COUNT);
    Column column = nearest ? column_named(slice_of(nearest)) : COLUMN_COUNT;
    bool wanted = column == COLUMN_COLOR ? !has_color(header)
                                         : column >= COLUMN_KIND && column < COLUMN_COUNT &&
                                               header->at[column] == NONE;
    // Among words this short, the nearest is often just another word.
    return wanted && title[0] == nearest[0] ? nearest : NULL;
}

static bool check_header(Reader *reader) {
    const Header *header = &reader->header;
    Diagnostics *diags = reader->diags;
    for (uint32_t i = 0; i < reader->csv.cells.count; i++) {
        Slice cell = reader->csv.cells.items[i];
        Column column = column_named(cell);
        const char *meant = near_miss(header, name_lower(reader->arena, cell));
        if (column != COLUMN_COUNT && header->at[column] != i) {
            diag_error(diags, "repeated-column", here(reader), "columns %u and %u are both \"%s\"",
                       header->at[column] + 1, i + 1, COLUMN_NAMES[column]);
            diag_hint(diags, "rename or remove one");
        } else if (column == COLUMN_COUNT && meant) {
            diag_warning(diags, "unknown-column", here(reader), "the column \"%s\" is ignored",
                         slice_copy(reader->arena, cell));
            diag_hint(diags, "did you mean \"%s\"?", meant);
        }
    }
    bool has_kind = header->at[COLUMN_KIND] != NONE;
    if (!has_color(header) || !has_kind) {
        diag_error(diags, "missing-column", here(reader), "the legend has no %s",
                   has_kind            ? "\"color\" column"
                   : has_color(header) ? "\"kind\" column"
                                       : "header with the columns \"color\" and \"kind\"");
        diag_hint(diags, "start it with a line such as: color,kind,area,region");
        return false;
    }
    return true;
}

// NONE unless it is #rrggbb, 0xrrggbb, bare, #rgb or an opaque #rrggbbff.
static uint32_t parse_hex(Slice cell) {
    bool hash = cell.size && cell.bytes[0] == '#';
    bool prefixed = cell.size > 2 && cell.bytes[0] == '0' && (cell.bytes[1] | 0x20) == 'x';
    size_t start = hash ? 1 : prefixed ? 2 : 0;
    size_t digits = cell.size - start;
    bool doubled = hash && digits == 3;
    uint32_t color = 0;
    for (size_t i = start; i < cell.size; i++) {
        int digit = hex_digit(cell.bytes[i]);
        if (digit < 0) {
            return NONE;
        }
        color = doubled ? color << 8 | (uint32_t)digit * 0x11 : color << 4 | (uint32_t)digit;
    }
    if (hash && digits == 8 && (color & 0xff) == 0xff) {
        return color >> 8;
    }
    return doubled || digits == 6 ? color : NONE;
}

// NONE unless it is a whole number up to 255. Data frames write those as 12.0.
static uint32_t parse_channel(Slice cell) {
    if (cell.size > 2 && memcmp(cell.bytes + cell.size - 2, ".0", 2) == 0) {
        cell.size -= 2;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.bytes[i] < '0' || cell.bytes[i] > '9' || value > 255) {
            return NONE;
        }
        value = value * 10 + (uint32_t)(cell.bytes[i] - '0');
    }
    return cell.size && value <= 255 ? value : NONE;
}

static Slice cell_in(const Reader *reader, size_t column) {
    return csv_cell(&reader->csv, reader->header.at[column]);
}

static uint32_t read_channels(Reader *reader) {
    uint32_t color = 0;
    for (size_t column = COLUMN_RED; column <= COLUMN_BLUE; column++) {
        uint32_t channel = parse_channel(cell_in(reader, column));
        if (channel == NONE) {
            diag_error(reader->diags, "bad-color", here(reader), "\"%s\" is not an amount of %s",
                       slice_copy(reader->arena, cell_in(reader, column)), COLUMN_NAMES[column]);
            diag_hint(reader->diags, "write a whole number from 0 to 255");
            return NONE;
        }
        color = color << 8 | channel;
    }
    return color;
}

static uint32_t read_color(Reader *reader) {
    if (reader->header.at[COLUMN_COLOR] == NONE) {
        return read_channels(reader);
    }
    const char *cell = slice_copy(reader->arena, cell_in(reader, COLUMN_COLOR));
    uint32_t color = parse_hex(slice_of(cell));
    if (color == NONE) {
        diag_error(reader->diags, "bad-color", here(reader), "%s",
                   *cell ? string_format(reader->arena, "\"%s\" is not a color", cell)
                         : "the color is missing");
        diag_hint(reader->diags, "write it as #rrggbb: without the #, spreadsheets take some "
                                 "colors for numbers");
    }
    return color;
}

static void read_row(Reader *reader) {
    Arena *arena = reader->arena;
    Diagnostics *diags = reader->diags;
    Legend *legend = &reader->legend;
    uint32_t failures = diags->failures;
    uint32_t color = read_color(reader);
    SourceRow row = {.where = here(reader)};
    row.kind = name_as_kind(arena, cell_in(reader, COLUMN_KIND), row.where, diags);
    for (size_t level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        row.name[level] = name_clean(arena, cell_in(reader, COLUMN_AREA + level - LEVEL_AREA));
        row.key[level] = name_as_key(arena, cell_in(reader, COLUMN_KEY + level - LEVEL_AREA),
                                     KEY_FIELDS[level], row.where, diags);
    }
    if (reader->csv.cells.count > reader->header.width) {
        diag_error(diags, "extra-cells", row.where, "this row has %u cells, but the header has %u",
                   reader->csv.cells.count, reader->header.width);
        diag_hint(diags, "put quotes round a name that holds the separator, or name the column");
    }
    if (color == NONE) {
        legend->complete = false;
        return;
    }
    bool sound = diags->failures == failures;
    uint32_t first = table_add_number(&reader->lines, color, row.where.line);
    if (first != row.where.line) {
        diag_error(diags, "repeated-color", row.where, "the color #%06x is already on line %u",
                   color, first);
        diag_hint(diags, "give one of the two rows another color, or remove it");
    }
    table_add_number(&legend->colors, color, sound ? legend->rows.count : FAULTY_ROW);
    if (sound) {
        PUSH(arena, legend->rows, row);
    }
}

// A comment, or the header again where two legends were pasted together.
static bool is_remark(const Reader *reader) {
    Slice first = csv_cell(&reader->csv, 0);
    return slice_is(first, "#") ||
           (first.size > 2 && memcmp(first.bytes, "# ", 2) == 0 &&
            cell_in(reader, COLUMN_KIND).size == 0) ||
           is_spelling_of(cell_in(reader, COLUMN_KIND), "kind");
}

Legend legend_read(Arena *arena, const char *path, Where wanted_by, Diagnostics *diags) {
    Reader reader = {.arena = arena,
                     .path = path,
                     .diags = diags,
                     .lines = {.arena = arena},
                     .legend = {.colors = {.arena = arena}}};
    Slice text;
    if (!decode_file(arena, path, wanted_by, &text, diags)) {
        return reader.legend;
    }
    find_header(&reader, text);
    if (!check_header(&reader)) {
        return reader.legend;
    }
    reader.legend.complete = true;
    while (csv_next(&reader.csv) && !reader.csv.open_quote) {
        if (!is_remark(&reader)) {
            read_row(&reader);
        }
    }
    if (reader.csv.open_quote) {
        diag_error(diags, "open-quote", here(&reader), "a quote in this row is never closed");
        diag_hint(diags, "close it; a quote inside quotes is written twice");
        reader.legend.complete = false;
    }
    return reader.legend;
}
