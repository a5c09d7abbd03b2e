// What HOI4 would reject.
#include "games/hoi4/hoi4.h"
#include "games/hoi4/limits.h"
#include "games/hoi4/state_rules.h"
#include "games/positions/positions.h"
#include "games/rules/map_rules.h"
#include "os/path.h"

enum { KIND = 4, COASTAL, TERRAIN, CONTINENT, ROW_CELLS };

static const GameRule BAD_CELL = {
    DIAG_RULE_DEFINITIONS, "rows with a faulty cell",
    "write id;r;g;b;land, sea or lake;true or false;terrain;continent"};
static const GameRule WRONG_TERRAIN = {
    DIAG_RULE_DEFINITIONS, "wrong terrains",
    "a sea has ocean, a lake has lakes, and land one of common/terrain that is not water"};
static const GameRule WRONG_CONTINENT = {
    DIAG_RULE_DEFINITIONS, "wrong continents",
    "a sea has 0, and land the number of a name in continent.txt, counted from 1"};
static const GameRule WRONG_COASTAL = {DIAG_WRONG_COASTAL, "wrong coastal flags",
                                       "--mend makes the flags follow the picture"};
static const GameRule STRAY_BLOCK = {DIAG_RULE_DEFINITIONS, "entries that the game does not expect",
                                     NULL};

typedef struct {
    ModMap *map;
    Table terrains;      // to whether it is water
    bool knows_terrains; // all that the game will have
    uint32_t continents; // NONE if the mod inherits them
    const bool *coastal;
} RowRules;

static void add_usual_terrains(RowRules *rules) {
    static const char *const LAND[] = {"forest", "hills",  "mountain", "plains",
                                       "urban",  "jungle", "marsh",    "desert"};
    static const char *const WATER[] = {"ocean", "lakes", "water_fjords", "water_shallow_sea",
                                        "water_deep_ocean"};
    for (size_t i = 0; i < COUNT_OF(LAND); i++) {
        table_add(&rules->terrains, slice_of(LAND[i]), false);
    }
    for (size_t i = 0; i < COUNT_OF(WATER); i++) {
        table_add(&rules->terrains, slice_of(WATER[i]), true);
    }
}

// An imported map may have been exported without the files that define its terrains.
static void read_terrains(RowRules *rules) {
    const GameExport *job = rules->map->job;
    GameFileList files = mod_scripts(job->mod, "common/terrain");
    bool replaces_usual = false;
    FOR_VALUES (file, files) {
        replaces_usual |= string_equal(path_name(file->name), "00_terrain.txt");
        FOR_EACH (list, file->script) {
            Script terrains = script_is_named(list, "categories") ? list->children : (Script){0};
            FOR_EACH (terrain, terrains) {
                table_add(&rules->terrains, slice_of(terrain->name),
                          string_equal(script_value(terrain->children, "is_water"), "yes"));
            }
        }
    }
    if (!replaces_usual) {
        add_usual_terrains(rules);
    }
    rules->knows_terrains = files.count || !job->came_from_game;
}

static void check_terrain(const RowRules *rules, uint32_t row, const char *terrain) {
    const SourceRow *source = mod_map_source(rules->map, row);
    uint32_t is_water = table_get(&rules->terrains, slice_of(terrain));
    const char *wanted = source->kind == KIND_SEA ? "ocean" : "lakes";
    const char *fault = NULL;
    if (!kind_is_ground(source->kind)) {
        fault = string_equal(terrain, wanted)
                    ? NULL
                    : string_format(rules->map->job->arena, "is not \"%s\"", wanted);
    } else if (!*terrain || string_equal(terrain, "unknown")) {
        fault = "stands for none";
    } else if (is_water == NONE) {
        fault = rules->knows_terrains ? "is not defined" : NULL;
    } else if (is_water) {
        fault = "is for water";
    }
    if (fault) {
        mod_map_breach(rules->map, &WRONG_TERRAIN, row, source->where,
                       "is %s, and its terrain \"%s\" %s", KIND_NAMES[source->kind], terrain,
                       fault);
    }
}

static void check_continent(const RowRules *rules, uint32_t row, uint32_t continent) {
    const SourceRow *source = mod_map_source(rules->map, row);
    if (kind_is_ground(source->kind) && continent > rules->continents) {
        mod_map_breach(rules->map, &WRONG_CONTINENT, row, source->where,
                       "has the continent %u, of %u that are named", continent, rules->continents);
    } else if (source->kind != KIND_LAKE && kind_is_ground(source->kind) == !continent) {
        mod_map_breach(rules->map, &WRONG_CONTINENT, row, source->where,
                       "is %s, and has the continent %u", KIND_NAMES[source->kind], continent);
    }
}

static void check_cells(const RowRules *rules, uint32_t row, const CsvReader *csv) {
    ModMap *map = rules->map;
    Arena *arena = map->job->arena;
    const SourceRow *source = mod_map_source(map, row);
    Slice kind = csv_cell(csv, KIND);
    bool is_coastal = game_cell_is(csv, COASTAL, "true");
    uint32_t continent = csv_game_number(csv, CONTINENT);
    uint32_t bad = !slice_is(kind, "land") && !slice_is(kind, "sea") && !slice_is(kind, "lake")
                       ? KIND
                   : !slice_is(csv_cell(csv, COASTAL), is_coastal ? "true" : "false") ? COASTAL
                   : continent == NONE                                                ? CONTINENT
                                                                                      : NONE;
    if (bad != NONE) {
        mod_map_breach(map, &BAD_CELL, row, source->where, "has \"%s\" in cell %u",
                       slice_copy(arena, csv_cell(csv, bad)), bad + 1);
        return;
    }
    check_terrain(rules, row, slice_copy(arena, csv_cell(csv, TERRAIN)));
    check_continent(rules, row, continent);
    if (mod_map_is_painted(map, row) && is_coastal != rules->coastal[row]) {
        mod_map_breach(map, &WRONG_COASTAL, row, source->where, "%s",
                       is_coastal ? "is marked as coastal, and has no coast in the picture"
                                  : "has a coast in the picture, and is not marked as coastal");
    }
}

static void check_hoi4_rows(ModMap *map) {
    const GameExport *job = map->job;
    const GameFile *continents = job->map_files.items[CONTINENTS_FILE];
    RowRules rules = {map, .terrains.arena = job->arena,
                      .continents = continents->exists
                                        ? script_block(continents->script, "continents").count
                                        : NONE,
                      .coastal = hoi4_coastal(&map->table, &map->picture, NULL)};
    read_terrains(&rules);
    for (CsvReader csv = csv_game_reader(job->arena, map->defining.items[0]->text);
         csv_next(&csv);) {
        uint32_t row = table_get_number(&map->table.by_id, csv_game_number(&csv, 0));
        if (row != NONE && mod_map_source(map, row)->where.line == csv.line &&
            csv.width >= ROW_CELLS) {
            check_cells(&rules, row, &csv);
        }
    }
}

static void check_only_blocks(ModMap *map, const GameFile *file, const char *name) {
    FOR_EACH (entry, file->script) {
        if (!script_is_named(entry, name)) {
            rule_breach(&map->check, &STRAY_BLOCK, entry->name, entry->where,
                        "HOI4 expects only %s here, not \"%s\"", name, entry->name);
        }
    }
}

static void check_adjacency_rule(ModMap *map, const ScriptEntry *rule) {
    const char *name = script_value(rule->children, "name");
    if (!name) {
        rule_breach(&map->check, &STRAY_BLOCK, "no name", rule->where,
                    "this adjacency rule has no name");
        return;
    }
    name = string_format(map->job->arena, "the adjacency rule %s", name);
    FOR_EACH (entry, rule->children) {
        if (script_is_named(entry, "required_provinces")) {
            check_references(map, name, entry);
        } else if (script_is_named(entry, "icon") && entry->value) {
            check_reference(map, name, entry->value, entry->where);
        }
    }
}

void hoi4_check_rules(GameExport *job) {
    ModMap *map = mod_map_read(job);
    const GameFile *rules = job->map_files.items[RULES_FILE];
    check_common_rules(map);
    check_numbered_rows(map, ROW_CELLS, ROW_CELLS);
    check_hoi4_rows(map);
    hoi4_check_limits(map);
    check_only_blocks(map, job->map_files.items[CONTINENTS_FILE], "continents");
    check_only_blocks(map, rules, "adjacency_rule");
    FOR_EACH (rule, rules->script) {
        if (script_is_named(rule, "adjacency_rule")) {
            check_adjacency_rule(map, rule);
        }
    }
    hoi4_check_states(map);
    hoi4_check_positions(&map->check);
    rule_check_finish(&map->check);
}
