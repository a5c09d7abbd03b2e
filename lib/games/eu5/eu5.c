// Europa Universalis V, and how its files are read.
#include "games/eu5/eu5.h"

#include "games/entries/entries.h"
#include "games/eu5/eu5_rules.h"
#include "games/positions/positions.h"
#include "games/read/readers.h"
#include "os/file.h"

#define SETUP_NAME "definitions.txt"

// By a line such as `name = rrggbb`.
static Evidence recognize_eu5(CsvReader *definitions, Script default_map) {
    (void)default_map;
    Slice line = csv_cell(definitions, 0);
    const char *sign = memchr(line.bytes, '=', line.size);
    Slice name = name_trim((Slice){line.bytes, sign ? (size_t)(sign - line.bytes) : 0});
    bool is_word =
        name.size && !memchr(name.bytes, ',', name.size) && !memchr(name.bytes, ' ', name.size);
    if (!is_word) {
        return EVIDENCE_NONE;
    }
    Slice value = name_trim(slice_from(line, (size_t)(sign - line.bytes) + 1));
    value = slice_from(value, slice_starts_with(value, "\""));
    uint64_t digit;
    return value.size && slice_as_hex((Slice){value.bytes, 1}, &digit) ? EVIDENCE_CONCLUSIVE
                                                                       : EVIDENCE_NONE;
}

// EU5 reads every file in its folder of names, so one of them stands for all. So does the
// hierarchy, which is easily taken for the definitions by its name.
static const char *find_names_folder(Arena *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    if (!file_exists(path)) {
        return path;
    }
    if (string_equal(path_name(folder), NAMES_FOLDER)) {
        return folder;
    }
    const char *names = path_join(arena, folder, NAMES_FOLDER);
    return string_equal(path_name(path), SETUP_NAME) && file_is_folder(names) ? names : path;
}

static void read_nested(GameTable *table, const ScriptEntry *block, Level level,
                        ParentNames *parents, Diagnostics *diags) {
    FOR_EACH (child, block->children) {
        if (child->is_block == (level == LEVEL_PROVINCE)) {
            diag_error(diags, DIAG_BAD_NESTING, child->where,
                       "%s stands where a %s should, in the %s %s", child->name,
                       LEVEL_NAMES[level - 1], LEVEL_NAMES[level], block->name);
            diag_hint(diags, "nest continent, subcontinent, region, area and province, with the "
                             "locations innermost");
            return;
        }
        if (child->is_block) {
            parent_names_add(&parents[level - 1], entry_place_name(table, child),
                             entry_place_name(table, block), block, diags);
            read_nested(table, child, level - 1, parents, diags);
        }
    }
    if (level == LEVEL_PROVINCE) {
        name_parent_of_members(table, block, level, diags);
    }
}

static void read_eu5_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags) {
    ParentNames parents[LEVEL_COUNT];
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        parents[level] = (ParentNames){.index.arena = table->arena};
    }
    FOR_EACH (continent, files->items[SETUP_FILE]->script) {
        read_nested(table, continent, LEVEL_CONTINENT, parents, diags);
    }
    for (Level level = LEVEL_PROVINCE; level < LEVEL_CONTINENT; level++) {
        parent_names_apply(&parents[level], table, level);
    }
}

static const KindList KIND_LISTS[] = {
    {DEFAULT_MAP_FILE, "sea_zones", KIND_SEA, true},
    {DEFAULT_MAP_FILE, "lakes", KIND_LAKE, true},
    {DEFAULT_MAP_FILE, "impassable_mountains", KIND_IMPASSABLE, true},
    {DEFAULT_MAP_FILE, "non_ownable", KIND_LAND, false},
    {0},
};

const Game EU5_GAME = {
    .name = "eu5",
    .title = "EU5",
    .folder = "in_game/map_data",
    .picture = "locations.png",
    .definitions = NAMES_FOLDER,
    .files = {DEFAULT_MAP_SPEC, ADJACENCIES_SPEC, [SETUP_FILE] = {SETUP_NAME, "setup"},
              [PORTS_FILE] = {"ports.csv", "ports", .is_followed = true},
              [TEMPLATES_FILE] = {"location_templates.txt", "location_templates"}},
    .kind_lists = KIND_LISTS,
    .refers_to_locations = BY_NAME,
    .recognize = recognize_eu5,
    .definitions_folder = find_names_folder,
    .read_definitions = eu5_read_names,
    .read_hierarchy = read_eu5_hierarchy,
    .wrap_field = "wrap_x",
    .write_files = eu5_write_files,
    .write_entries = eu5_write_entries,
    .write_positions = eu5_write_positions,
    .check_rules = eu5_check_rules,
    .default_settings = "rivers = \"rivers.png\"\ntopology = \"heightmap.heightmap\"\n",
    .scripts_have_bom = true,
};
