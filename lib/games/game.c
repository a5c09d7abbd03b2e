#include "games/game.h"

#include "games/cells.h"
#include "source/names.h"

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

const SideForm SIDE_FORMS[SIDE_COUNT] = {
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

static bool cell_is(Cells *cells, uint32_t column, const char *word) {
    return string_equal(name_lower(cells->arena, cells_at(cells, column)), word);
}

static bool is_numbered_color(const Cells *cells) {
    return cells_number(cells, 0) != NONE && cells_number(cells, 1) <= 255 &&
           cells_number(cells, 2) <= 255 && cells_number(cells, 3) <= 255;
}

static bool is_named_color(Slice line) {
    const char *sign = memchr(line.bytes, '=', line.size);
    Slice name = name_trim((Slice){line.bytes, sign ? (size_t)(sign - line.bytes) : 0});
    return name.size && !memchr(name.bytes, ',', name.size) && !memchr(name.bytes, ' ', name.size);
}

Game game_recognize(Arena *arena, Slice definitions, Script default_map) {
    Cells cells = {.arena = arena, .rest = definitions};
    if (!cells_next(&cells)) {
        return GAME_TABLE;
    }
    if (is_named_color(cells_at(&cells, 0))) {
        return GAME_EU5;
    }
    if (cell_is(&cells, 1, "province_type")) {
        return GAME_OPENGS;
    }
    bool has_header = cell_is(&cells, 0, "province") && cell_is(&cells, 1, "red") &&
                      (cells.list.count <= 4 || cell_is(&cells, 4, "x") || cell_is(&cells, 5, "x"));
    if (!has_header && !is_numbered_color(&cells)) {
        return GAME_TABLE;
    }
    do {
        bool has_kind =
            cell_is(&cells, 4, "land") || cell_is(&cells, 4, "sea") || cell_is(&cells, 4, "lake");
        if (has_kind && (cell_is(&cells, 5, "true") || cell_is(&cells, 5, "false"))) {
            return GAME_HOI4;
        }
    } while (cells_next(&cells));
    if (script_find(default_map, "sea_zones") || script_find(default_map, "sea_starts")) {
        return script_find(default_map, "sea_zones") ? GAME_CK3 : GAME_EU4;
    }
    return has_header ? GAME_EU4 : GAME_CK3;
}
