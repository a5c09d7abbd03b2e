#include "games/hoi4/state_rules.h"

#include "games/hoi4/divisions.h"
#include "games/rules/group_rules.h"
#include "games/rules/map_rules.h"
#include "os/path.h"

static const GameRule NO_ID = {DIAG_RULE_HIERARCHY, "blocks without an id",
                               "give it an id that no other has"};
static const GameRule TWO_REGIONS = {DIAG_RULE_HIERARCHY, "states in two strategic regions",
                                     "put all the provinces of a state in one region"};
static const GameRule BAD_POINTS = {DIAG_RULE_HIERARCHY, "faulty victory points",
                                    "write victory_points = { province points } for each"};
static const GameRule AT_SEA = {DIAG_RULE_HIERARCHY, "victory points and buildings at sea",
                                "remove it, or give it to a province of the state"};

static void check_site(ModMap *map, const char *state, const char *word, Where where) {
    uint32_t row = check_reference(map, state, word, where);
    if (row != NONE && mod_map_source(map, row)->kind == KIND_SEA) {
        mod_map_breach(map, &AT_SEA, row, where,
                       "is sea, but %s has a victory point or a building there", state);
    }
}

// Blocks with a date hold the same as the history itself.
static void check_history(ModMap *map, const char *state, Script history) {
    FOR_EACH (entry, history) {
        Script parts = entry->children;
        if (script_is_named(entry, "victory_points") && parts.count) {
            check_site(map, state, parts.items[0].name, entry->where);
            if (parts.count > 2) {
                rule_breach(&map->check, &BAD_POINTS, state, entry->where,
                            "%s has more than two numbers in one victory_points", state);
            }
        } else if (script_is_named(entry, "buildings")) {
            FOR_EACH (part, parts) {
                if (part->is_block && cell_as_whole(slice_of(part->name), INT32_MAX) != NONE) {
                    check_site(map, state, part->name, part->where);
                }
            }
        } else if (*entry->name >= '0' && *entry->name <= '9') {
            check_history(map, state, parts);
        }
    }
}

static void check_division(GroupCheck *level, const Hoi4Division *division) {
    ModMap *map = level->map;
    Arena *arena = map->job->arena;
    const ScriptEntry *block = division->block;
    if (!division->id) {
        rule_breach(&map->check, &NO_ID, division->file->name, block->where,
                    "this %s has no number for an id", level->title);
    }
    const char *id =
        division->id ? string_format(arena, "%u", division->id) : path_name(division->file->name);
    uint32_t group = group_check_add(level, id, block->where);
    FOR_EACH (entry, block->children) {
        if (script_is_named(entry, "provinces")) {
            group_check_members(level, group, entry->children);
        } else if (script_is_named(entry, "history")) {
            check_history(map, string_format(arena, "the state %s", id), entry->children);
        }
    }
}

static GroupCheck check_divisions(ModMap *map, Hoi4DivisionKind kind, uint32_t holds,
                                  uint32_t covers) {
    GroupCheck level = group_check_begin(map, HOI4_DIVISION_FORMS[kind].title, NULL, holds);
    Hoi4Divisions divisions = hoi4_divisions(map->job->mod, &map->table, kind);
    FOR_EACH (division, divisions.list) {
        check_division(&level, division);
    }
    FOR_EACH (group, level.groups) {
        if (!group->lists_any) {
            group_check_empty(map, level.title, group->name, group->where);
        }
    }
    if (group_check_is_whole(&level, covers)) {
        group_check_cover(&level, covers);
    }
    return level;
}

static void check_one_region(ModMap *map, const ListedGroup *state, const GroupCheck *regions) {
    uint32_t first = NONE;
    FOR_VALUES (row, state->members) {
        uint32_t region = mod_map_is_painted(map, row) ? group_check_holder(regions, row) : NONE;
        if (region == NONE) {
            continue;
        }
        first = first == NONE ? row : first;
        uint32_t usual = group_check_holder(regions, first);
        if (region != usual) {
            rule_breach(&map->check, &TWO_REGIONS, state->name, state->where,
                        "the state %s has province %s in the strategic region %s, and %s in %s",
                        state->name, map->rows[first].word, regions->groups.items[usual].name,
                        map->rows[row].word, regions->groups.items[region].name);
            return;
        }
    }
}

// Newer versions of the game ignore these, so a state need not be in one.
static void check_supply_areas(ModMap *map, const GroupCheck *states) {
    GroupCheck areas = group_check_begin(map, "supply area", states, ANY_KIND);
    GameFileList files = mod_scripts(map->job->mod, "map/supplyareas");
    FOR_VALUES (file, files) {
        FOR_EACH (block, file->script) {
            const char *id = script_value(block->children, "id");
            if (id) {
                group_check_members(&areas, group_check_add(&areas, id, block->where),
                                    script_block(block->children, "states"));
            } else {
                rule_breach(&map->check, &NO_ID, file->name, block->where,
                            "this supply area has no id");
            }
        }
    }
}

void hoi4_check_states(ModMap *map) {
    GroupCheck states = check_divisions(map, HOI4_STATES, ANY_KIND & ~ONLY_SEA, ANY_GROUND);
    GroupCheck regions = check_divisions(map, HOI4_REGIONS, ANY_KIND, ANY_KIND);
    FOR_EACH (state, states.groups) {
        check_one_region(map, state, &regions);
    }
    if (group_check_is_whole(&states, ANY_GROUND)) {
        check_supply_areas(map, &states);
    }
}
