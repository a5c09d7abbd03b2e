#include "compile/names/lookalikes.h"

#include "base/hash.h"

enum { ENDING_LETTERS = 4, LONGEST_SPELLING = 16 };

Lookalikes lookalikes_create(Arena *arena, Canvas canvas, uint32_t expected) {
    return (Lookalikes){{.arena = arena}, grid_of_canvas(arena, canvas, expected)};
}

static uint32_t ending_of(const char *slug) {
    size_t size = strlen(slug);
    uint32_t ending = 0;
    for (size_t i = size - MIN(size, ENDING_LETTERS); i < size; i++) {
        ending = ending << 8 | (uint8_t)slug[i];
    }
    return ending;
}

// Without the letter at `gap`, if there is one. Two slugs that are one typo apart have such a
// spelling in common.
static uint64_t spelling_of(Slice slug, size_t gap) {
    char letters[LONGEST_SPELLING];
    size_t size = 0;
    for (size_t i = 0; i < slug.size && size < LONGEST_SPELLING; i++) {
        if (i != gap) {
            letters[size++] = slug.bytes[i];
        }
    }
    return hash_bytes(letters, size, 0);
}

void lookalikes_add(Lookalikes *known, const char *slug, Point point) {
    Slice word = slice_of(slug);
    for (size_t gap = 0; gap <= word.size; gap++) {
        table_claim_number(&known->spellings, spelling_of(word, gap));
    }
    grid_add(&known->places, point, ending_of(slug));
}

Rhymes rhymes_near(const Lookalikes *known, Point point) {
    Rhymes rhymes;
    rhymes.count = grid_nearest_few(&known->places, point, MOST_RHYMES, rhymes.endings);
    return rhymes;
}

bool rhymes_with(const Rhymes *rhymes, const char *slug) {
    uint32_t ending = ending_of(slug);
    bool found = false;
    for (uint32_t i = 0; i < rhymes->count; i++) {
        found |= rhymes->endings[i] == ending;
    }
    return found;
}

bool looks_alike(const Lookalikes *known, const char *slug) {
    Slice word = slice_of(slug);
    for (size_t gap = 0; gap <= word.size; gap++) {
        if (table_get_number(&known->spellings, spelling_of(word, gap)) != NONE) {
            return true;
        }
    }
    return false;
}
