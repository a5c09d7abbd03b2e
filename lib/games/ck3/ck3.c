// Crusader Kings III.
#include "games/read/readers.h"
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
    write_adjacencies(
        job, &(AdjacencyStyle){"-1", "-1;-1;;-1;-1;-1;-1;-1;\n", .has_points = true,
                               .on_border = {[LINK_RIVER] = "river_large", [LINK_STRAIT] = "sea"}});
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
    .write_files = write_ck3,
    .lists_have_ranges = true,
    .default_settings = "rivers = \"rivers.png\"\ntopology = \"heightmap.heightmap\"\n"
                        "island_region = \"island_region.txt\"\nseasons = \"seasons.txt\"\n",
};
