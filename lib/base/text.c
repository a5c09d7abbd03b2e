#include "base/text.h"

#include <stdio.h>
#include <unistr.h>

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
    *rest = slice_from(*rest, line->size + (end != NULL));
    if (line->size && line->bytes[line->size - 1] == '\r') {
        line->size--;
    }
    return true;
}

bool slice_is_ascii(Slice slice) {
    size_t at = 0;
    while (at < slice.size && (uint8_t)slice.bytes[at] < 0x80) {
        at++;
    }
    return at == slice.size;
}

Slice slice_without_bom(Slice slice) {
    return slice_starts_with(slice, BYTE_ORDER_MARK) ? slice_from(slice, strlen(BYTE_ORDER_MARK))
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
    uint8_t bytes[4];
    int size = u8_uctomb(bytes, code_point, sizeof bytes);
    text_add_slice(text,
                   size > 0 ? (Slice){(char *)bytes, (size_t)size} : slice_of("\xef\xbf\xbd"));
}

void text_vaddf(Text *text, const char *format, va_list arguments) {
    char usual[256]; // so that most texts are formatted once
    va_list again;
    va_copy(again, arguments);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it does not follow va_copy
    int length = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0);
    if (size < sizeof usual) {
        text_add_slice(text, (Slice){usual, size});
    } else {
        (void)vsnprintf(text_extend(text, size), size + 1, format, arguments);
    }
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

const char *strings_in_short(Arena *arena, Strings strings) {
    enum { MOST_LISTED = 4 };
    Text text = {.arena = arena};
    uint32_t listed = strings.count > MOST_LISTED ? MOST_LISTED - 1 : strings.count;
    for (uint32_t i = 0; i < listed; i++) {
        text_addf(&text, "%s%s",
                  !i                      ? ""
                  : i + 1 < strings.count ? ", "
                                          : " and ",
                  strings.items[i]);
    }
    if (listed < strings.count) {
        text_addf(&text, " and %u more", strings.count - listed);
    }
    return text_slice(&text).bytes;
}

enum { LONGEST_COMPARED = 63 };

// Levenshtein's distance, over the first LONGEST_COMPARED bytes and blind to ASCII case. It gives
// up at `bound`.
static size_t edit_distance(const char *a, const char *b, size_t bound) {
    size_t length = MIN(strlen(b), LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= LONGEST_COMPARED; j++) {
        row[j] = j;
    }
    size_t least = 0;
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED && least < bound; i++) {
        size_t diagonal = row[0]++;
        least = row[0];
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + ((a[i] | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
            least = MIN(least, row[j]);
        }
    }
    return MIN(row[length], bound);
}

const char *string_nearest(const char *word, const char *const *known, size_t count) {
    const char *nearest = NULL;
    size_t best = MIN(strlen(word), LONGEST_COMPARED) / 2 + 2;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, known[i], best);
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
    ucs4_t code_point;
    int size = u8_mbtoucr(&code_point, (const uint8_t *)rest->bytes, rest->size);
    *rest = slice_from(*rest, (size_t)MAX(size, 1));
    return size > 0 ? code_point : UTF8_INVALID;
}

bool utf8_valid(Slice slice) {
    return !u8_check((const uint8_t *)slice.bytes, slice.size);
}
