// What Imperator would reject.
#include "games/imperator/imperator.h"
#include "games/rules/group_rules.h"
#include "games/rules/map_rules.h"
#include "source/text/names.h"

enum { FEWEST_CELLS = 5 };

static const GameRule UNKNOWN_SETTING = {DIAG_RULE_DEFINITIONS, "unknown settings",
                                         "check its spelling, or remove it"};

static void check_settings(ModMap *map) {
    static const char *const FILES[] = {"definitions", "provinces",   "positions", "rivers",
                                        "topology",    "adjacencies", "areas",     "regions",
                                        "ports",       "climate"};
    const GameExport *job = map->job;
    FOR_EACH (entry, job->map_files.items[DEFAULT_MAP_FILE]->script) {
        const char *name = name_lower(job->arena, slice_of(entry->name));
        if (kind_list_find(job->game, DEFAULT_MAP_FILE, name)) {
            continue;
        }
        if (string_equal(name, "uninhabitable")) {
            check_references(map, name, entry);
        } else if (slice_index(slice_of(name), FILES, COUNT_OF(FILES)) == COUNT_OF(FILES)) {
            rule_breach(&map->check, &UNKNOWN_SETTING, name, entry->where,
                        "Imperator has no setting \"%s\"", entry->name);
        }
    }
}

static void check_imperator_groups(ModMap *map) {
    GameFile **files = map->job->map_files.items;
    GroupCheck areas = group_check_begin(map, "area", NULL, ANY_KIND);
    group_check_file(&areas, files[AREAS_FILE], "provinces", NULL);
    group_check_cover(&areas, ONLY_LAND);
    GroupCheck regions = group_check_begin(map, "region", &areas, ANY_KIND);
    group_check_file(&regions, files[REGIONS_FILE], "areas", NULL);
    group_check_cover(&regions, ONLY_LAND);
}

void imperator_check_rules(GameExport *job) {
    ModMap *map = mod_map_read(job);
    check_common_rules(map);
    check_numbered_rows(map, FEWEST_CELLS, UINT32_MAX);
    check_settings(map);
    check_imperator_groups(map);
    rule_check_finish(&map->check);
}
