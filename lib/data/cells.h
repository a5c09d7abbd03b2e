// Typed values from the text of cells, and back.
#pragma once

#include "base/diag.h"
#include "model/data_column.h"

// How finely a decimal is divided, unless the map file says.
enum { USUAL_DECIMALS = 6 };

typedef struct {
    Slice text; // trimmed
    Where where;
} DataCell;

typedef VEC(DataCell) DataCells;

// Which of point and comma a file's numbers have before a fraction. "1,250" does not tell.
typedef struct {
    char usual; // in files with its separator, or NUL
    bool shows_point, shows_comma;
} DecimalMarks;

DecimalMarks marks_of_separator(char separator);

// Takes note of the numbers that do tell.
void marks_learn(DecimalMarks *marks, DataCells cells);

typedef struct {
    const char *name;
    DataType type;
    bool allows_fractions; // even in a column of integers
    bool is_summed;        // so the total has to fit, too
    int wanted_decimals;   // more are taken if a cell has them, and fewer if these do not fit
    int most_decimals;     // more are rounded away; or -1 to keep every digit
} CellRules;

typedef struct {
    DataValue *values; // for each cell
    int decimals;      // of the values
    int places;        // how many digits every cell has after its mark
} CellValues;

// Reports every cell that is no such value.
CellValues cells_read(Arena *arena, DataCells cells, CellRules rules, DecimalMarks marks,
                      Diagnostics *diags);

// In the language and the case of `model`, if that is a boolean.
const char *cell_of_boolean(Arena *arena, bool value, Slice model);

// A number as those of `column` are written, and so that it reads back as it was.
const char *cell_of_number(Arena *arena, int64_t number, const CellValues *column,
                           DecimalMarks marks);
