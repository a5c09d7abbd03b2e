#include "games/read/parents.h"

#include "source/tables/sheet.h"
#include "source/text/capped_diags.h"
#include "source/text/names.h"

enum { MAX_CONTINENTS = 1000 };

static const char *name_of(const GameTable *table, const ScriptEntry *entry) {
    return string_equal(entry->name, NO_CONTINENT)
               ? NULL
               : name_clean(table->arena, slice_of(entry->name));
}

static void warn_of_second(const char *member, const char *first, const ScriptEntry *second,
                           Diagnostics *diags) {
    diag_warning(diags, "listed-twice", second->where,
                 "%s is in %s and in %s, and stays in the first", member, first, second->name);
}

static void name_parent_of_members(GameTable *table, const ScriptEntry *block, Level level,
                                   Diagnostics *diags) {
    Indexes members = game_table_members(table, block, diags);
    const char *name = name_of(table, block);
    for (uint32_t i = 0; i < members.count; i++) {
        SourceRow *row = &table->rows.items[members.items[i]].source;
        if (row->name[level] && !string_equal(row->name[level], name)) {
            const char *member = table->game == GAME_EU5
                                     ? row->name[LEVEL_LOCATION]
                                     : string_format(table->arena, "%u", row->id);
            warn_of_second(member, row->name[level], block, diags);
        } else {
            row->name[level] = name;
        }
    }
}

// The name of the parent of each name on one level.
typedef struct {
    Table index;
    Strings parents;
} ParentNames;

static void parent_names_add(ParentNames *parents, const char *child, const char *parent,
                             const ScriptEntry *block, Diagnostics *diags) {
    uint32_t held =
        child ? table_add(&parents->index, slice_of(child), parents->parents.count) : NONE;
    if (held == parents->parents.count) {
        PUSH(parents->index.arena, parents->parents, parent);
    } else if (held != NONE && parent && parents->parents.items[held] &&
               !string_equal(parents->parents.items[held], parent)) {
        warn_of_second(child, parents->parents.items[held], block, diags);
    }
}

static void parent_names_apply(const ParentNames *parents, GameTable *table, Level level) {
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const char **names = table->rows.items[i].source.name;
        uint32_t held = names[level] ? table_get(&parents->index, slice_of(names[level])) : NONE;
        names[level + 1] = held < parents->parents.count ? parents->parents.items[held] : NULL;
    }
}

static void read_nested(GameTable *table, const ScriptEntry *block, Level level,
                        ParentNames *parents, Diagnostics *diags) {
    FOR_ENTRIES (child, block->children) {
        if (child->is_block == (level == LEVEL_PROVINCE)) {
            diag_error(diags, "bad-nesting", child->where,
                       "%s stands where a %s should, in the %s %s", child->name,
                       LEVEL_NAMES[level - 1], LEVEL_NAMES[level], block->name);
            diag_hint(diags, "nest continent, subcontinent, region, area and province, with the "
                             "locations innermost");
            return;
        }
        if (child->is_block) {
            parent_names_add(&parents[level - 1], name_of(table, child), name_of(table, block),
                             block, diags);
            read_nested(table, child, level - 1, parents, diags);
        }
    }
    if (level == LEVEL_PROVINCE) {
        name_parent_of_members(table, block, level, diags);
    }
}

static void read_eu5(GameTable *table, const GameFiles *files, Diagnostics *diags) {
    ParentNames parents[LEVEL_COUNT];
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        parents[level] = (ParentNames){.index.arena = table->arena};
    }
    FOR_ENTRIES (continent, files->files[SIDE_SETUP].script) {
        read_nested(table, continent, LEVEL_CONTINENT, parents, diags);
    }
    for (Level level = LEVEL_PROVINCE; level < LEVEL_CONTINENT; level++) {
        parent_names_apply(&parents[level], table, level);
    }
}

static void read_eu4_level(GameTable *table, Script script, Level level, Diagnostics *diags) {
    ParentNames parents = {.index.arena = table->arena};
    FOR_ENTRIES (block, script) {
        const ScriptEntry *list =
            level == LEVEL_REGION ? script_find(block->children, "areas") : block;
        Script members = list ? list->children : (Script){0};
        FOR_ENTRIES (member, members) {
            if (script_is_bare(member) && !string_equal(member->name, "restrict_charter")) {
                parent_names_add(&parents, name_of(table, member), name_of(table, block), block,
                                 diags);
            }
        }
    }
    parent_names_apply(&parents, table, level - 1);
}

// The highest named place below the continent, or NULL.
static const char *top_of(Arena *arena, const SourceRow *row) {
    for (Level level = LEVEL_SUBCONTINENT; level >= LEVEL_AREA; level--) {
        if (row->name[level]) {
            return string_format(arena, "%d %s", level, row->name[level]);
        }
    }
    return NULL;
}

// EU4 gives continents to locations, so a superregion may lie in several. It goes to the one that
// has most of it.
static void vote_on_continents(GameTable *table) {
    Arena *arena = table->arena;
    uint32_t count = table->rows.count;
    Table groups = {.arena = arena};
    Table choices = {.arena = arena};
    uint32_t *group_of = NEW(arena, uint32_t, count);
    uint32_t *votes = NEW(arena, uint32_t, count);
    uint32_t *most = NEW(arena, uint32_t, count);
    const char **winners = NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *top = top_of(arena, &table->rows.items[i].source);
        const char *continent = table->rows.items[i].source.name[LEVEL_CONTINENT];
        uint32_t group = group_of[i] = top ? table_add(&groups, slice_of(top), i) : i;
        if (continent) {
            uint32_t choice =
                table_add(&choices, slice_of(string_format(arena, "%u %s", group, continent)), i);
            winners[group] = ++votes[choice] > most[group] ? continent : winners[group];
            most[group] = MAX(most[group], votes[choice]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        GameRow *row = &table->rows.items[i];
        const char *own = row->source.name[LEVEL_CONTINENT];
        row->source.name[LEVEL_CONTINENT] = winners[group_of[i]];
        if (!string_equal(own, winners[group_of[i]])) {
            row->kept[KEPT_CONTINENT] = own ? own : LISTED_NOWHERE;
        }
    }
}

bool is_false_continent(const char *name) {
    return string_equal(name, "island_check_provinces");
}

static void read_eu4(GameTable *table, const GameFiles *files, Diagnostics *diags) {
    FOR_ENTRIES (block, files->files[SIDE_AREAS].script) {
        name_parent_of_members(table, block, LEVEL_AREA, diags);
    }
    read_eu4_level(table, files->files[SIDE_REGIONS].script, LEVEL_REGION, diags);
    read_eu4_level(table, files->files[SIDE_SUPERREGIONS].script, LEVEL_SUBCONTINENT, diags);
    FOR_ENTRIES (block, files->files[SIDE_CONTINENTS].script) {
        if (!is_false_continent(block->name)) {
            name_parent_of_members(table, block, LEVEL_CONTINENT, diags);
        }
    }
    vote_on_continents(table);
}

static void read_hoi4(GameTable *table, GameFile *file, Diagnostics *diags) {
    Arena *arena = table->arena;
    const ScriptEntry *block = script_find(file->script, "continents");
    Script given = block ? block->children : (Script){0};
    Strings names = {0};
    FOR_ENTRIES (entry, given) {
        PUSH(arena, names,
             script_is_word(entry->name) ? entry->name
                                         : string_format(arena, "continent_%u", names.count + 1));
    }
    for (uint32_t i = 0; i < table->rows.count; i++) {
        GameRow *row = &table->rows.items[i];
        const char *cell = row->kept[KEPT_CONTINENT];
        uint32_t number = cell ? cell_as_whole(slice_of(cell), MAX_CONTINENTS) : 0;
        if (number == NONE) {
            diag_error(diags, "bad-continent", row->source.where, "%s is no continent's number",
                       cell);
            diag_hint(diags, "count the names in continent.txt from 1, or write 0 for none");
            continue;
        }
        while (names.count < number) {
            PUSH(arena, names, string_format(arena, "continent_%u", names.count + 1));
        }
        const char *name = number ? names.items[number - 1] : NULL;
        bool is_ground = kind_is_ground(row->source.kind);
        row->source.name[LEVEL_CONTINENT] =
            is_ground && !string_equal(name, NO_CONTINENT) ? name : NULL;
        row->kept[KEPT_CONTINENT] = !is_ground ? name : name ? NULL : LISTED_NOWHERE;
    }
    Text text = {.arena = arena};
    script_open_block(&text, "continents", 0);
    script_write_words(&text, names, 1);
    script_close_block(&text, 0);
    file->text = text_slice(&text);
}

void read_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags) {
    Diagnostics found = {.arena = table->arena};
    if (table->game == GAME_EU5) {
        read_eu5(table, files, &found);
    } else if (table->game == GAME_EU4) {
        read_eu4(table, files, &found);
    } else if (table->game == GAME_HOI4) {
        read_hoi4(table, &files->files[SIDE_CONTINENTS], &found);
    }
    diag_append_capped(&found, NULL, "faults in the hierarchy", diags);
}
