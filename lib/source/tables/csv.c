#include "source/tables/csv.h"

#include "source/text/names.h"

// NUL at the end.
static char peek(const CsvReader *reader) {
    return (char)(reader->rest.size ? reader->rest.bytes[0] : '\0');
}

// Takes a byte. Any line end is taken whole, as LF.
static char take(CsvReader *reader) {
    char byte = peek(reader);
    size_t size = byte == '\r' && reader->rest.size > 1 && reader->rest.bytes[1] == '\n' ? 2 : 1;
    if (reader->rest.size) {
        reader->rest = slice_from(reader->rest, size);
    }
    byte = (char)(byte == '\r' ? '\n' : byte);
    reader->lines_passed += byte == '\n';
    return byte;
}

static Slice read_until(CsvReader *reader, char end) {
    const char *start = reader->rest.bytes;
    for (char byte; (byte = peek(reader)) != '\0' && byte != end && byte != '\n' && byte != '\r';) {
        take(reader);
    }
    return (Slice){start, (size_t)(reader->rest.bytes - start)};
}

static Slice read_quoted(CsvReader *reader) {
    Text cell = {.arena = reader->arena};
    take(reader);
    for (char byte; (byte = take(reader)) != '\0'; text_add_char(&cell, byte)) {
        if (byte == '"' && peek(reader) != '"') {
            text_add_slice(&cell, read_until(reader, reader->separator));
            return text_slice(&cell);
        }
        if (byte == '"') {
            take(reader);
        }
    }
    reader->open_quote = true;
    return text_slice(&cell);
}

static void read_record(CsvReader *reader, bool heeds_quotes) {
    reader->cells.count = reader->spans.count = 0;
    reader->start = reader->rest.bytes;
    do {
        const char *start = reader->rest.bytes;
        while (peek(reader) == ' ') {
            take(reader);
        }
        Slice cell = heeds_quotes && peek(reader) == '"' ? read_quoted(reader)
                                                         : read_until(reader, reader->separator);
        PUSH(reader->arena, reader->cells, name_trim(cell));
        if (reader->keeps_spans) {
            PUSH(reader->arena, reader->spans,
                 (Slice){start, (size_t)(reader->rest.bytes - start)});
        }
    } while (take(reader) == reader->separator);
    reader->width = reader->cells.count;
    while (reader->cells.count && reader->cells.items[reader->cells.count - 1].size == 0) {
        reader->cells.count--;
    }
}

static void read_game_record(CsvReader *reader) {
    Slice line = read_until(reader, '\n');
    take(reader);
    Slice rest = reader->rest;
    // A spreadsheet that took the line for one cell pads it with its own separator.
    while (line.size && strchr(";, \t", line.bytes[line.size - 1])) {
        line.size--;
    }
    reader->rest = line = name_trim(line);
    if (peek(reader) != '#') {
        read_record(reader, true);
    }
    if (reader->open_quote) {
        reader->open_quote = false;
        reader->rest = line;
        read_record(reader, false);
    }
    reader->rest = rest;
}

bool csv_next(CsvReader *reader) {
    reader->cells.count = 0;
    while (reader->cells.count == 0 && peek(reader)) {
        reader->line = reader->lines_passed + 1;
        if (reader->is_game_table) {
            read_game_record(reader);
        } else {
            read_record(reader, true);
        }
    }
    return reader->cells.count > 0;
}

uint32_t cell_as_whole(Slice cell, uint32_t most) {
    if (cell.size > 2 && memcmp(cell.bytes + cell.size - 2, ".0", 2) == 0) {
        cell.size -= 2; // data frames write 12 as 12.0
    }
    uint64_t value = 0;
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.bytes[i] < '0' || cell.bytes[i] > '9' || value > most) {
            return NONE;
        }
        value = value * 10 + (uint64_t)(cell.bytes[i] - '0');
    }
    return cell.size && value <= most ? (uint32_t)value : NONE;
}

uint32_t csv_game_number(const CsvReader *reader, uint32_t column) {
    Slice cell = csv_cell(reader, column);
    const char *comment = memchr(cell.bytes, '#', cell.size);
    cell = comment ? name_trim((Slice){cell.bytes, (size_t)(comment - cell.bytes)}) : cell;
    cell.size -= cell.size > 1 && cell.bytes[cell.size - 1] == '.';
    return cell_as_whole(cell, INT32_MAX);
}

// A space before it keeps a spreadsheet from running it, and readers trim that off.
static bool looks_like_formula(const char *string) {
    bool is_number = *string == '-' && strspn(string + 1, "0123456789.") == strlen(string + 1);
    return *string && strchr("=+-@", *string) && !is_number;
}

void csv_add_game_cell(Text *text, const char *string) {
    text_add(text, looks_like_formula(string) ? " " : "");
    for (const char *at = string; *at; at++) {
        text_add_char(text, (char)(*at == ';'           ? ','
                                   : *at == '"'         ? '\''
                                   : (uint8_t)*at < ' ' ? ' '
                                                        : *at));
    }
}

Text csv_begin(Arena *arena) {
    Text text = {.arena = arena};
    text_add(&text, BYTE_ORDER_MARK);
    return text;
}

void csv_add_cell(Text *text, const char *string) {
    bool quoted = looks_like_formula(string) || strpbrk(string, ",;|\"\t\r\n");
    text_add(text, looks_like_formula(string) ? "\" " : quoted ? "\"" : "");
    for (const char *at = string; *at; at++) {
        text_add_slice(text, *at == '"' ? slice_of("\"\"") : (Slice){at, 1});
    }
    text_add(text, quoted ? "\"" : "");
}
