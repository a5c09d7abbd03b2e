#include "base/json.h"

#include <float.h>

JsonReader json_reader(Arena *arena, Slice text) {
    const char *end = text.bytes + text.size;
    return (JsonReader){arena, .at = text.bytes, .end = end, .line_start = text.bytes, .line = 1};
}

uint32_t json_column(const JsonReader *reader) {
    return (uint32_t)(reader->at - reader->line_start) + 1;
}

void json_fail(JsonReader *reader, const char *fault) {
    if (!reader->fault) {
        reader->fault = fault;
        reader->end = reader->at;
    }
}

static void fail_expecting(JsonReader *reader, const char *fault) {
    json_fail(reader, reader->at < reader->end ? fault : "the text ends too early");
}

static inline char current(const JsonReader *reader) {
    return (char)(reader->at < reader->end ? *reader->at : '\0');
}

// Passes over white space, and returns the byte after it, or NUL at the end.
static inline char next_byte(JsonReader *reader) {
    for (;; reader->at++) {
        char byte = current(reader);
        if (byte == '\n') {
            reader->line++;
            reader->line_start = reader->at + 1;
        } else if (byte != ' ' && byte != '\t' && byte != '\r') {
            return byte;
        }
    }
}

static inline bool take_adjacent(JsonReader *reader, char byte) {
    bool found = current(reader) == byte;
    reader->at += found;
    return found;
}

static inline bool take(JsonReader *reader, char byte) {
    return next_byte(reader) == byte && take_adjacent(reader, byte);
}

static bool take_word(JsonReader *reader, const char *word) {
    size_t size = strlen(word);
    bool found = next_byte(reader) == word[0] && (size_t)(reader->end - reader->at) >= size &&
                 memcmp(reader->at, word, size) == 0;
    reader->at += found ? size : 0;
    return found;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

JsonType json_peek(JsonReader *reader) {
    char byte = next_byte(reader);
    switch (byte) {
    case '{':
        return JSON_OBJECT;
    case '[':
        return JSON_ARRAY;
    case '"':
        return JSON_STRING;
    case 'n':
        return JSON_NULL;
    case 't':
    case 'f':
        return JSON_BOOL;
    default:
        return byte == '-' || is_digit(byte) ? JSON_NUMBER : JSON_INVALID;
    }
}

static void enter(JsonReader *reader, char bracket, const char *fault) {
    if (!take(reader, bracket)) {
        fail_expecting(reader, fault);
    } else if (++reader->depth > JSON_MAX_DEPTH) {
        json_fail(reader, "values are nested too deeply");
    }
    reader->just_entered = true;
}

static inline bool next_member(JsonReader *reader, char bracket, const char *fault) {
    bool first = reader->just_entered;
    reader->just_entered = false;
    if (take(reader, bracket)) {
        reader->depth--;
        return false;
    }
    if (!first && !take(reader, ',')) {
        fail_expecting(reader, fault);
    } else if (next_byte(reader) == bracket) {
        json_fail(reader, "JSON allows no comma before a closing bracket");
    }
    return !reader->fault;
}

void json_enter_object(JsonReader *reader) {
    enter(reader, '{', "expected an object in { }");
}

bool json_next_field(JsonReader *reader, Slice *name) {
    if (!next_member(reader, '}', "expected a comma or }")) {
        return false;
    }
    *name = json_string(reader);
    if (!take(reader, ':')) {
        fail_expecting(reader, "expected a colon");
    }
    return !reader->fault;
}

void json_enter_array(JsonReader *reader) {
    enter(reader, '[', "expected a list in [ ]");
}

bool json_next_item(JsonReader *reader) {
    return next_member(reader, ']', "expected a comma or ]");
}

// 0 if the four digits are not there.
static uint32_t read_utf16_unit(JsonReader *reader) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++, reader->at++) {
        int digit = hex_digit(current(reader));
        if (digit < 0) {
            return 0;
        }
        unit = unit << 4 | (uint32_t)digit;
    }
    return unit;
}

// Reads what follows a backslash. 0 if it is no character.
static uint32_t read_escape(JsonReader *reader) {
    static const char LETTERS[] = "\"\\/bfnrt";
    static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
    if (!take_adjacent(reader, 'u')) {
        const char *letter = memchr(LETTERS, current(reader), sizeof LETTERS - 1);
        reader->at += letter != NULL;
        return letter ? (uint32_t)MEANINGS[letter - LETTERS] : 0;
    }
    uint32_t high = read_utf16_unit(reader);
    if (high < 0xd800 || high > 0xdfff) {
        return high;
    }
    bool paired = high < 0xdc00 && take_adjacent(reader, '\\') && take_adjacent(reader, 'u');
    uint32_t low = paired ? read_utf16_unit(reader) : 0;
    return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : 0;
}

// Reads up to a quote, a backslash or a control character.
static inline Slice read_plain(JsonReader *reader) {
    const char *at = reader->at;
    unsigned bits = 0;
    for (; at < reader->end && (unsigned char)*at >= ' ' && *at != '"' && *at != '\\'; at++) {
        bits |= (unsigned char)*at;
    }
    Slice plain = {reader->at, (size_t)(at - reader->at)};
    reader->at = at;
    if (bits >= 0x80 && !utf8_valid(plain)) {
        json_fail(reader, "the text is not UTF-8");
    }
    return plain;
}

Slice json_string(JsonReader *reader) {
    if (!take(reader, '"')) {
        fail_expecting(reader, "expected text in double quotes");
    }
    Slice string = read_plain(reader);
    if (current(reader) == '\\') {
        Text text = {.arena = reader->arena};
        text_add_slice(&text, string);
        while (take_adjacent(reader, '\\')) {
            uint32_t code_point = read_escape(reader);
            if (!code_point) {
                json_fail(reader, "a bad escape: a plain backslash is written \\\\");
            }
            text_add_utf8(&text, code_point);
            text_add_slice(&text, read_plain(reader));
        }
        string = text_slice(&text);
    }
    if (!take_adjacent(reader, '"')) {
        fail_expecting(reader, "expected a closing quote");
    }
    return reader->fault ? slice_of("") : string;
}

typedef struct {
    uint64_t digits;
    int64_t exponent;
    bool negative, whole;
} Decimal;

// Digits past the nineteenth are too small to matter. Returns how many were kept and dropped.
static inline void read_digits(JsonReader *reader, uint64_t *digits, int64_t *kept,
                               int64_t *dropped) {
    if (!is_digit(current(reader))) {
        fail_expecting(reader, "expected a number");
    }
    *kept = *dropped = 0;
    for (; is_digit(current(reader)); reader->at++) {
        if (*digits < 1000000000000000000U) {
            *digits = *digits * 10 + (uint64_t)(*reader->at - '0');
            ++*kept;
        } else {
            ++*dropped;
        }
    }
}

static inline Decimal read_decimal(JsonReader *reader) {
    Decimal number = {.negative = take(reader, '-'), .whole = true};
    int64_t kept = 0;
    int64_t dropped = 0;
    read_digits(reader, &number.digits, &kept, &dropped);
    number.exponent = dropped;
    if (take_adjacent(reader, '.')) {
        read_digits(reader, &number.digits, &kept, &dropped);
        number.exponent -= kept;
        number.whole = false;
    }
    if (take_adjacent(reader, 'e') || take_adjacent(reader, 'E')) {
        bool down = !take_adjacent(reader, '+') && take_adjacent(reader, '-');
        uint64_t power = 0;
        read_digits(reader, &power, &kept, &dropped);
        number.exponent += (down ? -1 : 1) * (int64_t)MIN(power, 9999);
        number.whole = false;
    }
    return number;
}

double json_number(JsonReader *reader) {
    // The powers of ten that a double holds exactly.
    static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    Decimal number = read_decimal(reader);
    double value = (double)number.digits;
    bool down = number.exponent < 0;
    for (int64_t left = down ? -number.exponent : number.exponent; left > 0; left -= 22) {
        value = down ? value / POWERS[MIN(left, 22)] : value * POWERS[MIN(left, 22)];
    }
    if (value > DBL_MAX) {
        json_fail(reader, "the number is too large");
    }
    value = number.negative ? -value : value;
    return reader->fault ? 0 : value;
}

int64_t json_integer(JsonReader *reader) {
    Decimal number = read_decimal(reader);
    if (!number.whole) {
        json_fail(reader, "expected a whole number");
    } else if (number.exponent || number.digits > INT64_MAX) {
        json_fail(reader, "the number is too large");
    }
    return reader->fault ? 0 : (number.negative ? -1 : 1) * (int64_t)number.digits;
}

bool json_bool(JsonReader *reader) {
    bool value = take_word(reader, "true");
    if (!value && !take_word(reader, "false")) {
        fail_expecting(reader, "expected true or false");
    }
    return value;
}

bool json_null(JsonReader *reader) {
    return take_word(reader, "null");
}

Slice json_skip(JsonReader *reader) {
    JsonType type = json_peek(reader);
    const char *start = reader->at;
    if (type == JSON_OBJECT) {
        json_enter_object(reader);
        for (Slice name; json_next_field(reader, &name);) {
            json_skip(reader);
        }
    } else if (type == JSON_ARRAY) {
        for (json_enter_array(reader); json_next_item(reader);) {
            json_skip(reader);
        }
    } else if (type == JSON_STRING) {
        json_string(reader);
    } else if (type == JSON_NUMBER) {
        read_decimal(reader);
    } else if (type == JSON_BOOL) {
        json_bool(reader);
    } else if (!json_null(reader)) {
        fail_expecting(reader, "expected a value");
    }
    return (Slice){start, (size_t)(reader->at - start)};
}

void json_finish(JsonReader *reader) {
    next_byte(reader);
    if (reader->at < reader->end) {
        json_fail(reader, "more text follows the end of the value");
    }
}
