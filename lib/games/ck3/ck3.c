// Crusader Kings III.
#include "games/ck3/ck3_rules.h"
#include "games/ck3/titles.h"
#include "games/entries/entries.h"
#include "games/positions/positions.h"
#include "games/read/readers.h"
#include "games/write/adjacency_file.h"
#include "games/write/writers.h"

static Evidence recognize_ck3(CsvReader *definitions, Script default_map) {
    return !id_definitions_begin(definitions)        ? EVIDENCE_NONE
           : script_find(default_map, "sea_zones")   ? EVIDENCE_DEFAULT_MAP
           : id_definitions_have_header(definitions) ? EVIDENCE_NONE
                                                     : EVIDENCE_FIRST_ROW;
}

static void write_ck3(GameExport *job) {
    write_named_definitions(job, "0;0;0;0;x;x\n");
    begin_default_map(job, "");
    write_kind_lists(job);
    write_other_lists(job, DEFAULT_MAP_FILE);
    ck3_write_titles(job);
    write_adjacencies(job);
}

static const KindList KIND_LISTS[] = {
    {DEFAULT_MAP_FILE, "sea_zones", KIND_SEA, true},
    {DEFAULT_MAP_FILE, "lakes", KIND_LAKE, true},
    {DEFAULT_MAP_FILE, "river_provinces", KIND_SEA, false},
    {DEFAULT_MAP_FILE, "impassable_mountains", KIND_IMPASSABLE, true},
    {DEFAULT_MAP_FILE, "impassable_seas", KIND_SEA, false},
    {0},
};

const Game CK3_GAME = {
    .name = "ck3",
    .title = "CK3",
    .folder = "map_data",
    .picture = "provinces.png",
    .definitions = "definition.csv",
    .files = {DEFAULT_MAP_SPEC, ADJACENCIES_SPEC},
    .kind_lists = KIND_LISTS,
    .recognize = recognize_ck3,
    .read_definitions = id_definitions_read,
    .read_hierarchy = ck3_read_titles,
    .write_files = write_ck3,
    .write_entries = ck3_write_entries,
    .write_positions = ck3_write_positions,
    .check_rules = ck3_check_rules,
    .lists_have_ranges = true,
    .water_names_are_keys = true,
    .default_settings = "rivers = \"rivers.png\"\ntopology = \"heightmap.heightmap\"\n"
                        "island_region = \"island_region.txt\"\nseasons = \"seasons.txt\"\n",
};
