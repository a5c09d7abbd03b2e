#include "games/keying.h"

#include "ledger/slug.h"
#include "source/text/capped_diags.h"

typedef struct {
    Arena *arena;
    Listing *listing;
    const Ledger *retired;
    Table taken[LEVEL_COUNT];
} Keying;

void keying_drop_copies(Listing *listing, Diagnostics *diags) {
    Table seen = {.arena = listing->arena};
    Diagnostics found = {.arena = listing->arena};
    uint32_t count = 0;
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const SourceRow *row = &listing->rows.items[i].source;
        const char *word =
            listing->game == GAME_EU5 ? row->name[LEVEL_LOCATION] : row->key[LEVEL_LOCATION];
        uint32_t id = listing->game == GAME_EU5 ? 0 : row->id;
        const char *gist =
            string_format(listing->arena, "%u %u %s", row->color, id, word ? word : "");
        uint32_t first = id || word ? table_add(&seen, slice_of(gist), count) : count;
        if (first == count) {
            listing->rows.items[count++] = listing->rows.items[i];
        } else {
            diag_warning(
                &found, "repeated-color", row->where,
                "this row repeats %s, with the color #%06x, and is dropped",
                where_from(listing->arena, row->where, listing->rows.items[first].source.where),
                row->color);
        }
    }
    listing->rows.count = count;
    diag_append_capped(&found, found.list.count ? found.list.items[0].where.file : NULL,
                       "repeated rows", diags);
}

static bool take(Keying *keying, Level level, const char *key) {
    uint32_t turn = keying->taken[level].count;
    return key && ledger_find(keying->retired, level, key) == NONE &&
           table_add(&keying->taken[level], slice_of(key), turn) == turn;
}

// The stem itself if it is free, and else with the first free number from `number` on.
static const char *free_key(Keying *keying, Level level, const char *stem, uint32_t number) {
    const char *key = stem;
    while (!take(keying, level, key)) {
        key = string_format(keying->arena, "%s_%u", stem, number++);
    }
    return key;
}

static bool is_key(const char *name) {
    return name && key_is_valid(slice_of(name));
}

static void give_ids(Keying *keying, Diagnostics *diags) {
    Listing *listing = keying->listing;
    uint32_t last = ledger_last_id(keying->retired, LEVEL_LOCATION);
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        last = MAX(last, listing->rows.items[i].source.id);
    }
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        Listed *row = &listing->rows.items[i];
        if (row->source.id || !row->pixels) {
            continue;
        }
        if (last == INT32_MAX) {
            diag_error(diags, "bad-id", row->source.where,
                       "#%06x needs an id, but the highest there can be is taken",
                       row->source.color);
            diag_hint(diags, "give it a row with a free id");
            return;
        }
        row->source.id = ++last;
    }
}

// Names that are keys as they stand go first, so that no slug takes one from them.
static void key_locations(Keying *keying) {
    Listing *listing = keying->listing;
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < listing->rows.count; i++) {
            SourceRow *row = &listing->rows.items[i].source;
            const char **key = &row->key[LEVEL_LOCATION];
            // The games write x for no name.
            const char *name =
                string_equal(row->name[LEVEL_LOCATION], "x") && listing->game != GAME_EU5
                    ? NULL
                    : row->name[LEVEL_LOCATION];
            bool wants_one = !*key && (listing->rows.items[i].pixels || listing->game == GAME_EU5);
            if (pass == 0 && *key) {
                take(keying, LEVEL_LOCATION, *key);
            } else if (pass == 1 && wants_one && is_key(name) &&
                       take(keying, LEVEL_LOCATION, name)) {
                *key = name;
            } else if (pass == 2 && wants_one) {
                const char *stem = name ? slug_of(keying->arena, name)
                                        : string_format(keying->arena, "location_%u", row->id);
                *key = free_key(keying, LEVEL_LOCATION, stem, name ? row->id : 2);
            }
        }
    }
}

// A name with the key of its nearest parent. NULL if it has no parent.
static const char *lineage(Arena *arena, const SourceRow *row, Level level) {
    for (Level above = level + 1; above < LEVEL_COUNT; above++) {
        if (row->key[above]) {
            return string_format(arena, "%s\n%s", row->name[level], row->key[above]);
        }
    }
    return NULL;
}

typedef enum { PASS_STATED, PASS_KEY_AS_NAME, PASS_WITH_PARENT, PASS_REST, PASS_COUNT } Pass;

static Pass pass_of(const Keying *keying, const SourceRow *row, Level level) {
    if (row->key[level] || is_key(row->name[level])) {
        return row->key[level] ? PASS_STATED : PASS_KEY_AS_NAME;
    }
    // In a plain table, as in a legend, waters of one name are one only where they touch.
    if (!row->name[level] || (level == LEVEL_AREA && !kind_is_ground(row->kind) &&
                              keying->listing->game == GAME_TABLE)) {
        return PASS_COUNT;
    }
    return lineage(keying->arena, row, level) ? PASS_WITH_PARENT : PASS_REST;
}

// Rows with one name and one parent share a key. A row with no parent follows its first namesake.
static void key_parents(Keying *keying, Level level) {
    Listed *rows = keying->listing->rows.items;
    uint32_t count = keying->listing->rows.count;
    Table namesakes = {.arena = keying->arena};
    Pass *passes = NEW(keying->arena, Pass, count);
    for (uint32_t i = 0; i < count; i++) {
        passes[i] = pass_of(keying, &rows[i].source, level);
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            SourceRow *row = &rows[i].source;
            if (passes[i] != pass) {
                continue;
            }
            const char *name = row->name[level];
            const char *full = name ? lineage(keying->arena, row, level) : NULL;
            uint32_t first = name ? table_add(&namesakes, slice_of(full ? full : name), i) : i;
            if (pass != PASS_STATED) {
                row->key[level] = first != i ? rows[first].source.key[level]
                                  : pass == PASS_KEY_AS_NAME
                                      ? name
                                      : free_key(keying, level, slug_of(keying->arena, name), 2);
            }
            take(keying, level, row->key[level]);
            if (full) {
                table_add(&namesakes, slice_of(name), i);
            }
        }
    }
}

typedef struct {
    uint32_t members[KIND_COUNT];
    const char *parted[KIND_COUNT]; // the keys of the places that are parted from it
} Mixture;

static Kind kind_on_level(const SourceRow *row, Level level) {
    return level == LEVEL_AREA && kind_is_ground(row->kind) ? KIND_LAND : row->kind;
}

static Kind most_frequent(const Mixture *mixture) {
    Kind most = KIND_LAND;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        most = mixture->members[kind] > mixture->members[most] ? kind : most;
    }
    return most;
}

static void part_mixed(Keying *keying, Level level, Diagnostics *found) {
    Listing *listing = keying->listing;
    Table groups = {.arena = keying->arena};
    Mixture *mixtures = NEW(keying->arena, Mixture, listing->rows.count);
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const Listed *row = &listing->rows.items[i];
        if (row->source.key[level]) {
            uint32_t group = table_add(&groups, slice_of(row->source.key[level]), i);
            mixtures[group].members[kind_on_level(&row->source, level)] += row->pixels > 0;
        }
    }
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        Listed *listed = &listing->rows.items[i];
        SourceRow *row = &listed->source;
        Mixture *mixture =
            row->key[level] ? &mixtures[table_get(&groups, slice_of(row->key[level]))] : NULL;
        Kind kind = kind_on_level(row, level);
        if (!mixture || kind == most_frequent(mixture)) {
            continue;
        }
        if (!mixture->parted[kind]) {
            mixture->parted[kind] = free_key(
                keying, level,
                string_format(keying->arena, "%s_%s", row->key[level], KIND_NAMES[kind]), 2);
            diag_warning(found, "mixed-parent", row->where,
                         "the %s %s is mostly %s, so its %s locations go to the new %s %s",
                         LEVEL_NAMES[level], row->key[level], KIND_NAMES[most_frequent(mixture)],
                         KIND_NAMES[kind], LEVEL_NAMES[level], mixture->parted[kind]);
        }
        if (game_is_exported(listing->game) && !listed->kept[KEPT_PROVINCE]) {
            listed->kept[level == LEVEL_AREA ? KEPT_AREA : KEPT_PROVINCE] = row->key[level];
        }
        row->name[level] = row->key[level] = mixture->parted[kind];
    }
}

void keying_complete(Listing *listing, const Ledger *retired, Diagnostics *diags) {
    Keying keying = {listing->arena, listing, .retired = retired};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        keying.taken[level].arena = listing->arena;
    }
    give_ids(&keying, diags);
    key_locations(&keying);
    for (Level level = LEVEL_CONTINENT; level > LEVEL_LOCATION; level--) {
        key_parents(&keying, level);
    }
    Diagnostics found = {.arena = listing->arena};
    part_mixed(&keying, LEVEL_PROVINCE, &found);
    part_mixed(&keying, LEVEL_AREA, &found);
    diag_append_capped(&found, NULL, "places of mixed kinds", diags);
    if (found.list.count && game_is_exported(listing->game)) {
        diag_hint(diags, "an export to %s lists them where they were",
                  GAME_FORMS[listing->game].title);
    }
    listing_index(listing);
}
