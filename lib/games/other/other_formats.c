// The formats that are only imported: OpenGS's table, a studio's own, and the picture alone.
#include "games/common/plain_table.h"

static Evidence recognize_opengs(CsvReader *definitions, Script default_map) {
    (void)default_map;
    return game_cell_is(definitions, 1, "province_type") ? EVIDENCE_CONCLUSIVE : EVIDENCE_NONE;
}

static void read_table_file(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    (void)text;
    plain_table_read(table, path, diags);
}

const Game OPENGS_FORMAT = {
    .name = "opengs",
    .title = "OpenGS",
    .definitions = "province_definitions.csv",
    .recognize = recognize_opengs,
    .read_definitions = read_table_file,
    .kind_title = "province_type",
    .terrain_title = "province_terrain",
    .ids_have_prefix = true,
};

const Game TABLE_FORMAT = {
    .name = "table",
    .title = "a plain table",
    .files = {ADJACENCIES_SPEC},
    .refers_to_locations = BY_KEY_OR_ID,
    .read_definitions = read_table_file,
    .water_names_repeat = true, // as in a legend
};

const Game PICTURE_FORMAT = {.name = "picture", .title = "the picture alone"};
