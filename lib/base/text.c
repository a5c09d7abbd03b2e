#include "base/text.h"

#include "base/geometry.h"

#include <stdio.h>

size_t slice_index(Slice slice, const char *const *words, size_t count) {
    size_t index = 0;
    while (index < count &&
           !(slice.size && slice.bytes[0] == words[index][0] && slice_is(slice, words[index]))) {
        index++;
    }
    return index;
}

char *slice_copy(Arena *arena, Slice slice) {
    char *copy = NEW_RAW(arena, char, slice.size + 1);
    if (slice.size) {
        memcpy(copy, slice.bytes, slice.size);
    }
    copy[slice.size] = '\0';
    return copy;
}

bool slice_next_line(Slice *rest, Slice *line) {
    if (rest->size == 0) {
        return false;
    }
    const char *end = memchr(rest->bytes, '\n', rest->size);
    *line = (Slice){rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    size_t taken = line->size + (end != NULL);
    *rest = (Slice){rest->bytes + taken, rest->size - taken};
    if (line->size && line->bytes[line->size - 1] == '\r') {
        line->size--;
    }
    return true;
}

Slice slice_without_bom(Slice slice) {
    return slice_starts_with(slice, "\xef\xbb\xbf") ? (Slice){slice.bytes + 3, slice.size - 3}
                                                    : slice;
}

void text_grow(Text *text, size_t more) {
    text->capacity = MAX(2 * text->capacity, text->size + more + 64);
    char *bytes = NEW_RAW(text->arena, char, text->capacity);
    text->bytes = text->bytes ? memcpy(bytes, text->bytes, text->size) : bytes;
}

void text_add_slice(Text *text, Slice slice) {
    char *room = text_extend(text, slice.size);
    if (slice.size) {
        memcpy(room, slice.bytes, slice.size);
    }
}

void text_add_int(Text *text, int64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0) {
        digits[--first] = '-';
    }
    text_add_slice(text, (Slice){digits + first, sizeof digits - first});
}

void text_add_utf8(Text *text, uint32_t code_point) {
    static const unsigned LEAD[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text_add_char(text, (char)(LEAD[trailing] | code_point >> (6 * trailing)));
    while (trailing--) {
        text_add_char(text, (char)(0x80 | (code_point >> (6 * trailing) & 0x3f)));
    }
}

void text_vaddf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it does not follow va_copy
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0);
    (void)vsnprintf(text_extend(text, size), size + 1, format, arguments);
}

void text_addf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(text, format, arguments);
    va_end(arguments);
}

Slice slices_join(Arena *arena, const Slice *slices, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += slices[i].size;
    }
    char *bytes = NEW_RAW(arena, char, size + 1);
    for (size_t i = 0, at = 0; i < count; at += slices[i++].size) {
        memcpy(bytes + at, slices[i].bytes, slices[i].size);
    }
    bytes[size] = '\0';
    return (Slice){bytes, size};
}

char *string_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

bool string_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

enum { LONGEST_COMPARED = 63 };

// Levenshtein's distance, over the first LONGEST_COMPARED bytes and blind to ASCII case.
static size_t edit_distance(const char *a, const char *b) {
    size_t length = MIN(strlen(b), LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1] = {0};
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + ((a[i] | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *string_nearest(const char *word, const char *const *known, size_t count) {
    const char *nearest = NULL;
    size_t best = MIN(strlen(word), LONGEST_COMPARED) / 2 + 2;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, known[i]);
        if (distance < best) {
            best = distance;
            nearest = known[i];
        }
    }
    return nearest;
}

int hex_digit(char digit) {
    if (digit >= '0' && digit <= '9') {
        return digit - '0';
    }
    int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool slice_as_hex(Slice digits, uint64_t *number) {
    bool valid = digits.size <= 16;
    *number = 0;
    for (size_t i = 0; valid && i < digits.size; i++) {
        valid = hex_digit(digits.bytes[i]) >= 0;
        *number = *number << 4 | (uint64_t)hex_digit(digits.bytes[i]);
    }
    return valid;
}

uint32_t utf8_next(Slice *rest) {
    static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)rest->bytes;
    size_t trailing = (size_t)(bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = trailing ? bytes[0] & (0x3fU >> trailing) : bytes[0];
    bool valid = trailing < rest->size && bytes[0] < 0xf8 && (trailing || bytes[0] < 0x80);
    for (size_t i = 1; valid && i <= trailing; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    valid = valid && code_point >= SMALLEST[trailing] && code_point <= 0x10ffff &&
            (code_point < 0xd800 || code_point > 0xdfff);
    size_t taken = valid ? trailing + 1 : 1;
    *rest = (Slice){rest->bytes + taken, rest->size - taken};
    return valid ? code_point : UTF8_INVALID;
}

bool utf8_valid(Slice slice) {
    while (slice.size) {
        if (utf8_next(&slice) == UTF8_INVALID) {
            return false;
        }
    }
    return true;
}
