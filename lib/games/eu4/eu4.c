// Europa Universalis IV, and how its files are read.
#include "games/eu4/eu4.h"

#include "base/sort.h"
#include "games/entries/entries.h"
#include "games/positions/positions.h"
#include "games/read/group_files.h"
#include "games/read/readers.h"

static Evidence recognize_eu4(CsvReader *definitions, Script default_map) {
    return !id_definitions_begin(definitions)        ? EVIDENCE_NONE
           : script_find(default_map, "sea_starts")  ? EVIDENCE_DEFAULT_MAP
           : id_definitions_have_header(definitions) ? EVIDENCE_FIRST_ROW
                                                     : EVIDENCE_NONE;
}

// The highest named place below the continent, or NULL.
static const char *highest_parent(Arena *arena, const SourceRow *row) {
    for (Level level = LEVEL_SUBCONTINENT; level >= LEVEL_AREA; level--) {
        if (row->name[level]) {
            return string_format(arena, "%d %s", level, row->name[level]);
        }
    }
    return NULL;
}

// EU4 gives continents to locations, so a superregion may lie in several. It goes to the one that
// has most of it.
static void vote_on_continents(GameTable *table) {
    Arena *arena = table->arena;
    uint32_t count = table->rows.count;
    const char **groups = NEW(arena, const char *, count);
    const char **continents = NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        groups[i] = highest_parent(arena, &table->rows.items[i].source);
        continents[i] = table->rows.items[i].source.name[LEVEL_CONTINENT];
    }
    const uint32_t *winners = commonest_parents(arena, groups, continents, count);
    for (uint32_t i = 0; i < count; i++) {
        GameRow *row = &table->rows.items[i];
        row->source.name[LEVEL_CONTINENT] = continents[winners[i]];
        if (!string_equal(continents[i], continents[winners[i]])) {
            row->kept[KEPT_CONTINENT] = continents[i] ? continents[i] : LISTED_NOWHERE;
        }
    }
}

// Only those above the highest row, since no new location gets a lower id.
static IdRanges random_ids(const GameTable *table, Script default_map) {
    uint32_t highest = 0;
    FOR_EACH (row, table->rows) {
        highest = MAX(highest, row->source.id);
    }
    VEC(uint64_t) ids = {0};
    FOR_EACH (list, default_map) {
        Script words = script_is_named(list, RANDOM_IDS_LIST) ? list->children : (Script){0};
        FOR_EACH (word, words) {
            uint32_t id = cell_as_whole(slice_of(word->name), MAX_RESERVED_ID);
            if (id != NONE && id > highest) {
                PUSH(table->arena, ids, id);
            }
        }
    }
    const uint32_t *order = sort_by_key(table->arena, ids.items, ids.count);
    IdRanges ranges = {0};
    for (uint32_t i = 0; i < ids.count; i++) {
        uint32_t id = (uint32_t)ids.items[order[i]];
        if (!i || id > ranges.items[ranges.count - 1].last + 1) {
            PUSH(table->arena, ranges, (IdRange){id, id});
        }
        ranges.items[ranges.count - 1].last = id;
    }
    return ranges;
}

static void read_eu4_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags) {
    const GroupFile levels[] = {{.file = files->items[AREAS_FILE]},
                                {files->items[REGIONS_FILE], .list_name = "areas"},
                                {files->items[SUPERREGIONS_FILE], .flag = "restrict_charter"}};
    read_group_files(table, levels, COUNT_OF(levels), diags);
    FOR_EACH (block, files->items[CONTINENTS_FILE]->script) {
        if (!script_is_named(block, ISLAND_CHECK_LIST)) {
            name_parent_of_members(table, block, LEVEL_CONTINENT, diags);
        }
    }
    vote_on_continents(table);
    table->reserved_ids = random_ids(table, files->items[DEFAULT_MAP_FILE]->script);
}

static const KindList KIND_LISTS[] = {
    {DEFAULT_MAP_FILE, "sea_starts", KIND_SEA, true},
    {DEFAULT_MAP_FILE, "lakes", KIND_LAKE, true},
    {CLIMATE_FILE, "impassable", KIND_IMPASSABLE, true},
    {0},
};

const Game EU4_GAME = {
    .name = "eu4",
    .title = "EU4",
    .folder = "map",
    .picture = "provinces.bmp",
    .definitions = "definition.csv",
    .files = {DEFAULT_MAP_SPEC, ADJACENCIES_SPEC, [AREAS_FILE] = {"area.txt", "area"},
              [REGIONS_FILE] = {"region.txt", "region"},
              [SUPERREGIONS_FILE] = {"superregion.txt", "superregion"},
              [CONTINENTS_FILE] = {"continent.txt", "continent"},
              [CLIMATE_FILE] = {"climate.txt", "climate", .only_lists = true},
              [PROVINCE_GROUPS_FILE] = {"provincegroup.txt", "provincegroup", .only_lists = true}},
    .kind_lists = KIND_LISTS,
    .recognize = recognize_eu4,
    .read_definitions = id_definitions_read,
    .read_hierarchy = read_eu4_hierarchy,
    .always_wraps = true,
    .writes_legacy_text = true,
    .write_files = eu4_write_files,
    .write_entries = eu4_write_entries,
    .write_positions = eu4_write_positions,
    .check_rules = eu4_check_rules,
    .default_settings =
        "positions = \"positions.txt\"\nterrain = \"terrain.bmp\"\nrivers = \"rivers.bmp\"\n"
        "terrain_definition = \"terrain.txt\"\nheightmap = \"heightmap.bmp\"\n"
        "tree_definition = \"trees.bmp\"\n"
        "ambient_object = \"ambient_object.txt\"\nseasons = \"seasons.txt\"\n"
        "trade_winds = \"trade_winds.txt\"\ntree = { 3 4 7 10 }\n",
};
