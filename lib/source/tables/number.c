#include "source/tables/number.h"

#include "base/json.h"

enum { LONGEST_NUMBER = 64, MINUS_SIGN = 0x2212, GROUP = 3 };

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

// Rewrites it as JSON, whose reader gives the same number on every machine.
static bool parse(Arena *arena, const char *digits, const char *mark, double *number) {
    char json[LONGEST_NUMBER + 1];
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
    JsonReader reader = json_reader(arena, (Slice){json, size});
    *number = json_number(&reader);
    json_finish(&reader);
    return !reader.fault && json[0] != '-';
}

bool number_read(Slice text, NumberStyle style, const char *field, Where where, double *number,
                 Diagnostics *diags) {
    static const char *const BLANKS[] = {"-",   "NA",  "N/A",  "n/a",  "#N/A",
                                         "NaN", "nan", "null", "NULL", "None"};
    if (text.size == 0 || slice_index(text, BLANKS, COUNT_OF(BLANKS)) < COUNT_OF(BLANKS)) {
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
