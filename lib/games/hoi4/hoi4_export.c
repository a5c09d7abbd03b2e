#include "games/hoi4/hoi4.h"
#include "games/write/writers.h"
#include "ledger/slug.h"

static const char *hoi4_terrain(const GameExport *job, uint32_t row) {
    static const char *const USUAL[KIND_COUNT] = {"plains", "mountain", "ocean", "lakes"};
    Kind kind = export_source(job, row)->kind;
    const char *terrain = export_terrain(job, row);
    bool is_wet = string_equal(terrain, "ocean") || string_equal(terrain, "lakes");
    // The game gives its water one terrain of each kind, unless the files that we took said
    // otherwise.
    bool fits = kind_is_ground(kind) ? !is_wet : export_kept(job, row, KEPT_TERRAIN) != NULL;
    return terrain && fits ? terrain : USUAL[kind];
}

// NULL for none.
static const char *hoi4_continent(const GameExport *job, uint32_t row) {
    const char *kept = export_kept(job, row, KEPT_CONTINENT);
    const SourceRow *source = export_source(job, row);
    if (kept || !kind_is_ground(source->kind)) {
        return script_is_word(kept) ? kept : NULL;
    }
    uint32_t place = export_continent(job, row);
    if (place != NONE) {
        return job->words[LEVEL_CONTINENT][place];
    }
    const char *named = job->came_from_game ? source->name[LEVEL_CONTINENT] : NULL;
    return script_is_word(named) ? named : NO_CONTINENT;
}

typedef struct {
    Strings names;
    Table numbers;
} ContinentNumbers;

static void number_continent(ContinentNumbers *continents, const char *name) {
    uint32_t number = continents->names.count + 1;
    if (table_add(&continents->numbers, slice_of(name), number) == number) {
        PUSH(continents->numbers.arena, continents->names, name);
    }
}

// Those that the game had keep their numbers. A placeholder opens none of its own.
static ContinentNumbers list_continents(const GameExport *job) {
    ContinentNumbers continents = {.numbers.arena = job->arena};
    Script kept = script_block(job->map_files.items[CONTINENTS_FILE]->script, "continents");
    FOR_EACH (entry, kept) {
        number_continent(&continents, script_is_word(entry->name)
                                          ? entry->name
                                          : slug_of(job->arena, entry->name));
    }
    FOR_VALUES (row, job->order) {
        const char *name = job->rows[row].location == NONE ? NULL : hoi4_continent(job, row);
        if (name) {
            number_continent(&continents, name);
        }
    }
    if (!continents.names.count) {
        number_continent(&continents, NO_CONTINENT);
    }
    return continents;
}

typedef struct {
    ContinentNumbers continents;
    const bool *coastal; // by location
} Hoi4Rows;

static void hoi4_cells(const GameExport *job, uint32_t row, const void *context,
                       DefinitionCell *cells) {
    const Hoi4Rows *all = context;
    const ExportRow *exported = &job->rows[row];
    Kind kind = export_source(job, row)->kind;
    const char *stated = exported->model == row ? export_kept(job, row, KEPT_COASTAL) : NULL;
    bool is_coastal = stated ? (*stated | 0x20) == 't'
                             : exported->location != NONE && all->coastal[exported->location];
    const char *continent = hoi4_continent(job, row);
    uint32_t number = continent ? table_get(&all->continents.numbers, slice_of(continent)) : 0;
    cells[0] = (DefinitionCell){"type", KIND_NAMES[kind_is_ground(kind) ? KIND_LAND : kind]};
    cells[1] = (DefinitionCell){"coastal flag", is_coastal ? "true" : "false"};
    cells[2] = (DefinitionCell){"terrain", hoi4_terrain(job, row)};
    cells[3] =
        (DefinitionCell){"continent", string_format(job->arena, "%u", number == NONE ? 1 : number)};
}

static void write_rows_and_continents(GameExport *job) {
    ContinentNumbers continents = list_continents(job);
    // With the corners fixed, since the game checks the column against that picture.
    Hoi4Rows all = {continents, hoi4_coastal(&job->table, &job->atlas.owners, job->row_of)};
    write_definitions(job, "0;0;0;0;land;false;unknown;0\r\n", hoi4_cells, &all);
    Text text = export_begin_script(job);
    script_open_block(&text, "continents", 0);
    FOR_VALUES (name, continents.names) {
        text_addf(&text, "\t%s\n", name);
    }
    script_close_block(&text, 0);
    export_add_file(job, CONTINENTS_FILE, &text);
}

static const char *word_today(const GameExport *job, const char *word) {
    return export_live_word(job, game_table_find(&job->table, word));
}

// A rule names provinces, which may have been retired or renumbered.
static ScriptEntry rule_today(const GameExport *job, ScriptEntry rule) {
    Script children = rule.children;
    bool lists_provinces = string_equal(rule.name, "required_provinces");
    if (string_equal(rule.name, "icon") && rule.value && word_today(job, rule.value)) {
        rule.value = word_today(job, rule.value);
    }
    rule.children = (Script){0};
    FOR_EACH (child, children) {
        ScriptEntry entry = rule_today(job, *child);
        entry.name = lists_provinces ? word_today(job, entry.name) : entry.name;
        if (entry.name) {
            PUSH(job->arena, rule.children, entry);
        }
    }
    return rule;
}

static void write_adjacency_rules(GameExport *job) {
    Text text = export_begin_script(job);
    FOR_EACH (kept, job->map_files.items[RULES_FILE]->script) {
        ScriptEntry rule = rule_today(job, *kept);
        script_write(&text, &rule, 0);
    }
    export_add_file(job, RULES_FILE, &text);
}

void hoi4_write_files(GameExport *job) {
    write_rows_and_continents(job);
    begin_default_map(job, "");
    if (!job->came_from_game) {
        game_file_begin(
            job->map_files.items[IMPASSABLE_FILE],
            "# The game does not read this file. Put these provinces in impassable states.\n");
    }
    write_kind_lists(job);
    write_adjacencies(job, &(AdjacencyStyle){"-1", "-1;-1;;-1;-1;-1;-1;-1;-1\n",
                                             .extra_title = "adjacency_rule_name;",
                                             .on_border = {[LINK_CLOSED] = "impassable"},
                                             .joins_one_kind = true});
    write_adjacency_rules(job);
}
