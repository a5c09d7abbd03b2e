// adjacencies.csv, on the way out.
#pragma once

#include "games/write/game_export.h"

typedef struct {
    const char *no_through, *last_row;
    const char *extra_title; // of a column before the comment, with its ";". Or NULL
    bool has_points;         // else the game draws a strait between the provinces' own positions
    // The game's word for a link set by hand, on a border and where there is none. NULL if it has
    // no word. A strait, bridge or canal with no border is then of the type `sea`.
    const char *on_border[LINK_TYPE_COUNT], *across[LINK_TYPE_COUNT];
    bool joins_one_kind; // no row may join land to water
} AdjacencyStyle;

void write_adjacencies(GameExport *job, const AdjacencyStyle *style);

extern const AdjacencyStyle CK3_ADJACENCIES, EU4_ADJACENCIES, EU5_ADJACENCIES, HOI4_ADJACENCIES,
    IMPERATOR_ADJACENCIES;
