#include "project/init/words.h"

static bool is_capital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

// With the bytes of letters beyond ASCII.
static bool is_small(char byte) {
    return (byte >= 'a' && byte <= 'z') || byte & 0x80;
}

static bool next_word(const char **words, Slice *word) {
    *word = (Slice){*words, strcspn(*words, " ")};
    *words += word->size + ((*words)[word->size] == ' ');
    return word->size > 0;
}

static bool spells(Slice text, Slice word) {
    bool same = text.size == word.size;
    for (size_t i = 0; same && i < word.size; i++) {
        same = text.bytes[i] + (is_capital(text.bytes[i]) ? 'a' - 'A' : 0) == word.bytes[i];
    }
    return same;
}

bool has_word(const char *text, const char *words) {
    while (*text) {
        size_t size = 0;
        while (is_capital(text[size])) {
            size++;
        }
        while (is_small(text[size])) {
            size++;
        }
        bool is_plural = size && (text[size - 1] == 's' || text[size - 1] == 'S');
        const char *rest = words;
        for (Slice word; size && next_word(&rest, &word);) {
            if (spells((Slice){text, size}, word) ||
                spells((Slice){text, size - is_plural}, word)) {
                return true;
            }
        }
        text += MAX(size, 1);
    }
    return false;
}

bool is_word(const char *text, const char *words) {
    for (Slice word; next_word(&words, &word);) {
        if (spells(slice_of(text), word)) {
            return true;
        }
    }
    return false;
}

const PropertyFacts *property_titled(const GeoJsonFacts *facts, const char *titles) {
    for (Slice title; next_word(&titles, &title);) {
        for (uint32_t i = 0; i < facts->property_count; i++) {
            if (spells(slice_of(facts->properties[i].name), title)) {
                return &facts->properties[i];
            }
        }
    }
    return NULL;
}

const PropertyFacts *number_titled(const GeoJsonFacts *facts, const char *titles) {
    for (Slice title; next_word(&titles, &title);) {
        FOR_EACH (property, facts->scalars) {
            if (property->is_numeric && spells(slice_of(property->name), title)) {
                return property;
            }
        }
    }
    return NULL;
}
