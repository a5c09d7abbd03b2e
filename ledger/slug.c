#include "ledger/slug.h"

#include "base/hash.h"

#include <inttypes.h>

// Ten hex digits: among 10,000 hashed names, a clash has one chance in 20,000.
enum { HASH_BITS = 40 };

static bool ends_with_any(const Text *text, const char *bytes) {
    return text->size && strchr(bytes, text->bytes[text->size - 1]);
}

static void add_spelling(Text *text, Slice spelling) {
    if (!slice_is(spelling, "_") || (text->size && !ends_with_any(text, "_"))) {
        text_add_slice(text, spelling);
    }
}

static bool is_greek(uint32_t code_point) {
    return (code_point >= 0x370 && code_point <= 0x3ff) ||
           (code_point >= 0x1f00 && code_point <= 0x1fff);
}

// Adds the words of `name`. Characters that the table lacks are copied if `copy_unknown`, and
// otherwise break a word. Returns whether there were any.
static bool spell(Text *text, Slice name, bool copy_unknown) {
    bool any_unknown = false;
    while (name.size) {
        Slice encoded = name;
        uint32_t code_point = utf8_next(&name);
        encoded.size -= name.size;
        Slice spelling = slug_spelling(code_point, encoded);
        if (!spelling.bytes) {
            any_unknown = true;
            spelling = copy_unknown ? encoded : slice_of("_");
        } else if (is_greek(code_point) && slice_is(spelling, "y") && ends_with_any(text, "aeo")) {
            spelling = slice_of("u"); // the second half of a diphthong: Λουτράκι is loutraki
        }
        add_spelling(text, spelling);
    }
    if (ends_with_any(text, "_")) {
        text->bytes[--text->size] = '\0';
    }
    return any_unknown;
}

const char *slug_of(Arena *arena, const char *name) {
    Text slug = {.arena = arena};
    if (!spell(&slug, slice_of(name), false) && slug.size) {
        return slug.bytes;
    }
    // Like the slug, the hash ignores accents and punctuation, unless there is nothing else.
    Text whole = {.arena = arena};
    spell(&whole, slice_of(name), true);
    uint64_t hash = hash_slice(whole.size ? text_slice(&whole) : slice_of(name), 0);
    add_spelling(&slug, slice_of("_"));
    text_addf(&slug, "x%010" PRIx64, hash >> (64 - HASH_BITS));
    return slug.bytes;
}
