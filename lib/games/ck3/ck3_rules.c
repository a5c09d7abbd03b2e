#include "games/ck3/ck3_rules.h"

#include "games/ck3/title_rules.h"
#include "games/entries/localisation.h"
#include "games/rules/map_rules.h"
#include "os/path.h"

enum { FEWEST_CELLS = 5 };

#define USUAL_TERRAINS "00_province_terrain.txt"

static const GameRule TERRAIN_TWICE = {DIAG_RULE_DEFINITIONS, "provinces with a second terrain",
                                       "remove one of the lines"};
static const GameRule NO_DEFAULT = {DIAG_RULE_DEFINITIONS, "missing default terrains",
                                    "add it, as in `default_land = plains`"};
static const GameRule NO_TEXT = {DIAG_RULE_DEFINITIONS, "seas without a text",
                                 "the name of a sea or river is a key; add it to the localization"};

// A file of another name only adds to the game's own, which has the defaults.
static void check_terrain_defaults(ModMap *map, GameFileList files) {
    static const char *const DEFAULTS[] = {"default_land", "default_sea", "default_coastal_sea"};
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        const GameFile *usual = NULL;
        bool is_given = false;
        FOR_VALUES (file, files) {
            usual = string_equal(path_name(file->name), USUAL_TERRAINS) ? file : usual;
            is_given |= script_find(file->script, DEFAULTS[i]) != NULL;
        }
        if (usual && !is_given) {
            rule_breach(&map->check, &NO_DEFAULT, DEFAULTS[i], (Where){.file = usual->path},
                        "CK3 wants a %s", DEFAULTS[i]);
        }
    }
}

// `12 = hills`, and `12 = { ... }` for the winters.
static void check_terrains(ModMap *map) {
    Arena *arena = map->job->arena;
    GameFileList files = mod_scripts(map->job->mod, "common/province_terrain");
    Where *given = NEW(arena, Where, map->table.rows.count);
    FOR_VALUES (file, files) {
        FOR_EACH (entry, file->script) {
            uint32_t row = cell_as_whole(slice_of(entry->name), INT32_MAX) - 1 < INT32_MAX
                               ? check_reference(map, "the terrain", entry->name, entry->where)
                               : NONE;
            if (row == NONE || entry->is_block) {
                continue;
            }
            if (given[row].file) {
                mod_map_breach(map, &TERRAIN_TWICE, row, entry->where, "has a terrain at %s too",
                               where_from(arena, entry->where, given[row]));
            }
            given[row] = entry->where;
        }
    }
    check_terrain_defaults(map, files);
}

// The game may have a text for any name that the mod came with, so only the others are sought.
static void check_sea_names(ModMap *map) {
    GameExport *job = map->job;
    if (!job->baseline || job->is_importing || !mod_find(job->mod, "localization")) {
        return;
    }
    Localisation texts = {.job = job};
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        const SourceRow *source = mod_map_source(map, row);
        const char *name = source->name[LEVEL_LOCATION];
        uint32_t exported = map->rows[row].exported;
        if (source->kind == KIND_SEA && name && exported != NONE &&
            !string_equal(name, baseline_imported(job->baseline, SAID_BY_MOD,
                                                  job->rows[exported].subject, "name")) &&
            !localisation_has(&texts, name)) {
            mod_map_breach(map, &NO_TEXT, row, source->where,
                           "is named \"%s\", which has no text in the mod", name);
        }
    }
}

void ck3_check_rules(GameExport *job) {
    ModMap *map = mod_map_read(job);
    check_common_rules(map);
    check_numbered_rows(map, FEWEST_CELLS, UINT32_MAX);
    check_sea_names(map);
    check_terrains(map);
    ck3_check_titles(map);
    rule_check_finish(&map->check);
}
