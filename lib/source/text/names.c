#include "source/text/names.h"

#include "base/limits.h"
#include "ledger/slug.h"

#include <uninorm.h>

const char *const KEY_FIELDS[LEVEL_COUNT] = {
    [LEVEL_AREA] = "key",
    [LEVEL_REGION] = "region_key",
    [LEVEL_SUBCONTINENT] = "subcontinent_key",
    [LEVEL_CONTINENT] = "continent_key",
};

static bool is_blank(uint32_t code_point) {
    return code_point <= ' ' || code_point == 0xa0 ||
           (code_point >= 0x2000 && code_point <= 0x200b) || code_point == 0x200e ||
           code_point == 0x200f || code_point == 0x202f || code_point == 0x3000 ||
           code_point == 0xfeff;
}

static bool is_visible_ascii(char byte) {
    return byte > ' ' && byte < 0x7f;
}

Slice name_trim(Slice text) {
    if (text.size && is_visible_ascii(text.bytes[0]) &&
        is_visible_ascii(text.bytes[text.size - 1])) {
        return text;
    }
    Slice kept = {text.bytes, 0};
    while (text.size) {
        const char *start = text.bytes;
        if (!is_blank(utf8_next(&text))) {
            kept.bytes = kept.size ? kept.bytes : start;
            kept.size = (size_t)(text.bytes - kept.bytes);
        }
    }
    return kept;
}

// GLib has this too, but aborts when memory runs out.
static const char *nfc(Arena *arena, Slice name) {
    uint8_t composed[3 * MAX_NAME_BYTES]; // Unicode's bound on how much NFC lengthens UTF-8
    size_t size = sizeof composed;
    if (!u8_normalize(UNINORM_NFC, (const uint8_t *)name.bytes, name.size, composed, &size)) {
        arena_fail(arena);
    }
    return slice_copy(arena, (Slice){(const char *)composed, size});
}

const char *name_clean(Arena *arena, Slice text) {
    text = name_trim(text);
    if (text.size == 0) {
        return NULL;
    }
    char *name = NEW_RAW(arena, char, text.size + 1);
    size_t size = 0;
    bool ascii = true;
    while (text.size) {
        const char *start = text.bytes;
        uint32_t code_point = utf8_next(&text);
        ascii = ascii && code_point < 0x80;
        // A no-break space pasted from a web page would make a second name that looks the same.
        if (code_point >= ' ' && code_point != 0xa0 && code_point != 0x202f) {
            memcpy(name + size, start, (size_t)(text.bytes - start));
            size += (size_t)(text.bytes - start);
        } else if (size && name[size - 1] != ' ') {
            name[size++] = ' ';
        }
    }
    name[size] = '\0';
    // One that is past the limit is refused later, by the size that it was written in.
    return ascii || size > MAX_NAME_BYTES ? name : nfc(arena, (Slice){name, size});
}

const char *name_as_key(Arena *arena, Slice text, const char *field, Where where,
                        Diagnostics *diags) {
    const char *key = name_clean(arena, text);
    if (key && !key_is_valid(slice_of(key))) {
        diag_error(diags, DIAG_BAD_KEY, where, "\"%s\" in \"%s\" is not a key", key, field);
        diag_hint(diags, "a key has only a-z, 0-9 and _, such as %s", slug_of(arena, key));
        return NULL;
    }
    return key;
}

char *name_lower(Arena *arena, Slice text) {
    char *lower = slice_copy(arena, text);
    for (char *at = lower; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
    }
    return lower;
}

Kind name_as_kind(Arena *arena, Slice word, Where where, Diagnostics *diags) {
    word = name_trim(word);
    const char *lower = name_lower(arena, word);
    Kind kind = string_equal(lower, "ocean") ? KIND_SEA : kind_from_name(slice_of(lower));
    if (kind == KIND_COUNT) {
        diag_error(diags, DIAG_BAD_KIND, where, "%s",
                   word.size ? string_format(arena, "\"%s\" is not a kind", slice_copy(arena, word))
                             : "the kind is missing");
        diag_hint(diags, "write land, impassable, sea or lake");
    }
    return kind;
}

int name_compare(const char *a, const char *b) {
    return a && b ? strcmp(a, b) : !a - !b;
}
