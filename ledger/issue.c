#include "ledger/issue.h"

#include "base/hash.h"

// Four symbols tell apart the locations of a named area, and six those of a whole kind. Many
// clashes in a row mean that a stem is filling up, so its suffix grows. A stem leaves room for that
// in a key.
enum { MAX_STEM = 40, SUFFIX = 4, LONG_SUFFIX = 6, TRIES_PER_LENGTH = 16 };

Issuer issuer_create(Arena *arena, const Ledger *ledger) {
    Issuer issuer = {.arena = arena, .ledger = ledger, .colors = {.arena = arena}};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        issuer.keys[level].arena = arena;
        issuer.last_id[level] = ledger_last_id(ledger, level);
    }
    return issuer;
}

Issuer issuer_copy(Arena *arena, const Issuer *issuer) {
    Issuer copy = *issuer;
    copy.arena = arena;
    copy.colors = table_copy(arena, &issuer->colors);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        copy.keys[level] = table_copy(arena, &issuer->keys[level]);
    }
    return copy;
}

void issuer_reserve(Issuer *issuer, const Reserved *reserved) {
    issuer->reserved_ids = reserved->ids;
    FOR_EACH (row, reserved->rows) {
        table_claim_number(&issuer->colors, row->color);
        issuer->last_id[LEVEL_LOCATION] = MAX(issuer->last_id[LEVEL_LOCATION], row->id);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        FOR_VALUES (key, reserved->keys[level]) {
            table_claim(&issuer->keys[level], slice_of(key));
        }
    }
}

bool key_is_free(const Issuer *issuer, Level level, const char *key) {
    return ledger_find(issuer->ledger, level, key) == NONE &&
           table_get(&issuer->keys[level], slice_of(key)) == NONE;
}

bool issue_exact_key(Issuer *issuer, Level level, const char *key) {
    return ledger_find(issuer->ledger, level, key) == NONE &&
           table_claim(&issuer->keys[level], slice_of(key));
}

// With a digit and no vowel, a suffix never spells a word, rude or part of a name.
static size_t write_suffix(char *suffix, uint64_t hash, size_t length) {
    static const char SYMBOLS[] = "0123456789bcdfghjkmnpqrstvwxz";
    size_t digit_at = hash % length;
    hash /= length;
    for (size_t i = 0; i < length; i++) {
        size_t choices = i == digit_at ? 10 : sizeof SYMBOLS - 1;
        suffix[i] = SYMBOLS[hash % choices];
        hash /= choices;
    }
    return length;
}

const char *issue_key(Issuer *issuer, Level level, const char *stem, Kind kind, Point birthplace) {
    bool has_stem = stem && *stem;
    size_t length = has_stem ? SUFFIX : LONG_SUFFIX;
    Slice start = slice_of(has_stem ? stem : KIND_NAMES[kind]);
    start.size = MIN(start.size, MAX_STEM);
    char key[MAX_STEM + 2 * LONG_SUFFIX + 1];
    memcpy(key, start.bytes, start.size);
    if (key[start.size - 1] != '_') {
        key[start.size++] = '_';
    }
    for (uint64_t salt = 0;; salt++) {
        uint64_t hash = hash_pixel(birthplace.x, birthplace.y, salt * LEVEL_COUNT + level);
        size_t extra = MIN(salt / TRIES_PER_LENGTH, LONG_SUFFIX);
        size_t size = start.size + write_suffix(key + start.size, hash, length + extra);
        const char *candidate = slice_copy(issuer->arena, (Slice){key, size});
        if (issue_exact_key(issuer, level, candidate)) {
            return candidate;
        }
    }
}

static uint32_t tinted(Kind kind, uint64_t hash) {
    // The least red, green and blue of each kind, and how far each may rise.
    static const uint32_t RANGES[KIND_COUNT][3][2] = {
        [KIND_LAND] = {{70, 180}, {90, 160}, {20, 110}},
        [KIND_IMPASSABLE] = {{70, 60}, {60, 60}, {60, 60}},
        [KIND_SEA] = {{0, 60}, {40, 90}, {140, 110}},
        [KIND_LAKE] = {{40, 70}, {150, 70}, {200, 56}},
    };
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++, hash >>= 16) {
        const uint32_t *range = RANGES[kind][channel];
        color = color << 8 | (range[0] + (uint32_t)(hash & 0xffff) % range[1]);
    }
    return color;
}

uint32_t issue_color(Issuer *issuer, Kind kind, Point birthplace) {
    enum { TINTED_TRIES = 8 }; // then the kind's range is too full, and any color will do
    for (uint64_t salt = 0;; salt++) {
        uint64_t hash = hash_pixel(birthplace.x, birthplace.y, ~salt);
        uint32_t color = salt < TINTED_TRIES ? tinted(kind, hash) : (uint32_t)hash & 0xffffff;
        if (color && !ledger_has_color(issuer->ledger, color) &&
            table_claim_number(&issuer->colors, color)) {
            return color;
        }
    }
}

uint32_t issue_id(Issuer *issuer, Level level) {
    uint32_t id = issuer->last_id[level] + 1;
    FOR_EACH (range, issuer->reserved_ids) {
        if (level == LEVEL_LOCATION && id >= range->first && id <= range->last) {
            id = range->last + 1;
        }
    }
    issuer->last_id[level] = id;
    return id;
}
