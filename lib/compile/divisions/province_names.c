#include "compile/divisions/province_names.h"

#include "ledger/slug.h"

// All that the rows with one slug have said.
typedef struct {
    SourceRow said;
    bool differ;
} SlugRows;

static bool contradicts(const char **said, const char *more) {
    *said = *said ? *said : more;
    return more && !string_equal(*said, more);
}

static void add_row(SlugRows *namesakes, const SourceRow *row) {
    SourceRow *said = &namesakes->said;
    namesakes->differ |= said->kind != row->kind;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        namesakes->differ |= contradicts(&said->name[level], row->name[level]);
        namesakes->differ |= contradicts(&said->key[level], row->key[level]);
    }
}

static const char *in_full(Arena *arena, const SourceRow *row) {
    Text text = {.arena = arena};
    text_add(&text, KIND_NAMES[row->kind]);
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        text_addf(&text, "\n%s\n%s", row->name[level] ? row->name[level] : "",
                  row->key[level] ? row->key[level] : "");
    }
    return text.bytes;
}

static bool names_province(const SourceRow *row) {
    return row->is_feature && row->name[LEVEL_PROVINCE] && !row->only_reserves;
}

const char **province_names_find(Arena *arena, const MatchedRow *rows, uint32_t count) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < count; i++) {
        most += names_province(rows[i].source);
    }
    SlugRows *groups = NEW(arena, SlugRows, most);
    Table by_slug = {.arena = arena};
    uint32_t *group_of = arena_nones(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        const SourceRow *row = rows[i].source;
        if (names_province(row)) {
            Slice slug = slice_of(slug_of(arena, row->name[LEVEL_PROVINCE]));
            uint32_t next = by_slug.count;
            group_of[i] = table_add(&by_slug, slug, next);
            if (group_of[i] == next) {
                groups[next].said = *row;
            }
            add_row(&groups[group_of[i]], row);
        }
    }
    const char **names = NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        if (group_of[i] != NONE && groups[group_of[i]].differ) {
            names[i] = in_full(arena, rows[i].source);
        }
    }
    return names;
}
