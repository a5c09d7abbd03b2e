// Gives imported rows the keys and ids that they lack, and parents that the compiler will take.
#include "games/read/readers.h"

#include "ledger/slug.h"

typedef struct {
    Arena *arena;
    GameTable *table;
    const Ledger *retired;
    Table taken[LEVEL_COUNT];
    Table searches; // by level, stem and first number, to an index of `next_numbers`
    Indexes next_numbers;
} KeyAssigner;

void drop_repeated_rows(GameTable *table, Diagnostics *diags) {
    Table seen = {.arena = table->arena};
    Diagnostics found = {.arena = table->arena};
    bool by_name = table->game->refers_to_locations == BY_NAME;
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const SourceRow *row = &table->rows.items[i].source;
        const char *word = by_name ? row->name[LEVEL_LOCATION] : row->key[LEVEL_LOCATION];
        uint32_t id = by_name ? 0 : row->id;
        const char *gist =
            string_format(table->arena, "%u %u %s", row->color, id, word ? word : "");
        uint32_t first = id || word ? table_add(&seen, slice_of(gist), count) : count;
        if (first == count) {
            table->rows.items[count++] = table->rows.items[i];
        } else {
            diag_warning(
                &found, DIAG_REPEATED_COLOR, row->where,
                "this row repeats %s, with the color #%06x, and is dropped",
                where_from(table->arena, row->where, table->rows.items[first].source.where),
                row->color);
        }
    }
    table->rows.count = count;
    diag_append_capped(&found, found.list.count ? found.list.items[0].where.file : NULL,
                       "repeated rows", diags);
}

static bool take_key(KeyAssigner *assigner, Level level, const char *key) {
    return key && ledger_find(assigner->retired, level, key) == NONE &&
           table_claim(&assigner->taken[level], slice_of(key));
}

// The stem itself if it is free, and else with the first free number from `number` on.
static const char *free_key(KeyAssigner *assigner, Level level, const char *stem, uint32_t number) {
    if (take_key(assigner, level, stem)) {
        return stem;
    }
    // A search that was made before goes on where it ended.
    Slice search = slice_of(string_format(assigner->arena, "%d %u %s", level, number, stem));
    if (table_claim(&assigner->searches, search)) {
        PUSH(assigner->arena, assigner->next_numbers, number);
    }
    uint32_t *next = &assigner->next_numbers.items[table_get(&assigner->searches, search)];
    const char *key = NULL;
    while (!take_key(assigner, level, key)) {
        key = string_format(assigner->arena, "%s_%u", stem, (*next)++);
    }
    return key;
}

static bool is_key(const char *name) {
    return name && key_is_valid(slice_of(name));
}

static void give_ids(KeyAssigner *assigner, Diagnostics *diags) {
    GameTable *table = assigner->table;
    uint32_t last = ledger_last_id(assigner->retired, LEVEL_LOCATION);
    FOR_EACH (row, table->rows) {
        last = MAX(last, row->source.id);
    }
    FOR_EACH (row, table->rows) {
        if (row->source.id || !row->pixels) {
            continue;
        }
        if (last == INT32_MAX) {
            diag_error(diags, DIAG_BAD_ID, row->source.where,
                       "#%06x needs an id, but the highest there can be is taken",
                       row->source.color);
            diag_hint(diags, "give it a row with a free id");
            return;
        }
        row->source.id = ++last;
    }
}

// Names that are keys as they stand go first, so that no slug takes one from them.
static void key_locations(KeyAssigner *assigner) {
    GameTable *table = assigner->table;
    bool by_name = table->game->refers_to_locations == BY_NAME;
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < table->rows.count; i++) {
            SourceRow *row = &table->rows.items[i].source;
            const char **key = &row->key[LEVEL_LOCATION];
            // The games write x for no name.
            const char *name = string_equal(row->name[LEVEL_LOCATION], "x") && !by_name
                                   ? NULL
                                   : row->name[LEVEL_LOCATION];
            bool wants_one = !*key && (table->rows.items[i].pixels || by_name);
            if (pass == 0 && *key) {
                take_key(assigner, LEVEL_LOCATION, *key);
            } else if (pass == 1 && wants_one && is_key(name) &&
                       take_key(assigner, LEVEL_LOCATION, name)) {
                *key = name;
            } else if (pass == 2 && wants_one) {
                const char *stem = name ? slug_of(assigner->arena, name)
                                        : string_format(assigner->arena, "location_%u", row->id);
                *key = free_key(assigner, LEVEL_LOCATION, stem, name ? row->id : 2);
            }
        }
    }
}

// A name with the key of its nearest parent. NULL if it has no parent.
static const char *name_with_parent(Arena *arena, const SourceRow *row, Level level) {
    for (Level above = level + 1; above < LEVEL_COUNT; above++) {
        if (row->key[above]) {
            return string_format(arena, "%s\n%s", row->name[level], row->key[above]);
        }
    }
    return NULL;
}

typedef enum { PASS_STATED, PASS_KEY_AS_NAME, PASS_WITH_PARENT, PASS_REST, PASS_COUNT } KeyPass;

static KeyPass pass_of(const KeyAssigner *assigner, const SourceRow *row, Level level) {
    if (row->key[level] || is_key(row->name[level])) {
        return row->key[level] ? PASS_STATED : PASS_KEY_AS_NAME;
    }
    if (!row->name[level] || (level == LEVEL_AREA && !kind_is_ground(row->kind) &&
                              assigner->table->game->water_names_repeat)) {
        return PASS_COUNT;
    }
    return name_with_parent(assigner->arena, row, level) ? PASS_WITH_PARENT : PASS_REST;
}

// Rows with one name and one parent share a key. A row with no parent follows its first namesake.
static void key_parents(KeyAssigner *assigner, Level level) {
    GameRow *rows = assigner->table->rows.items;
    uint32_t count = assigner->table->rows.count;
    Table namesakes = {.arena = assigner->arena};
    KeyPass *passes = NEW(assigner->arena, KeyPass, count);
    for (uint32_t i = 0; i < count; i++) {
        passes[i] = pass_of(assigner, &rows[i].source, level);
    }
    for (KeyPass pass = 0; pass < PASS_COUNT; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            SourceRow *row = &rows[i].source;
            if (passes[i] != pass) {
                continue;
            }
            const char *name = row->name[level];
            const char *full = name ? name_with_parent(assigner->arena, row, level) : NULL;
            uint32_t first = name ? table_add(&namesakes, slice_of(full ? full : name), i) : i;
            if (pass != PASS_STATED) {
                row->key[level] =
                    first != i ? rows[first].source.key[level]
                    : pass == PASS_KEY_AS_NAME
                        ? name
                        : free_key(assigner, level, slug_of(assigner->arena, name), 2);
            }
            take_key(assigner, level, row->key[level]);
            if (full) {
                table_add(&namesakes, slice_of(name), i);
            }
        }
    }
}

typedef struct {
    uint32_t members[KIND_COUNT];
    const char *split_off[KIND_COUNT]; // the keys of the places that are parted from it
} KindCounts;

static Kind kind_on_level(const SourceRow *row, Level level) {
    return level == LEVEL_AREA && kind_is_ground(row->kind) ? KIND_LAND : row->kind;
}

static Kind most_frequent(const KindCounts *counts) {
    Kind most = KIND_LAND;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        most = counts->members[kind] > counts->members[most] ? kind : most;
    }
    return most;
}

static void split_mixed(KeyAssigner *assigner, Level level, Diagnostics *found) {
    GameTable *table = assigner->table;
    Table groups = {.arena = assigner->arena};
    KindCounts *counts_of = NEW(assigner->arena, KindCounts, table->rows.count);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const GameRow *row = &table->rows.items[i];
        if (row->source.key[level]) {
            uint32_t group = table_add(&groups, slice_of(row->source.key[level]), i);
            counts_of[group].members[kind_on_level(&row->source, level)] += row->pixels > 0;
        }
    }
    FOR_EACH (listed, table->rows) {
        SourceRow *row = &listed->source;
        KindCounts *counts =
            row->key[level] ? &counts_of[table_get(&groups, slice_of(row->key[level]))] : NULL;
        Kind kind = kind_on_level(row, level);
        if (!counts || kind == most_frequent(counts)) {
            continue;
        }
        if (!counts->split_off[kind]) {
            counts->split_off[kind] = free_key(
                assigner, level,
                string_format(assigner->arena, "%s_%s", row->key[level], KIND_NAMES[kind]), 2);
            diag_warning(found, DIAG_MIXED_PARENT, row->where,
                         "the %s %s is mostly %s, so its %s locations go to the new %s %s",
                         LEVEL_NAMES[level], row->key[level], KIND_NAMES[most_frequent(counts)],
                         KIND_NAMES[kind], LEVEL_NAMES[level], counts->split_off[kind]);
        }
        if (table->game->write_files && !listed->kept[KEPT_PROVINCE]) {
            listed->kept[level == LEVEL_AREA ? KEPT_AREA : KEPT_PROVINCE] = row->key[level];
        }
        row->name[level] = row->key[level] = counts->split_off[kind];
    }
}

void assign_keys(GameTable *table, const Ledger *retired, Diagnostics *diags) {
    KeyAssigner assigner = {table->arena, table, .retired = retired,
                            .searches.arena = table->arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        assigner.taken[level].arena = table->arena;
    }
    give_ids(&assigner, diags);
    key_locations(&assigner);
    for (Level level = LEVEL_CONTINENT; level > LEVEL_LOCATION; level--) {
        key_parents(&assigner, level);
    }
    Diagnostics found = {.arena = table->arena};
    split_mixed(&assigner, LEVEL_PROVINCE, &found);
    split_mixed(&assigner, LEVEL_AREA, &found);
    diag_append_capped(&found, NULL, "places of mixed kinds", diags);
    if (found.list.count && table->game->write_files) {
        diag_hint(diags, "an export to %s lists them where they were", table->game->title);
    }
    game_table_index(table);
}
