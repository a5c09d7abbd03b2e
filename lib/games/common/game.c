#include "games/common/game.h"

#include "source/tables/csv.h"
#include "source/text/names.h"

const GameForm GAME_FORMS[GAME_COUNT] = {
    [GAME_EU5] = {"eu5", "EU5", "map_data", "locations.png", "named_locations/00_default.txt"},
    [GAME_CK3] = {"ck3", "CK3", "map_data", "provinces.png", "definition.csv"},
    [GAME_HOI4] = {"hoi4", "HOI4", "map", "provinces.bmp", "definition.csv"},
    [GAME_EU4] = {"eu4", "EU4", "map", "provinces.bmp", "definition.csv"},
    [GAME_OPENGS] = {.name = "opengs", .title = "OpenGS"},
    [GAME_TABLE] = {.name = "table", .title = "a plain table"},
    [GAME_PICTURE] = {.name = "picture", .title = "the picture alone"},
};

enum {
    EU5 = 1 << GAME_EU5,
    HOI4 = 1 << GAME_HOI4,
    EU4 = 1 << GAME_EU4,
    ALL = EU5 | HOI4 | EU4 | 1 << GAME_CK3,
};

const GameFileSpec SIDE_FORMS[SIDE_COUNT] = {
    [SIDE_DEFAULT_MAP] = {"default.map", NULL, ALL, true, true},
    [SIDE_ADJACENCIES] = {"adjacencies.csv", "adjacencies", ALL | 1 << GAME_TABLE, false, true},
    [SIDE_AREAS] = {"area.txt", "area", EU4, true, true},
    [SIDE_REGIONS] = {"region.txt", "region", EU4, true, true},
    [SIDE_SUPERREGIONS] = {"superregion.txt", "superregion", EU4, true, true},
    [SIDE_CONTINENTS] = {"continent.txt", "continent", EU4 | HOI4, true, true},
    [SIDE_CLIMATE] = {"climate.txt", "climate", EU4, true, true},
    [SIDE_RULES] = {"adjacency_rules.txt", "adjacency_rules", HOI4, true, true},
    [SIDE_IMPASSABLE] = {"impassable.txt", NULL, HOI4, true, false},
    [SIDE_SETUP] = {"definitions.txt", "setup", EU5, true, false},
    [SIDE_PORTS] = {"ports.csv", "ports", EU5, false, true},
    [SIDE_TEMPLATES] = {"location_templates.txt", "location_templates", EU5, true, true},
};

Game game_from_name(const char *name) {
    Game game = 0;
    while (game < GAME_COUNT && !string_equal(name, GAME_FORMS[game].name)) {
        game++;
    }
    return game;
}

static bool cell_is(CsvReader *csv, uint32_t column, const char *word) {
    return string_equal(name_lower(csv->arena, csv_cell(csv, column)), word);
}

static bool is_numbered_color(const CsvReader *csv) {
    return csv_game_number(csv, 0) != NONE && csv_game_number(csv, 1) <= 255 &&
           csv_game_number(csv, 2) <= 255 && csv_game_number(csv, 3) <= 255;
}

static bool is_named_color(Slice line) {
    const char *sign = memchr(line.bytes, '=', line.size);
    Slice name = name_trim((Slice){line.bytes, sign ? (size_t)(sign - line.bytes) : 0});
    return name.size && !memchr(name.bytes, ',', name.size) && !memchr(name.bytes, ' ', name.size);
}

Game game_recognize(Arena *arena, Slice definitions, Script default_map) {
    CsvReader csv = csv_game_reader(arena, definitions);
    if (!csv_next(&csv)) {
        return GAME_TABLE;
    }
    if (is_named_color(csv_cell(&csv, 0))) {
        return GAME_EU5;
    }
    if (cell_is(&csv, 1, "province_type")) {
        return GAME_OPENGS;
    }
    bool has_header = cell_is(&csv, 0, "province") && cell_is(&csv, 1, "red") &&
                      (csv.cells.count <= 4 || cell_is(&csv, 4, "x") || cell_is(&csv, 5, "x"));
    if (!has_header && !is_numbered_color(&csv)) {
        return GAME_TABLE;
    }
    do {
        bool has_kind =
            cell_is(&csv, 4, "land") || cell_is(&csv, 4, "sea") || cell_is(&csv, 4, "lake");
        if (has_kind && (cell_is(&csv, 5, "true") || cell_is(&csv, 5, "false"))) {
            return GAME_HOI4;
        }
    } while (csv_next(&csv));
    if (script_find(default_map, "sea_zones") || script_find(default_map, "sea_starts")) {
        return script_find(default_map, "sea_zones") ? GAME_CK3 : GAME_EU4;
    }
    return has_header ? GAME_EU4 : GAME_CK3;
}
