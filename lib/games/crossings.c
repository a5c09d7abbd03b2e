#include "games/crossings.h"

#include "source/text/capped_diags.h"
#include "source/text/names.h"

Crossings crossings_read(const Listing *listing, const SideFile *file) {
    Arena *arena = listing->arena;
    Crossings crossings = {0};
    CsvReader csv = csv_game_reader(arena, file->text);
    while (csv_next(&csv)) {
        bool is_header = string_equal(name_lower(arena, csv_cell(&csv, CROSSING_FROM)), "from") &&
                         string_equal(name_lower(arena, csv_cell(&csv, CROSSING_TO)), "to");
        if (is_header || slice_is(csv_cell(&csv, CROSSING_FROM), "-1")) {
            continue;
        }
        Crossing crossing = {.where = {file->path, csv.line, 0}};
        for (uint32_t i = 0; i < MAX(csv.cells.count, CROSSING_REST); i++) {
            PUSH(arena, crossing.cells, slice_copy(arena, csv_cell(&csv, i)));
        }
        crossing.from = listing_find(listing, crossing.cells.items[CROSSING_FROM]);
        crossing.to = listing_find(listing, crossing.cells.items[CROSSING_TO]);
        crossing.through = listing_find(listing, crossing.cells.items[CROSSING_THROUGH]);
        crossing.is_strait = string_equal(name_lower(arena, csv_cell(&csv, CROSSING_TYPE)), "sea");
        PUSH(arena, crossings, crossing);
    }
    return crossings;
}

static const SourceRow *painted_row(const Listing *listing, uint32_t row) {
    return row != NONE && listing->rows.items[row].pixels ? &listing->rows.items[row].source : NULL;
}

void crossings_adopt(const Listing *listing, Crossings crossings, MapFile *map,
                     Diagnostics *diags) {
    Table pairs = {.arena = listing->arena};
    Diagnostics found = {.arena = listing->arena};
    for (uint32_t i = 0; i < crossings.count; i++) {
        const Crossing *crossing = &crossings.items[i];
        const SourceRow *from = painted_row(listing, crossing->from);
        const SourceRow *to = painted_row(listing, crossing->to);
        const SourceRow *through = painted_row(listing, crossing->through);
        if (!from || !to || from == to) {
            diag_warning(&found, "bad-adjacency", crossing->where,
                         "%s and %s are not two locations on the map, so this row is dropped",
                         crossing->cells.items[CROSSING_FROM], crossing->cells.items[CROSSING_TO]);
        } else if (crossing->is_strait &&
                   table_add_number(&pairs, crossing_pair(crossing->from, crossing->to), i) == i) {
            bool is_water = through && !kind_is_ground(through->kind);
            PUSH(listing->arena, map->straits,
                 (StraitRule){from->key[LEVEL_LOCATION], to->key[LEVEL_LOCATION],
                              is_water ? through->key[LEVEL_LOCATION] : NULL,
                              .where = crossing->where});
        }
    }
    diag_append_capped(&found, crossings.count ? crossings.items[0].where.file : NULL, "such rows",
                       diags);
}
