#include "source/tables/csv.h"

#include "source/names.h"

// NUL at the end.
static char peek(const CsvReader *reader) {
    return (char)(reader->rest.size ? reader->rest.bytes[0] : '\0');
}

// Takes a byte. Any line end is taken whole, as LF.
static char take(CsvReader *reader) {
    char byte = peek(reader);
    size_t size = byte == '\r' && reader->rest.size > 1 && reader->rest.bytes[1] == '\n' ? 2 : 1;
    if (reader->rest.size) {
        reader->rest = (Slice){reader->rest.bytes + size, reader->rest.size - size};
    }
    byte = (char)(byte == '\r' ? '\n' : byte);
    reader->lines_passed += byte == '\n';
    return byte;
}

static Slice read_plain(CsvReader *reader) {
    const char *start = reader->rest.bytes;
    for (char byte; (byte = peek(reader)) != '\0' && byte != reader->separator && byte != '\n' &&
                    byte != '\r';) {
        take(reader);
    }
    return (Slice){start, (size_t)(reader->rest.bytes - start)};
}

static Slice read_quoted(CsvReader *reader) {
    Text cell = {.arena = reader->arena};
    take(reader);
    for (char byte; (byte = take(reader)) != '\0'; text_add_char(&cell, byte)) {
        if (byte == '"' && peek(reader) != '"') {
            text_add_slice(&cell, read_plain(reader));
            return text_slice(&cell);
        }
        if (byte == '"') {
            take(reader);
        }
    }
    reader->open_quote = true;
    return text_slice(&cell);
}

static void read_record(CsvReader *reader) {
    reader->line = reader->lines_passed + 1;
    do {
        while (peek(reader) == ' ') {
            take(reader);
        }
        Slice cell = peek(reader) == '"' ? read_quoted(reader) : read_plain(reader);
        PUSH(reader->arena, reader->cells, name_trim(cell));
    } while (take(reader) == reader->separator);
    while (reader->cells.count && reader->cells.items[reader->cells.count - 1].size == 0) {
        reader->cells.count--;
    }
}

bool csv_next(CsvReader *reader) {
    reader->cells.count = 0;
    while (reader->cells.count == 0 && peek(reader)) {
        read_record(reader);
    }
    return reader->cells.count > 0;
}
