// adjacencies.csv, on the way out.
#pragma once

#include "games/common/adjacencies.h"
#include "games/write/game_export.h"

void write_adjacencies(GameExport *job);

// The rows of the file as it was at the import. None for a generated map.
AdjacencyRows adjacencies_as_imported(const GameExport *job);

// Which locations touch in the picture that the game gets.
Adjacency adjacency_borders(const GameExport *job);

// One number for two rows, which no merge or split of them changes.
uint64_t adjacency_family(const GameExport *job, const uint32_t ends[2]);

// How the baseline knows two rows, in either order.
const char *adjacency_subject(const GameExport *job, const uint32_t ends[2]);
