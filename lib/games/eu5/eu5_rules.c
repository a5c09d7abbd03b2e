#include "games/eu5/eu5_rules.h"

#include "games/eu5/eu5.h"
#include "games/positions/positions.h"
#include "games/rules/group_rules.h"
#include "games/rules/map_rules.h"

static const GameRule WRONG_DEPTH = {
    DIAG_RULE_HIERARCHY, "entries on the wrong level",
    "nest continent, subcontinent, region, area and province, with the locations innermost"};
static const GameRule MIXED_AREA = {DIAG_RULE_HIERARCHY, "areas that mix sea with land",
                                    "give the sea an area of its own"};
static const GameRule NO_RAW_MATERIAL = {DIAG_RULE_DEFINITIONS, "locations without a raw material",
                                         "give its template a raw_material"};

typedef struct {
    ModMap *map;
    GroupCheck levels[LEVEL_COUNT];
} SetupCheck;

// A member is read before it is listed, so that its kinds are known.
static void check_nested(SetupCheck *setup, const ScriptEntry *block, Level level) {
    GroupCheck *groups = &setup->levels[level];
    uint32_t group = group_check_add(groups, block->name, block->where);
    FOR_EACH (child, block->children) {
        if (child->is_block == (level == LEVEL_PROVINCE)) {
            rule_breach(&setup->map->check, &WRONG_DEPTH, child->name, child->where,
                        "%s is no %s, and stands in the %s %s", child->name, LEVEL_NAMES[level - 1],
                        LEVEL_NAMES[level], block->name);
            continue;
        }
        if (child->is_block) {
            check_nested(setup, child, level - 1);
        }
        group_check_member(groups, group, child->name, child->where);
    }
}

static void check_setup(ModMap *map) {
    SetupCheck setup = {.map = map};
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        setup.levels[level] =
            group_check_begin(map, LEVEL_NAMES[level],
                              level == LEVEL_PROVINCE ? NULL : &setup.levels[level - 1], ANY_KIND);
    }
    FOR_EACH (continent, map->job->map_files.items[SETUP_FILE]->script) {
        check_nested(&setup, continent, LEVEL_CONTINENT);
    }
    group_check_cover(&setup.levels[LEVEL_PROVINCE], ANY_KIND);
    FOR_EACH (area, setup.levels[LEVEL_AREA].groups) {
        if (area->kinds & ONLY_SEA && area->kinds != ONLY_SEA) {
            rule_breach(&map->check, &MIXED_AREA, area->name, area->where,
                        "the area %s holds both sea and %s", area->name,
                        area->kinds & ANY_GROUND ? "land" : "a lake");
        }
    }
}

static const bool *non_ownable(const ModMap *map) {
    bool *is_listed = NEW(map->job->arena, bool, map->table.rows.count);
    FOR_EACH (list, map->job->map_files.items[DEFAULT_MAP_FILE]->script) {
        Indexes rows = script_is_named(list, "non_ownable")
                           ? game_table_members(&map->table, list, NULL)
                           : (Indexes){0};
        FOR_VALUES (row, rows) {
            is_listed[row] = true;
        }
    }
    return is_listed;
}

static void check_templates(ModMap *map) {
    const GameExport *job = map->job;
    const GameFile *file = job->map_files.items[TEMPLATES_FILE];
    const ScriptEntry **templates = NEW(job->arena, const ScriptEntry *, map->table.rows.count);
    FOR_EACH (entry, file->script) {
        uint32_t row =
            entry->is_block ? check_reference(map, "a template", entry->name, entry->where) : NONE;
        if (row != NONE) {
            templates[row] = entry;
        }
    }
    const bool *is_exempt = non_ownable(map);
    for (uint32_t row = 0; file->exists && row < map->table.rows.count; row++) {
        const ScriptEntry *entry = templates[row];
        if (mod_map_is_painted(map, row) && mod_map_source(map, row)->kind == KIND_LAND &&
            !is_exempt[row] && !(entry && script_find(entry->children, "raw_material"))) {
            mod_map_breach(map, &NO_RAW_MATERIAL, row,
                           entry ? entry->where : (Where){.file = file->path},
                           "is passable land, and has no %s", entry ? "raw_material" : "template");
        }
    }
}

void eu5_check_rules(GameExport *job) {
    ModMap *map = mod_map_read(job);
    check_common_rules(map);
    check_setup(map);
    check_templates(map);
    eu5_check_positions(&map->check);
    rule_check_finish(&map->check);
}
