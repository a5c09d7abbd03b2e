// What EU4 would reject.
#include "games/eu4/eu4.h"
#include "games/rules/group_rules.h"
#include "games/rules/map_rules.h"

#define FIRST_REGION "random_new_world_region"

static const GameRule BLACK = {DIAG_RULE_DEFINITIONS, "black provinces", "give it another color"};
static const GameRule WRONG_SETTING = {DIAG_RULE_DEFINITIONS, "wrong settings", NULL};
static const GameRule REGION_ORDER = {DIAG_RULE_HIERARCHY, "regions out of order",
                                      "move it to the top of the file"};

static void check_setting(ModMap *map, const char *name, uint32_t least, uint32_t most) {
    const GameFile *file = map->job->map_files.items[DEFAULT_MAP_FILE];
    const ScriptEntry *entry = script_find(file->script, name);
    if (!entry || !entry->value) {
        return;
    }
    uint32_t value = cell_as_whole(slice_of(entry->value), most);
    if (value == NONE || value < least) {
        rule_breach(&map->check, &WRONG_SETTING, name, entry->where,
                    "%s is %s, and the map needs %s%u", name, entry->value,
                    least == most ? "" : "at least ", least);
    }
}

static void check_eu4_rows(ModMap *map) {
    uint32_t highest = 0;
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        const SourceRow *source = mod_map_source(map, row);
        highest = MAX(highest, source->id);
        if (!source->color && mod_map_is_painted(map, row)) {
            mod_map_breach(map, &BLACK, row, source->where, "is pure black, which crashes EU4");
        }
    }
    uint32_t width = (uint32_t)map->picture.canvas.width;
    uint32_t height = (uint32_t)map->picture.canvas.height;
    check_setting(map, "width", width, width);
    check_setting(map, "height", height, height);
    check_setting(map, "max_provinces", highest + 1, INT32_MAX);
}

// Wasteland and lakes need no area, and the game's own has empty areas and regions.
static void check_eu4_groups(ModMap *map) {
    GameFile **files = map->job->map_files.items;
    GroupCheck areas = group_check_begin(map, "area", NULL, ANY_KIND);
    group_check_file(&areas, files[AREAS_FILE], NULL, NULL);
    group_check_cover(&areas, ONLY_LAND);
    GroupCheck regions = group_check_begin(map, "region", &areas, ANY_KIND);
    group_check_file(&regions, files[REGIONS_FILE], "areas", NULL);
    group_check_cover(&regions, ONLY_LAND);
    GroupCheck superregions = group_check_begin(map, "superregion", &regions, ANY_KIND);
    group_check_file(&superregions, files[SUPERREGIONS_FILE], NULL, "restrict_charter");
    GroupCheck continents = group_check_begin(map, "continent", NULL, ANY_KIND);
    group_check_file(&continents, files[CONTINENTS_FILE], NULL, ISLAND_CHECK_LIST);
    group_check_cover(&continents, ONLY_LAND);
    uint32_t first = table_get(&regions.by_name, slice_of(FIRST_REGION));
    if (first && first != NONE) {
        rule_breach(&map->check, &REGION_ORDER, FIRST_REGION, regions.groups.items[first].where,
                    "EU4 wants " FIRST_REGION " before all other regions");
    }
}

void eu4_check_rules(GameExport *job) {
    ModMap *map = mod_map_read(job);
    check_common_rules(map);
    check_eu4_rows(map);
    check_eu4_groups(map);
    rule_check_finish(&map->check);
}
