// Numbers as spreadsheets write them.
#pragma once

#include "base/diag.h"

// What a lone point or comma before exactly three digits means. Elsewhere it is clear.
typedef enum {
    NUMBER_PLAIN,    // 1.250 is a fraction, and 1,250 a thousand and more
    NUMBER_FRACTION, // both are fractions
    NUMBER_UNSURE,   // either could be either, so it is an error
} NumberStyle;

// Reads trimmed text, with a decimal point or comma and perhaps groups of thousands. False if it is
// blank or says that there is no value, and after an error, which names `field`.
bool number_read(Slice text, NumberStyle style, const char *field, Where where, double *number,
                 Diagnostics *diags);
