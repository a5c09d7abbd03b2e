// GLib has this as g_utf8_normalize(), but that aborts when memory runs out. Its tables do not.
#include "source/text/nfc.h"

#include "base/limits.h"

#include <glib.h>

// Joins each character to the last starter, unless one between them blocks it. Returns how many
// are left.
static uint32_t join(gunichar *characters, uint32_t count) {
    uint32_t kept = 0;
    uint32_t starter = NONE;
    for (uint32_t i = 0; i < count; i++) {
        gunichar next = characters[i];
        int rank = g_unichar_combining_class(next);
        bool reaches = starter != NONE && (starter == kept - 1 ||
                                           g_unichar_combining_class(characters[kept - 1]) < rank);
        gunichar joined = 0;
        if (reaches && g_unichar_compose(characters[starter], next, &joined)) {
            characters[starter] = joined;
        } else {
            starter = rank == 0 ? kept : starter;
            characters[kept++] = next;
        }
    }
    return kept;
}

const char *compose(Arena *arena, Slice text) {
    enum { MOST_PER_BYTE = 2 };
    // On the stack, since a table has hundreds of thousands of names and the arena keeps them.
    gunichar characters[MOST_PER_BYTE * MAX_NAME_BYTES + G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    if (text.size > MAX_NAME_BYTES) {
        return slice_copy(arena, text);
    }
    size_t count = 0;
    while (text.size) {
        count += g_unichar_fully_decompose(utf8_next(&text), FALSE, characters + count,
                                           G_UNICHAR_MAX_DECOMPOSITION_LENGTH);
    }
    if (count) {
        g_unicode_canonical_ordering(characters, count);
    }
    count = join(characters, (uint32_t)count);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += (size_t)g_unichar_to_utf8(characters[i], NULL);
    }
    char *composed = NEW(arena, char, size + 1);
    for (size_t i = 0, at = 0; i < count; i++) {
        at += (size_t)g_unichar_to_utf8(characters[i], composed + at);
    }
    return composed;
}
