#include "compile/names/lookalikes.h"

#include "base/hash.h"

enum { ENDING_LETTERS = 4, LONGEST_SPELLING = 16 };

Lookalikes lookalikes_create(Arena *arena, Canvas canvas, uint32_t expected) {
    return (Lookalikes){{.arena = arena}, .places = grid_of_canvas(arena, canvas, expected)};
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
        uint32_t index =
            table_add_number(&known->spellings, spelling_of(word, gap), known->uses.count);
        if (index == known->uses.count) {
            PUSH(known->spellings.arena, known->uses, 0);
        }
        known->uses.items[index]++;
    }
    grid_add(&known->places, point, ending_of(slug));
}

// NULL if no slug has that spelling.
static uint32_t *uses_of(const Lookalikes *known, Slice slug, size_t gap) {
    uint32_t index = table_get_number(&known->spellings, spelling_of(slug, gap));
    return index != NONE && known->uses.items[index] ? &known->uses.items[index] : NULL;
}

void lookalikes_remove(Lookalikes *known, const char *slug, Point point) {
    Slice word = slice_of(slug);
    if (!uses_of(known, word, word.size) || !grid_remove(&known->places, point, ending_of(slug))) {
        return;
    }
    for (size_t gap = 0; gap <= word.size; gap++) {
        uint32_t *uses = uses_of(known, word, gap);
        if (uses) {
            (*uses)--;
        }
    }
}

Lookalikes lookalikes_copy(Arena *arena, const Lookalikes *known) {
    uint32_t count = known->uses.count;
    return (Lookalikes){table_copy(arena, &known->spellings),
                        {arena_copy(arena, known->uses.items, count, sizeof count), count, count},
                        grid_copy(arena, &known->places)};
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
        if (uses_of(known, word, gap)) {
            return true;
        }
    }
    return false;
}
