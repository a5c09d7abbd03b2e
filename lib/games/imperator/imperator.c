// Imperator: Rome.
#include "games/imperator/imperator.h"

#include "games/entries/entries.h"
#include "games/positions/positions.h"
#include "games/read/group_files.h"
#include "games/read/readers.h"
#include "games/write/adjacency_file.h"
#include "games/write/groups.h"
#include "games/write/writers.h"

// Its files look like CK3's, whose default.map has none of these names. EU4's has `climate` and
// EU5's has `ports`, so those tell nothing.
static Evidence recognize_imperator(CsvReader *definitions, Script default_map) {
    static const char *const OWN[] = {"areas", "regions", "impassable_terrain", "wasteland",
                                      "uninhabitable"};
    uint32_t found = 0;
    for (size_t i = 0; i < COUNT_OF(OWN); i++) {
        found += script_find(default_map, OWN[i]) != NULL;
    }
    // A CK3 mod may have a line left over from an Imperator map.
    bool has_ck3_names = script_find(default_map, "impassable_mountains") ||
                         script_find(default_map, "impassable_seas") ||
                         script_find(default_map, "island_region");
    return found > (has_ck3_names ? 2U : 0U) && id_definitions_begin(definitions)
               ? EVIDENCE_CONCLUSIVE
               : EVIDENCE_NONE;
}

static void read_imperator_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags) {
    const GroupFile levels[] = {{files->items[AREAS_FILE], .list_name = "provinces"},
                                {files->items[REGIONS_FILE], .list_name = "areas"}};
    read_group_files(table, levels, COUNT_OF(levels), diags);
}

static void write_imperator_hierarchy(GameExport *job) {
    ExportTree tree = export_tree_create(job);
    GroupLevel areas = {&tree, LEVEL_AREA, "area", .list_name = "provinces"};
    groups_write_file(&areas, job->map_files.items[AREAS_FILE], NULL);
    GroupLevel regions = {&tree, LEVEL_REGION, "region", &areas, .list_name = "areas"};
    groups_write_file(&regions, job->map_files.items[REGIONS_FILE], NULL);
}

static void write_imperator(GameExport *job) {
    write_named_definitions(job, "0;0;0;0;x;x\n");
    begin_default_map(job, "");
    write_kind_lists(job);
    write_other_lists(job, DEFAULT_MAP_FILE);
    GameFile *climate = job->map_files.items[CLIMATE_FILE];
    if (!job->came_from_game && !mod_find(job->mod, climate->name)) {
        // The game's own would list the ids of its own map.
        Text text = export_begin_script(job);
        text_add(&text, "mild_winter = LIST { }\nnormal_winter = LIST { }\n"
                        "severe_winter = LIST { }\narid = LIST { }\n");
        game_file_begin(climate, text.bytes);
    }
    write_other_lists(job, CLIMATE_FILE);
    write_imperator_hierarchy(job);
    write_adjacencies(job);
}

// What is `uninhabitable` can be crossed, so it is land.
static const KindList KIND_LISTS[] = {
    {DEFAULT_MAP_FILE, "sea_zones", KIND_SEA, true},
    {DEFAULT_MAP_FILE, "lakes", KIND_LAKE, true},
    {DEFAULT_MAP_FILE, "river_provinces", KIND_SEA, false},
    {DEFAULT_MAP_FILE, "impassable_terrain", KIND_IMPASSABLE, true},
    {DEFAULT_MAP_FILE, "wasteland", KIND_IMPASSABLE, false},
    {0},
};

const Game IMPERATOR_GAME = {
    .name = "imperator",
    .title = "Imperator",
    .folder = "map_data",
    .picture = "provinces.png",
    .definitions = "definition.csv",
    .files = {DEFAULT_MAP_SPEC, ADJACENCIES_SPEC, [AREAS_FILE] = {"areas.txt", "areas"},
              [REGIONS_FILE] = {"regions.txt", "regions"},
              [CLIMATE_FILE] = {"climate.txt", "climate", .only_lists = true}},
    .kind_lists = KIND_LISTS,
    .recognize = recognize_imperator,
    .read_definitions = id_definitions_read,
    .read_hierarchy = read_imperator_hierarchy,
    .write_files = write_imperator,
    .write_entries = imperator_write_entries,
    .write_positions = imperator_write_positions,
    .check_rules = imperator_check_rules,
    .lists_have_ranges = true,
    .scripts_have_bom = true,
    .default_settings = "ports = \"ports.csv\"\npositions = \"positions.txt\"\n"
                        "rivers = \"rivers.png\"\ntopology = \"heightmap.heightmap\"\n",
};
