#include "games/common/adjacencies.h"

AdjacencyRows adjacencies_read(const GameTable *table, const GameFile *file) {
    Arena *arena = table->arena;
    AdjacencyRows adjacencies = {0};
    CsvReader csv = csv_game_reader(arena, file->text);
    while (csv_next(&csv)) {
        bool is_header =
            game_cell_is(&csv, ADJACENCY_FROM, "from") && game_cell_is(&csv, ADJACENCY_TO, "to");
        if (is_header || slice_is(csv_cell(&csv, ADJACENCY_FROM), "-1")) {
            continue;
        }
        AdjacencyRow adjacency = {.where = {file->path, csv.line, 0}};
        for (uint32_t i = 0; i < MAX(csv.cells.count, ADJACENCY_REST); i++) {
            PUSH(arena, adjacency.cells, slice_copy(arena, csv_cell(&csv, i)));
        }
        adjacency.from = game_table_find(table, adjacency.cells.items[ADJACENCY_FROM]);
        adjacency.to = game_table_find(table, adjacency.cells.items[ADJACENCY_TO]);
        adjacency.through = game_table_find(table, adjacency.cells.items[ADJACENCY_THROUGH]);
        adjacency.is_strait = game_cell_is(&csv, ADJACENCY_TYPE, "sea");
        PUSH(arena, adjacencies, adjacency);
    }
    return adjacencies;
}

static const SourceRow *painted_row(const GameTable *table, uint32_t row) {
    return row != NONE && table->rows.items[row].pixels ? &table->rows.items[row].source : NULL;
}

void adjacencies_add_straits(const GameTable *table, AdjacencyRows adjacencies, MapFile *map,
                             Diagnostics *diags) {
    Table pairs = {.arena = table->arena};
    Diagnostics found = {.arena = table->arena};
    FOR_EACH (adjacency, adjacencies) {
        const SourceRow *from = painted_row(table, adjacency->from);
        const SourceRow *to = painted_row(table, adjacency->to);
        const SourceRow *through = painted_row(table, adjacency->through);
        if (!from || !to || from == to) {
            diag_warning(&found, DIAG_BAD_ADJACENCY, adjacency->where,
                         "%s and %s are not two locations on the map, so this row is dropped",
                         adjacency->cells.items[ADJACENCY_FROM],
                         adjacency->cells.items[ADJACENCY_TO]);
        } else if (adjacency->is_strait &&
                   table_claim_number(&pairs, adjacency_pair(adjacency->from, adjacency->to))) {
            bool is_water = through && !kind_is_ground(through->kind);
            PUSH(table->arena, map->straits,
                 (StraitRule){from->key[LEVEL_LOCATION], to->key[LEVEL_LOCATION],
                              is_water ? through->key[LEVEL_LOCATION] : NULL,
                              .where = adjacency->where});
        }
    }
    diag_append_capped(&found, adjacencies.count ? adjacencies.items[0].where.file : NULL,
                       "such rows", diags);
}
