// Strings: borrowed slices, and a buffer that grows in an arena. Nothing here follows the locale.
#pragma once

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

// To MinGW's GCC, "printf" is the one of Windows' old C library, which we do not use.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(at) __attribute__((format(PRINTF_STYLE, at, (at) + 1)))

// Bytes owned by someone else, with no terminator.
typedef struct {
    const char *bytes;
    size_t size;
} Slice;

typedef VEC(const char *) Strings;

static inline Slice slice_of(const char *string) {
    return (Slice){string, strlen(string)};
}

static inline Slice slice_from(Slice slice, size_t start) {
    return (Slice){slice.bytes + start, slice.size - start};
}

static inline bool slice_equal(Slice a, Slice b) {
    return a.size == b.size &&
           (!a.size || a.bytes == b.bytes || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool slice_is(Slice slice, const char *string) {
    return slice_equal(slice, slice_of(string));
}

static inline bool slice_starts_with(Slice slice, const char *start) {
    return slice.size >= strlen(start) && slice_is((Slice){slice.bytes, strlen(start)}, start);
}

bool slice_is_ascii(Slice slice);

// Which of the `words` it is, or `count` if none.
size_t slice_index(Slice slice, const char *const *words, size_t count);

char *slice_copy(Arena *arena, Slice slice) __attribute__((returns_nonnull));

// Cuts the next line off `rest`, without its LF or CRLF. False when nothing is left.
bool slice_next_line(Slice *rest, Slice *line);

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

Slice slice_without_bom(Slice slice);

// Start one as `(Text){.arena = arena}`. Once anything was added, `bytes` is terminated.
typedef struct {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
} Text;

// For text_extend(): moves the text to where `more` bytes fit after it.
void text_grow(Text *text, size_t more);

// Lengthens the text by `more` bytes, and returns them for the caller to fill.
static inline char *text_extend(Text *text, size_t more) {
    if (!text->bytes || text->capacity - text->size <= more) {
        text_grow(text, more);
    }
    text->size += more;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - more;
}

void text_add_slice(Text *text, Slice slice);
void text_add_int(Text *text, int64_t number);
void text_add_utf8(Text *text, uint32_t code_point); // U+FFFD for UTF8_INVALID
void text_addf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vaddf(Text *text, const char *format, va_list arguments)
    __attribute__((format(PRINTF_STYLE, 2, 0)));

static inline void text_add_char(Text *text, char byte) {
    *text_extend(text, 1) = byte;
}

static inline void text_add(Text *text, const char *string) {
    text_add_slice(text, slice_of(string));
}

static inline Slice text_slice(const Text *text) {
    return (Slice){text->bytes ? text->bytes : "", text->size};
}

// One after another, with a NUL after the last.
Slice slices_join(Arena *arena, const Slice *slices, size_t count);

char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// Like strcmp() == 0, where NULL equals only NULL.
static inline bool string_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

// The one of `known` that `word` is most likely a slip for, or NULL if none is close.
const char *string_nearest(const char *word, const char *const *known, size_t count);

// Such as "a, b, c and 3 more".
const char *strings_in_short(Arena *arena, Strings strings);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

// False if there are over 16 digits, or anything else than hex digits in either case.
bool slice_as_hex(Slice digits, uint64_t *number);

// The value of a hex digit in either case, or -1.
int hex_digit(char digit);

#define UTF8_INVALID UINT32_MAX

// Cuts one code point off `rest`, which is not empty. A bad byte is cut off as UTF8_INVALID.
uint32_t utf8_next(Slice *rest);

bool utf8_valid(Slice slice);
