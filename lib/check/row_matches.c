#include "check/row_matches.h"

#include "check/lexing.h"

typedef VEC(TextSpan) RowCells;

static Slice slice_at(Slice text, TextSpan span) {
    return (Slice){text.bytes + span.start, span.end - span.start};
}

// A `#` that opens a later cell is a color rather than a comment.
static size_t row_end(Slice text, size_t start, const char **separators) {
    bool in_quotes = false;
    size_t at = start;
    *separators = BLANKS;
    for (; at < text.size && !is_line_end(text.bytes[at]); at++) {
        char byte = text.bytes[at];
        in_quotes ^= byte == '"';
        if (!in_quotes && byte == '#' && !is_one_of(byte_at(text, at - 1), ";,")) {
            break;
        }
        if (!in_quotes && (byte == ';' || (byte == ',' && **separators != ';'))) {
            *separators = byte == ';' ? ";" : ",";
        }
    }
    return at;
}

// The cells of the line at `at`, without blanks and quotes. Returns where the next line starts.
static size_t read_cells(Arena *arena, Slice text, size_t at, RowCells *cells) {
    const char *separators;
    Slice row = {text.bytes, row_end(text, at, &separators)};
    cells->count = 0;
    for (at = skip_bytes(row, at, BLANKS); at < row.size; at = skip_bytes(row, at + 1, BLANKS)) {
        size_t start = at;
        for (bool in_quotes = false;
             at < row.size && (in_quotes || !is_one_of(row.bytes[at], separators)); at++) {
            in_quotes ^= row.bytes[at] == '"';
        }
        start = skip_bytes((Slice){row.bytes, at}, start, BLANKS "\"");
        size_t end = start < at ? skip_back(row, at, BLANKS "\"") : at;
        PUSH(arena, *cells, (TextSpan){start, end});
    }
    at = row.size;
    while (at < text.size && !is_line_end(text.bytes[at])) {
        at++;
    }
    return at + 1;
}

// From 0, or NONE if no cell of the first row has that title.
static uint32_t column_of(const char *column, Slice text, RowCells first) {
    uint32_t number = column ? id_of(slice_of(column)) : NONE;
    for (uint32_t i = 0; column && number == NONE && i < first.count; i++) {
        number = equal_in_any_case(slice_at(text, first.items[i]), slice_of(column)) ? i + 1 : NONE;
    }
    return number == NONE ? NONE : number - 1;
}

// `row` is filled in but for the cell.
static void add_cell(Arena *arena, PatternMatch row, Slice text, TextSpan cell,
                     PatternMatches *matches) {
    Slice word = slice_at(text, cell);
    Slice key = key_pattern_key(row.pattern, word);
    row.id = id_of(key);
    bool is_key = !row.pattern->only_ids && key.size && word_end(word, 0) > 0 &&
                  !memchr(word.bytes, ' ', word.size) && !memchr(word.bytes, '.', word.size);
    if (is_key || row.id != NONE) {
        row.word = cell;
        row.span.start = (size_t)(key.bytes - text.bytes);
        row.span.end = row.span.start + key.size;
        PUSH(arena, *matches, row);
        matches->matched[row.rule] = true;
    }
}

void row_matches_add(Arena *arena, const Rules *rules, uint32_t rule, Slice text, uint32_t *lists,
                     PatternMatches *matches) {
    const KeyPattern *pattern = &rules->items[rule].pattern;
    RowCells cells = {0};
    Indexes columns = {0};
    uint32_t count_column = NONE;
    for (size_t at = 0; at < text.size;) {
        at = read_cells(arena, text, at, &cells);
        PatternMatch row = {pattern, rule, .is_title = cells.count && !columns.count};
        if (row.is_title) {
            FOR_VALUES (column, pattern->columns) {
                PUSH(arena, columns, column_of(column, text, cells));
            }
            count_column = column_of(pattern->count_column, text, cells);
        }
        while (cells.count &&
               cells.items[cells.count - 1].start == cells.items[cells.count - 1].end) {
            cells.count--;
        }
        row.count = count_column < cells.count ? cells.items[count_column] : row.count;
        FOR_VALUES (column, columns) {
            if (column >= cells.count) {
                continue;
            }
            row.list = pattern->is_list ? ++*lists : 0;
            row.list_size = pattern->is_list ? cells.count - column : 1;
            for (size_t i = 0; i < row.list_size; i += pattern->every) {
                add_cell(arena, row, text, cells.items[column + i], matches);
            }
        }
    }
}
