#include "data/cells.h"

#include "data/amounts.h"
#include "source/tables/number.h"
#include "source/text/names.h"

#include <inttypes.h>

enum { LONGEST_QUOTED = 60, GROUP_DIGITS = 3 };

static const char TOO_LARGE_HINT[] = "a number has up to 18 digits: count in a larger unit";

typedef struct {
    Arena *arena, *scratch;
    DataCells cells;
    CellRules rules;
    DecimalMarks marks;
    CellValues column;
    Diagnostics *diags;
} CellReader;

DecimalMarks marks_of_separator(char separator) {
    return (DecimalMarks){.usual = (char)(separator == ',' ? '.' : separator == ';' ? ',' : '\0')};
}

void marks_learn(DecimalMarks *marks, DataCells cells) {
    FOR_EACH (cell, cells) {
        Slice text = cell->text;
        bool may_tell = memchr(text.bytes, '.', text.size) || memchr(text.bytes, ',', text.size);
        Numeral numeral;
        if (may_tell && numeral_read(text, &numeral) && !numeral.is_unsure) {
            marks->shows_point |= numeral.mark == '.';
            marks->shows_comma |= numeral.mark == ',';
        }
    }
}

static char shown_mark(DecimalMarks marks) {
    return (char)(marks.shows_point == marks.shows_comma ? '\0' : marks.shows_point ? '.' : ',');
}

// Decides whether "1,250" is a fraction. The file's other numbers, its separator and the column's
// type each suggest an answer, and it takes two that agree.
static bool settle_mark(const CellReader *reader, Numeral *numeral) {
    DecimalMarks marks = reader->marks;
    char other = (char)(numeral->mark == '.' ? ',' : '.');
    char by_type = (char)(reader->rules.type == DATA_DECIMAL ? numeral->mark : other);
    bool is_mixed = marks.shows_point && marks.shows_comma;
    char mark = (char)(shown_mark(marks) || is_mixed ? shown_mark(marks) : marks.usual);
    if (!mark ||
        (mark != by_type && (!shown_mark(marks) || (marks.usual && mark != marks.usual)))) {
        return false;
    }
    if (mark == other) {
        numeral->exponent += GROUP_DIGITS;
        numeral->places = 0;
    }
    return true;
}

static void refuse(const CellReader *reader, const DataCell *cell, DiagId id, const char *fault,
                   const char *hint) {
    Slice rest = cell->text;
    for (int i = 0; rest.size && i < LONGEST_QUOTED; i++) {
        utf8_next(&rest);
    }
    diag_error(reader->diags, id, cell->where, "\"%.*s%s\" in the column \"%s\" %s",
               (int)(cell->text.size - rest.size), cell->text.bytes, rest.size ? "..." : "",
               reader->rules.name, fault);
    diag_hint(reader->diags, "%s", hint);
}

static bool scale_numeral(Numeral numeral, int decimals, int64_t *number) {
    uint64_t digits = numeral.digits;
    for (int shift = numeral.exponent + decimals; shift && digits; shift += shift < 0 ? 1 : -1) {
        if (shift < 0) {
            digits = digits / 10 + (shift == -1 && digits % 10 >= 5);
        } else if (__builtin_mul_overflow(digits, 10, &digits)) {
            return false;
        }
    }
    if (digits > INT64_MAX) {
        return false;
    }
    *number = numeral.is_negative ? -(int64_t)digits : (int64_t)digits;
    return true;
}

static bool read_numeral(const CellReader *reader, const DataCell *cell, Numeral *numeral) {
    bool is_whole = reader->rules.type == DATA_INTEGER && !reader->rules.allows_fractions;
    int64_t rounded;
    if (!numeral_read(cell->text, numeral)) {
        refuse(reader, cell, DIAG_BAD_CELL, is_whole ? "is not an integer" : "is not a number",
               is_whole ? "write it in digits, such as 1250, or leave the cell empty"
                        : "write it in digits, such as -31.25, or leave the cell empty");
    } else if (numeral->is_unsure && !settle_mark(reader, numeral)) {
        refuse(reader, cell, DIAG_AMBIGUOUS_NUMBER, "may be a fraction or a number of thousands",
               "write thousands without a separator, or a fraction with one more digit");
    } else if (!scale_numeral(*numeral, 0, &rounded)) {
        refuse(reader, cell, DIAG_BAD_CELL, "is too large", TOO_LARGE_HINT);
    } else if (is_whole && (numeral->exponent < 0 || numeral->is_cut)) {
        refuse(reader, cell, DIAG_BAD_CELL, "is not an integer",
               "round it, or give the column \"type\": \"decimal\"");
    } else if (reader->rules.most_decimals < 0 &&
               (numeral->exponent < -MAX_DECIMALS || numeral->is_cut)) {
        refuse(reader, cell, DIAG_BAD_CELL, "has too many digits",
               "round it, or have the column rounded, as by \"decimals\": 6");
    } else {
        return true;
    }
    return false;
}

// Returns the first cell that does not fit with the column's decimals, or NONE.
static uint32_t scale_all(CellReader *reader, const Numeral *numerals, bool *is_total) {
    int64_t total = 0;
    for (uint32_t i = 0; i < reader->cells.count; i++) {
        int64_t *number = &reader->column.values[i].number;
        bool fits = scale_numeral(numerals[i], reader->column.decimals, number);
        *is_total = fits && reader->rules.is_summed &&
                    __builtin_add_overflow(total, *number < 0 ? -*number : *number, &total);
        if (!fits || *is_total) {
            return i;
        }
    }
    return NONE;
}

static void read_numbers(CellReader *reader) {
    CellValues *column = &reader->column;
    Numeral *numerals = NEW(reader->scratch, Numeral, reader->cells.count);
    int needed = 0;
    int places = -1;
    for (uint32_t i = 0; i < reader->cells.count; i++) {
        const DataCell *cell = &reader->cells.items[i];
        Numeral numeral;
        if (!number_is_absent(cell->text) && read_numeral(reader, cell, &numeral)) {
            numerals[i] = numeral;
            column->values[i].is_set = true;
            needed = MAX(needed, -numeral.exponent);
            places = places < 0 ? numeral.places : MIN(places, numeral.places);
        }
    }
    needed = reader->rules.most_decimals < 0 ? needed : MIN(needed, reader->rules.most_decimals);
    column->places = MAX(places, 0);
    column->decimals = MAX(needed, reader->rules.wanted_decimals);
    bool is_total = false;
    uint32_t unfit;
    while ((unfit = scale_all(reader, numerals, &is_total)) != NONE && column->decimals > needed) {
        column->decimals--;
    }
    if (unfit != NONE) {
        refuse(reader, &reader->cells.items[unfit], DIAG_BAD_CELL,
               is_total ? "makes the total too large" : "is too large",
               !needed ? TOO_LARGE_HINT
                       : string_format(reader->scratch,
                                       "a number has up to 18 digits, and this column has %d after "
                                       "the point: have it rounded, as by \"decimals\": %d",
                                       needed, MIN(needed - 1, USUAL_DECIMALS)));
    }
}

// No and yes in turn. A spreadsheet writes them in its own language.
static const char *const BOOLEANS[] = {"false", "true", "no",    "yes",       "0",      "1",
                                       "0.0",   "1.0",  "n",     "y",         "falsch", "wahr",
                                       "faux",  "vrai", "falso", "verdadero", "onwaar", "waar"};

static size_t find_boolean(Arena *arena, Slice word) {
    return slice_index(slice_of(name_lower(arena, word)), BOOLEANS, COUNT_OF(BOOLEANS));
}

static DataValue read_boolean(const CellReader *reader, const DataCell *cell) {
    size_t word = find_boolean(reader->scratch, cell->text);
    if (word < COUNT_OF(BOOLEANS)) {
        return (DataValue){true, .number = (int64_t)(word % 2)};
    }
    if (!number_is_absent(cell->text)) {
        refuse(reader, cell, DIAG_BAD_CELL, "is not a boolean",
               "write true or false, yes or no, 1 or 0, or leave the cell empty");
    }
    return (DataValue){0};
}

CellValues cells_read(Arena *arena, DataCells cells, CellRules rules, DecimalMarks marks,
                      Diagnostics *diags) {
    DataValue *values = NEW(arena, DataValue, cells.count);
    CellReader reader = {arena, arena_child(arena), cells, rules, marks, {.values = values}, diags};
    if (data_is_number(rules.type)) {
        read_numbers(&reader);
    }
    for (uint32_t i = 0; !data_is_number(rules.type) && i < cells.count; i++) {
        if (rules.type == DATA_BOOLEAN) {
            values[i] = read_boolean(&reader, &cells.items[i]);
        } else if (cells.items[i].text.size) {
            values[i] = (DataValue){true, .text = slice_copy(arena, cells.items[i].text)};
        }
    }
    arena_destroy(reader.scratch);
    return reader.column;
}

const char *cell_of_boolean(Arena *arena, bool value, Slice model) {
    size_t word = find_boolean(arena, model);
    if (word == COUNT_OF(BOOLEANS)) {
        return BOOLEANS[value];
    }
    char *cell = slice_copy(arena, slice_of(BOOLEANS[word / 2 * 2 + value]));
    for (size_t i = 0; cell[i]; i++) {
        char like = model.bytes[MIN(i, model.size - 1)];
        cell[i] = (char)(like >= 'A' && like <= 'Z' ? cell[i] - 'a' + 'A' : cell[i]);
    }
    return cell;
}

const char *cell_of_number(Arena *arena, int64_t number, const CellValues *column,
                           DecimalMarks marks) {
    int64_t unit = amount_unit(column->decimals);
    int64_t size = number < 0 ? -number : number;
    int64_t fraction = size % unit;
    int digits = column->decimals;
    for (; digits && fraction % 10 == 0; digits--) {
        fraction /= 10;
    }
    char mark = (char)(shown_mark(marks) ? shown_mark(marks) : marks.usual ? marks.usual : '.');
    int places = MAX(digits, column->places);
    bool looks_grouped = places == GROUP_DIGITS && size >= unit && size / unit < 1000;
    places += looks_grouped && (mark != marks.usual || !column->decimals ||
                                (marks.shows_point && marks.shows_comma));
    Text cell = {.arena = arena};
    text_addf(&cell, "%s%" PRId64, number < 0 ? "-" : "", size / unit);
    if (places) {
        text_addf(&cell, "%c%.*" PRId64 "%.*d", mark, digits, fraction, places - digits, 0);
    }
    return cell.bytes;
}
