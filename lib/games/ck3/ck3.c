// Crusader Kings III.
#include "games/read/readers.h"
#include "games/write/writers.h"

enum {
    SHORTEST_RANGE = 3, // a RANGE takes two ids to write, so it saves nothing on fewer
    LONGEST_LIST = 20,  // ids on a line that an editor still shows whole
};

static Evidence recognize_ck3(CsvReader *definitions, Script default_map) {
    return !id_definitions_begin(definitions)        ? EVIDENCE_NONE
           : script_find(default_map, "sea_zones")   ? EVIDENCE_DEFAULT_MAP
           : id_definitions_have_header(definitions) ? EVIDENCE_NONE
                                                     : EVIDENCE_FIRST_ROW;
}

static void flush_list(Text *text, const char *name, Strings *words) {
    if (words->count) {
        text_addf(text, "%s = LIST {", name);
        FOR_VALUES (word, *words) {
            text_addf(text, " %s", word);
        }
        text_add(text, " }\n");
    }
    words->count = 0;
}

// The ids in the order are consecutive.
static void write_ranges(const GameExport *job, Text *text, const char *name, const bool *members) {
    const uint32_t *order = job->order.items;
    Strings loose = {0};
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t end = i;
        while (end < job->order.count && members[order[end]]) {
            end++;
        }
        if (end - i >= SHORTEST_RANGE) {
            text_addf(text, "%s = RANGE { %s %s }\n", name, job->rows[order[i]].word,
                      job->rows[order[end - 1]].word);
            i = end - 1;
        } else if (end > i) {
            PUSH(job->arena, loose, job->rows[order[i]].word);
        }
        if (loose.count == LONGEST_LIST) {
            flush_list(text, name, &loose);
        }
    }
    flush_list(text, name, &loose);
}

static void write_ck3(GameExport *job) {
    write_named_definitions(job, "0;0;0;0;x;x\n");
    write_list_file(job, DEFAULT_MAP_FILE, SETTINGS_FIRST, "");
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
    .write_list = write_ranges,
    .default_settings = "rivers = \"rivers.png\" topology = \"heightmap.heightmap\" "
                        "island_region = \"island_region.txt\" seasons = \"seasons.txt\"",
};
