#include "source/tables/number.h"

#include "base/json.h"
#include "source/tables/csv.h"

enum { LONGEST_NUMBER = 64, MINUS_SIGN = 0x2212, GROUP = 3, MAX_EXPONENT = 999 };

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_gap(uint32_t code_point) {
    return code_point == ' ' || code_point == '\'' || code_point == 0xa0 || code_point == 0x2009 ||
           code_point == 0x2019 || code_point == 0x202f;
}

// Copies the text as ASCII, with a space for every mark that can only part thousands.
static bool simplify(Slice text, char plain[LONGEST_NUMBER]) {
    size_t size = 0;
    while (text.size) {
        uint32_t code_point = utf8_next(&text);
        code_point = code_point == MINUS_SIGN ? '-' : is_gap(code_point) ? ' ' : code_point;
        if (code_point > 0x7f || size + 1 == LONGEST_NUMBER) {
            return false;
        }
        plain[size++] = (char)code_point;
    }
    plain[size] = '\0';
    return true;
}

static bool starts_group(const char *mark) {
    return strspn(mark + 1, "0123456789") == GROUP;
}

// Finds the decimal mark, or NULL for none. False if that would be a guess.
static bool find_decimal_mark(const char *digits, NumberStyle style, const char **mark) {
    const char *first = strpbrk(digits, ".,");
    *mark = first;
    for (const char *at = first; at; at = strpbrk(at + 1, ".,")) {
        *mark = at;
    }
    if (first != *mark) {
        *mark = *first == **mark ? NULL : *mark;
        return true;
    }
    bool may_group = first && first > digits && first - digits <= GROUP && digits[0] != '0' &&
                     starts_group(first) && !first[GROUP + 1];
    if (may_group && style == NUMBER_PLAIN && *first == ',') {
        *mark = NULL;
    }
    return !may_group || style != NUMBER_UNSURE;
}

// Rewrites it with a point, and without groups.
static bool as_json(const char *digits, const char *mark, char json[LONGEST_NUMBER + 1]) {
    size_t size = 0;
    while (digits[0] == '0' && is_digit(digits[1])) {
        digits++;
    }
    if (digits == mark) {
        json[size++] = '0';
    }
    for (const char *at = digits; *at; at++) {
        if (at == mark || !strchr("., ", *at)) {
            json[size++] = (char)(at == mark ? '.' : *at);
        } else if (!starts_group(at) || (mark && at > mark)) {
            return false;
        }
    }
    json[size] = '\0';
    return is_digit(json[0]);
}

// The reader of JSON gives the same number on every machine.
static bool parse(Arena *arena, const char *digits, const char *mark, double *number) {
    char json[LONGEST_NUMBER + 1];
    if (!as_json(digits, mark, json)) {
        return false;
    }
    JsonReader reader = json_reader(arena, slice_of(json));
    *number = json_number(&reader);
    json_finish(&reader);
    return !reader.fault;
}

bool number_is_absent(Slice text) {
    static const char *const BLANKS[] = {"-",   "NA",  "N/A",  "n/a",  "#N/A",
                                         "NaN", "nan", "null", "NULL", "None"};
    return text.size == 0 || (!is_digit(text.bytes[0]) &&
                              slice_index(text, BLANKS, COUNT_OF(BLANKS)) < COUNT_OF(BLANKS));
}

bool number_read(Slice text, NumberStyle style, const char *field, Where where, double *number,
                 Diagnostics *diags) {
    if (number_is_absent(text)) {
        return false;
    }
    char plain[LONGEST_NUMBER] = "";
    bool is_plain = simplify(text, plain);
    const char *digits = plain + (plain[0] == '-' || plain[0] == '+');
    const char *mark = NULL;
    if (is_plain && !find_decimal_mark(digits, style, &mark)) {
        diag_error(diags, DIAG_AMBIGUOUS_NUMBER, where,
                   "\"%s\" in \"%s\" may be a fraction or a number of thousands", plain, field);
        diag_hint(diags, "write thousands without a separator, or a fraction with one more digit");
        return false;
    }
    if (!is_plain || !parse(diags->arena, digits, mark, number)) {
        diag_error(diags, DIAG_BAD_NUMBER, where, "\"%s\" in \"%s\" is not a number",
                   slice_copy(diags->arena, text), field);
        diag_hint(diags, "write it in digits, such as 1250 or -31.25");
        return false;
    }
    *number = plain[0] == '-' ? -*number : *number;
    return true;
}

// Takes the digits at `at`, and returns what follows them.
static const char *take_digits(const char *at, bool is_fraction, Numeral *numeral) {
    for (; is_digit(*at); at++) {
        bool fits = numeral->digits < UINT64_MAX / 10;
        numeral->digits = fits ? numeral->digits * 10 + (uint64_t)(*at - '0') : numeral->digits;
        numeral->is_cut |= !fits && *at != '0';
        numeral->exponent += !fits - is_fraction;
        numeral->places = (uint8_t)(numeral->places + is_fraction);
    }
    return at;
}

static bool take_exponent(const char *at, Numeral *numeral) {
    bool is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    uint32_t size = cell_as_whole(slice_of(at), MAX_EXPONENT);
    if (size == NONE || strchr(at, '.')) {
        return false;
    }
    numeral->exponent += is_negative ? -(int32_t)size : (int32_t)size;
    numeral->places = 0;
    return true;
}

bool numeral_read(Slice text, Numeral *numeral) {
    char plain[LONGEST_NUMBER] = "";
    char json[LONGEST_NUMBER + 1];
    if (!simplify(text, plain)) {
        return false;
    }
    const char *digits = plain + (plain[0] == '-' || plain[0] == '+');
    const char *mark;
    *numeral = (Numeral){.is_negative = plain[0] == '-',
                         .is_unsure = !find_decimal_mark(digits, NUMBER_UNSURE, &mark)};
    const char *group = strpbrk(digits, ".,");
    numeral->mark = (char)(mark ? *mark : !group ? '\0' : *group == '.' ? ',' : '.');
    if (!as_json(digits, mark, json)) {
        return false;
    }
    const char *at = take_digits(json, false, numeral);
    at = *at == '.' && is_digit(at[1]) ? take_digits(at + 1, true, numeral) : at;
    if (*at && ((*at | 0x20) != 'e' || !take_exponent(at + 1, numeral))) {
        return false;
    }
    for (; numeral->digits && numeral->digits % 10 == 0; numeral->digits /= 10) {
        numeral->exponent++;
    }
    numeral->exponent = numeral->digits ? numeral->exponent : 0;
    return true;
}
