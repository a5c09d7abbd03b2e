// adjacencies.csv, on the way in.
#pragma once

#include "games/common/game_table.h"
#include "model/adjacency.h"

enum { ADJACENCY_FROM, ADJACENCY_TO, ADJACENCY_TYPE, ADJACENCY_THROUGH, ADJACENCY_REST };

typedef struct {
    uint32_t from, to, through; // rows, or NONE
    bool is_strait;
    Strings cells;
    Where where;
} AdjacencyRow;

typedef VEC(AdjacencyRow) AdjacencyRows;

// Every line but the header and the one that ends the file.
AdjacencyRows adjacencies_read(const GameTable *table, const GameFile *file);

// Adds the straits among them to the map file, by key. The rows have their keys and pixels.
void adjacencies_add_straits(const GameTable *table, AdjacencyRows adjacencies, MapFile *map,
                             Diagnostics *diags);
