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

// A number exactly as it was written: `digits` times ten to the `exponent`.
typedef struct {
    uint64_t digits; // with no zero at the end
    int32_t exponent;
    bool is_negative;
    bool is_cut;    // it had more digits than fit, and the last are lost
    bool is_unsure; // it was read as a fraction, but its mark may as well part thousands
    char mark;      // the decimal mark that it has, or that its groups imply, or NUL
    uint8_t places; // how many digits follow the mark
} Numeral;

// Whether trimmed text is blank, or says that there is no value.
bool number_is_absent(Slice text);

// Reads what number_read() does. False if it is no number.
bool numeral_read(Slice text, Numeral *numeral);
