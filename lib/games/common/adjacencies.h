// adjacencies.csv: how each game has it, and its rows.
#pragma once

#include "games/common/game_table.h"
#include "model/adjacency.h"
#include "model/geography.h"

enum {
    ADJACENCY_FROM,
    ADJACENCY_TO,
    ADJACENCY_TYPE,
    ADJACENCY_THROUGH,
    ADJACENCY_POINTS, // x and y of each end
    ADJACENCY_RULE = ADJACENCY_POINTS + 4,
};

#define ADJACENCY_STRAIT "sea"
#define ADJACENCY_CLOSED "impassable"

typedef struct {
    const char *game;
    const char *types[6]; // that it knows, ended by NULL
    const char *no_through;
    const char *end_row; // NULL if it has none. It then wants no header without rows either
    // The game's word for a link set by hand, on a border and where there is none. NULL if it has
    // no word. A strait, bridge or canal with no border is then of the type `sea`.
    const char *on_border[LINK_TYPE_COUNT], *across[LINK_TYPE_COUNT];
    uint32_t width;      // of a row, in cells; 0 if it is not known to mind
    bool has_points;     // else the game draws a strait between the provinces' own positions
    bool has_rules;      // a column for the name of an adjacency rule
    bool joins_one_kind; // no row may join land to water
    bool needs_through;  // in every row
    bool checks_types;
    // Each point must lie in its own end. The game's other files count y from the bottom, but tiger
    // counts this one from the top, so both are taken.
    bool checks_points;
} AdjacencyStyle;

// What is no game takes the types of them all.
const AdjacencyStyle *adjacency_style(const Game *game);

bool adjacency_type_is_known(const AdjacencyStyle *style, const char *type);

typedef struct {
    uint32_t ends[2], through; // rows, or NONE
    const char *type;          // in lower case
    CsvReader csv;             // on its line, without any comment
    Where where;
} AdjacencyRow;

typedef struct {
    VEC(AdjacencyRow) live, parked; // above and below the row that ends the file
    TextSpan header;                // empty if there is none
    uint32_t end_line;              // of that row, or 0
    size_t next_at;                 // where one more live row belongs
} AdjacencyRows;

AdjacencyRows adjacencies_read(const GameTable *table, const GameFile *file);

const char *adjacency_cell(const AdjacencyRow *row, uint32_t column);

// Whether the cell is -1 or empty.
bool adjacency_cell_is_unset(const AdjacencyRow *row, uint32_t column);

// The pixel that the row gives for an end. False if it gives none.
bool adjacency_point(const AdjacencyRow *row, uint32_t end, Canvas canvas, Point *point);

// From a pixel to a game's coordinates, and back.
static inline Point point_flipped(Canvas canvas, Point point) {
    return (Point){point.x, canvas.height - 1 - point.y};
}

// What a row is in a map. Any way that needs no border is a strait, if it is nothing better.
LinkType adjacency_link_type(const AdjacencyRow *row, bool is_on_border);
