// The formats that are only imported: OpenGS's table, a studio's own, and the picture alone.
#include "games/common/plain_table.h"

static Evidence recognize_opengs(CsvReader *definitions, Script default_map) {
    (void)default_map;
    return game_cell_is(definitions, 1, "province_type") ? EVIDENCE_CONCLUSIVE : EVIDENCE_NONE;
}

// As in a game's definition.csv that a spreadsheet has saved with commas.
static bool has_ids_for_parents(const GameTable *table) {
    Table seen = {.arena = table->arena};
    FOR_EACH (row, table->rows) {
        const char *name = row->source.name[LEVEL_PROVINCE];
        if (row->source.id || !name || cell_as_whole(slice_of(name), INT32_MAX) == NONE ||
            !table_claim(&seen, slice_of(name))) {
            return false;
        }
    }
    return table->rows.count > 1;
}

static void read_table_file(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    plain_table_read_text(table, path, text, diags);
    if (has_ids_for_parents(table)) {
        diag_warning(diags, DIAG_NOT_UNDERSTOOD, (Where){.file = path},
                     "the numbers under the header \"province\" are read as parents, not as ids");
        diag_hint(diags, "if they are ids, title that column \"id\", or save a game's file with ; "
                         "between its cells");
    }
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
