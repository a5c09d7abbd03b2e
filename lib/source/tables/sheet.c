#include "source/tables/sheet.h"

#include "base/limits.h"
#include "source/text/decode.h"

// How far down a header is looked for.
enum { MAX_TITLE_RECORDS = 100 };

// Cuts off the next byte that counts, with a letter in lower case. NUL if none is left.
static char next_letter(Slice *rest, bool is_strict) {
    while (rest->size) {
        char byte = rest->bytes[0];
        char lower = (char)(byte | 0x20);
        *rest = slice_from(*rest, 1);
        if ((lower >= 'a' && lower <= 'z') || (byte >= '0' && byte <= '9')) {
            return lower;
        }
        if (is_strict && (uint8_t)byte > ' ' && byte != '_' && byte != '-') {
            return byte;
        }
    }
    return '\0';
}

// Compares letters and digits only, in either case, so "Region Key" is region_key.
static bool is_spelling_of(bool is_strict, Slice cell, const char *name) {
    if (slice_is(cell, name)) {
        return true;
    }
    Slice rest = slice_of(name);
    for (bool any = false;; any = true) {
        char letter = next_letter(&rest, is_strict);
        if (letter != next_letter(&cell, is_strict)) {
            return false;
        }
        if (!letter) {
            return any;
        }
    }
}

bool sheet_titles_match(const char *a, const char *b) {
    return is_spelling_of(true, slice_of(a), b);
}

uint32_t sheet_column_named(const Sheet *sheet, Slice title) {
    for (size_t i = 0; i < sheet->form.title_count; i++) {
        ColumnTitle known = sheet->form.titles[i];
        if (known.name && is_spelling_of(sheet->is_strict, title, known.name)) {
            return known.column;
        }
    }
    return NONE;
}

const char *sheet_column_name(const Sheet *sheet, uint32_t column) {
    const ColumnTitle *title = sheet->form.titles;
    while (title->column != column) {
        title++;
    }
    return title->name;
}

static SheetHeader header_of(const Sheet *sheet, const CsvReader *csv) {
    SheetHeader header = {.width = csv->cells.count};
    memset(header.at, 0xff, sizeof header.at);
    for (size_t i = 0; i < sheet->form.title_count; i++) {
        ColumnTitle known = sheet->form.titles[i];
        for (uint32_t cell = 0; known.name && cell < csv->cells.count; cell++) {
            if (cell < header.at[known.column] &&
                is_spelling_of(sheet->is_strict, csv->cells.items[cell], known.name)) {
                header.found += header.at[known.column] == NONE;
                header.at[known.column] = cell;
            }
        }
    }
    return header;
}

static void find_header(Sheet *sheet, Slice text) {
    sheet->header = header_of(sheet, &sheet->csv);
    CsvReader best = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        CsvReader csv = {.arena = sheet->scratch, .rest = text, .separator = *separator};
        CsvReader before = csv;
        for (int record = 0; record < MAX_TITLE_RECORDS && csv_next(&csv); record++) {
            SheetHeader header = header_of(sheet, &csv);
            if (header.found > sheet->header.found) {
                sheet->header = header;
                best = before;
            }
            before = csv;
        }
    }
    sheet->csv = best;
    csv_next(&sheet->csv);
}

// Counts the lines, and refuses a table that is past the limits. The text is followed by a NUL.
static bool measure(Sheet *sheet, Slice text) {
    for (const char *at = text.bytes; *at; at += *at == '\r' && at[1] == '\n' ? 2 : *at != '\0') {
        Where where = {sheet->path, ++sheet->line_count, 0};
        size_t size = strcspn(at, "\r\n");
        at += size;
        if (size > MAX_LINE_BYTES) {
            diag_error(sheet->diags, DIAG_LINE_TOO_LONG, where,
                       "this line has %zu bytes, and the limit is %d", size, MAX_LINE_BYTES);
            diag_hint(sheet->diags, "see that the file is a table; remove columns of geometry");
            return false;
        }
        if (sheet->line_count > MAX_RECORDS) {
            diag_error(sheet->diags, DIAG_TOO_MANY_LINES, where,
                       "the table has more lines than the limit of %d", MAX_RECORDS);
            diag_hint(sheet->diags, "remove empty lines, and the rows that the map does not need");
            return false;
        }
    }
    return true;
}

bool sheet_open(Arena *scratch, const char *path, Where wanted_by, SheetForm form, Sheet *sheet,
                Diagnostics *diags) {
    *sheet = (Sheet){.scratch = scratch, .path = path, .diags = diags, .form = form};
    Slice text;
    return text_file_read(scratch, path, wanted_by, &text, diags) &&
           sheet_open_text(scratch, path, text, form, sheet, diags);
}

static bool open_text(Sheet *sheet, Slice text) {
    Diagnostics *diags = sheet->diags;
    if (!measure(sheet, text)) {
        return false;
    }
    find_header(sheet, text);
    for (uint32_t i = 0; i < sheet->csv.cells.count; i++) {
        uint32_t column = sheet_column_named(sheet, sheet->csv.cells.items[i]);
        if (column != NONE && sheet->header.at[column] != i) {
            diag_error(diags, DIAG_REPEATED_COLUMN, sheet_where(sheet),
                       "columns %u and %u are both \"%s\"", sheet->header.at[column] + 1, i + 1,
                       sheet_column_name(sheet, column));
            diag_hint(diags, "rename or remove one");
        }
    }
    return true;
}

bool sheet_open_text(Arena *scratch, const char *path, Slice text, SheetForm form, Sheet *sheet,
                     Diagnostics *diags) {
    *sheet = (Sheet){.scratch = scratch, .path = path, .diags = diags, .form = form};
    return open_text(sheet, text);
}

bool sheet_open_strict(Arena *scratch, const char *path, Slice text, SheetForm form, Sheet *sheet,
                       Diagnostics *diags) {
    *sheet = (Sheet){scratch, path, diags, form, .is_strict = true};
    return open_text(sheet, text);
}

static bool is_comment(const Sheet *sheet) {
    Slice first = csv_cell(&sheet->csv, 0);
    bool is_fence =
        sheet->csv.cells.count == 1 && first.size >= 3 && memcmp(first.bytes, "```", 3) == 0;
    return is_fence || slice_is(first, "#") ||
           (first.size > 2 && memcmp(first.bytes, "# ", 2) == 0 &&
            (sheet->header.at[sheet->form.vital] == 0 ||
             sheet_cell(sheet, sheet->form.vital).size == 0));
}

// As where two tables were pasted together.
static bool is_header_again(const Sheet *sheet) {
    for (uint32_t column = 0; column < MAX_COLUMNS; column++) {
        if (sheet_has(sheet, column)) {
            return sheet_column_named(sheet, sheet_cell(sheet, column)) == column &&
                   header_of(sheet, &sheet->csv).found == sheet->header.found;
        }
    }
    return false;
}

bool sheet_next(Sheet *sheet) {
    Diagnostics *diags = sheet->diags;
    do {
        if (!csv_next(&sheet->csv) && !sheet->csv.open_quote) {
            return false;
        }
        if (sheet->csv.open_quote) {
            diag_error(diags, DIAG_OPEN_QUOTE, sheet_where(sheet),
                       "a quote in this row is never closed");
            diag_hint(diags, "close it; a quote inside quotes is written twice");
            return false;
        }
    } while (is_comment(sheet) || is_header_again(sheet));
    if (sheet->csv.cells.count > sheet->header.width) {
        diag_error(diags, DIAG_EXTRA_CELLS, sheet_where(sheet),
                   "this row has %u cells, but the header has %u", sheet->csv.cells.count,
                   sheet->header.width);
        diag_hint(diags, "put quotes round a name that holds the separator, or name the column");
    }
    return true;
}

bool sheet_has_color(const Sheet *sheet) {
    return sheet_has(sheet, COLUMN_COLOR) ||
           (sheet_has(sheet, COLUMN_RED) && sheet_has(sheet, COLUMN_GREEN) &&
            sheet_has(sheet, COLUMN_BLUE));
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

static uint32_t read_channels(const Sheet *sheet) {
    uint32_t color = 0;
    for (uint32_t column = COLUMN_RED; column <= COLUMN_BLUE; column++) {
        uint32_t channel = cell_as_whole(sheet_cell(sheet, column), 255);
        if (channel == NONE) {
            diag_error(sheet->diags, DIAG_BAD_COLOR, sheet_where(sheet),
                       "\"%s\" is not an amount of %s",
                       slice_copy(sheet->scratch, sheet_cell(sheet, column)),
                       sheet_column_name(sheet, column));
            diag_hint(sheet->diags, "write a whole number from 0 to 255");
            return NONE;
        }
        color = color << 8 | channel;
    }
    return color;
}

uint32_t sheet_color(const Sheet *sheet) {
    if (!sheet_has(sheet, COLUMN_COLOR)) {
        return read_channels(sheet);
    }
    Slice cell = sheet_cell(sheet, COLUMN_COLOR);
    uint32_t color = parse_hex(cell);
    if (color == NONE) {
        diag_error(sheet->diags, DIAG_BAD_COLOR, sheet_where(sheet), "%s",
                   cell.size ? string_format(sheet->scratch, "\"%s\" is not a color",
                                             slice_copy(sheet->scratch, cell))
                             : "the color is missing");
        diag_hint(sheet->diags, "write it as #rrggbb: without the #, spreadsheets take some "
                                "colors for numbers");
    }
    return color;
}
