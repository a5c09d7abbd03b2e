#include "games/cells.h"

#include "source/names.h"
#include "source/tables/sheet.h"

static Slice next_line(Cells *cells) {
    Slice rest = cells->rest;
    size_t size = 0;
    while (size < rest.size && rest.bytes[size] != '\n' && rest.bytes[size] != '\r') {
        size++;
    }
    size_t end = size + (size < rest.size);
    end += end < rest.size && rest.bytes[size] == '\r' && rest.bytes[end] == '\n';
    cells->rest = (Slice){rest.bytes + end, rest.size - end};
    cells->line++;
    while (size && strchr(";, \t", rest.bytes[size - 1])) {
        size--;
    }
    return name_trim((Slice){rest.bytes, size});
}

// A spreadsheet's quotes are taken off, but a lone one is part of a name.
static void split(Cells *cells, Slice line) {
    CsvReader csv = {.arena = cells->arena, .rest = line, .separator = ';'};
    if (memchr(line.bytes, '"', line.size) && csv_next(&csv) && !csv.open_quote) {
        for (uint32_t i = 0; i < csv.cells.count; i++) {
            PUSH(cells->arena, cells->list, csv.cells.items[i]);
        }
        return;
    }
    for (size_t start = 0, at = 0; at <= line.size; at++) {
        if (at == line.size || line.bytes[at] == ';') {
            PUSH(cells->arena, cells->list, name_trim((Slice){line.bytes + start, at - start}));
            start = at + 1;
        }
    }
}

bool cells_next(Cells *cells) {
    cells->list.count = 0;
    while (!cells->list.count && cells->rest.size) {
        Slice line = next_line(cells);
        if (line.size && line.bytes[0] != '#') {
            split(cells, line);
        }
    }
    return cells->list.count > 0;
}

uint32_t cells_number(const Cells *cells, uint32_t column) {
    Slice cell = cells_at(cells, column);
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

void cells_add(Text *text, const char *string) {
    text_add(text, looks_like_formula(string) ? " " : "");
    for (const char *at = string; *at; at++) {
        text_add_char(text, (char)(*at == ';'           ? ','
                                   : *at == '"'         ? '\''
                                   : (uint8_t)*at < ' ' ? ' '
                                                        : *at));
    }
}

void cells_add_quoted(Text *text, const char *string) {
    bool quoted = looks_like_formula(string) || strpbrk(string, ",;|\"\t\r\n");
    text_add(text, looks_like_formula(string) ? "\" " : quoted ? "\"" : "");
    for (const char *at = string; *at; at++) {
        text_add_slice(text, *at == '"' ? slice_of("\"\"") : (Slice){at, 1});
    }
    text_add(text, quoted ? "\"" : "");
}
