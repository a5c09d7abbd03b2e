// Writers for the files that several games have. Each game's module calls those that it needs.
#pragma once

#include "games/write/game_export.h"

// 24 bits, uncompressed, bottom-up, with the 40-byte header.
Slice locations_bmp(Arena *arena, const Atlas *atlas);

// "id;red;green;blue;"
void add_id_and_color(Text *text, const GameExport *job, uint32_t row);

// definition.csv, with a name after each color.
void write_named_definitions(GameExport *job, const char *first_row);

// "x;y;", where y counts from the bottom.
void add_game_point(const GameExport *job, Text *text, Point point);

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

typedef enum {
    PART_OWN,
    PART_FILE_NAMES,
    PART_KINDS,
    PART_KEPT_LISTS,
    PART_KEPT_SETTINGS,
    PART_END
} ListFilePart;

// The usual orders of default.map, and of the other files of lists.
extern const ListFilePart SETTINGS_FIRST[], LISTS_FIRST[];

// Writes a script of settings and lists of locations. `own` is lines that replace any kept ones.
void write_list_file(GameExport *job, uint32_t file, const ListFilePart *parts, const char *own);

// Writes `name = { ... }` with the rows that the kept script has in all its blocks of that name.
void write_kept_list(const GameExport *job, Text *text, Script script, const char *name);
