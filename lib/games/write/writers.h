// Writers for the files that several games have. Each game's module calls those that it needs.
#pragma once

#include "games/write/game_export.h"

// 24 bits, uncompressed, bottom-up, with the 40-byte header.
Slice locations_bmp(Arena *arena, const Atlas *atlas);

// A cell of definition.csv after the color. One with no field is written only in a new row.
typedef struct {
    const char *field, *value;
} DefinitionCell;

enum { MAX_DEFINITION_CELLS = 4 };

typedef void DefinitionCells(const GameExport *job, uint32_t row, const void *context,
                             DefinitionCell *cells);

// `first_row` begins the file if there is none. This sets each row's `is_added`, so it comes first.
void write_definitions(GameExport *job, const char *first_row, DefinitionCells *cells_of,
                       const void *context);

// definition.csv, with a name after each color.
void write_named_definitions(GameExport *job, const char *first_row);

// "x;y;", where y counts from the bottom.
void add_game_point(const GameExport *job, Text *text, Point point);

// Makes default.map if there is none: the lines of `own`, the files' names and the usual settings.
void begin_default_map(GameExport *job, const char *own);

// `name = value` in default.map.
void write_setting(GameExport *job, const char *name, const char *value);

// The lists that tell water and wasteland from land, in whichever files they are.
void write_kind_lists(GameExport *job);

// follow_list() for each other list of locations in one of the map's files.
void write_other_lists(GameExport *job, uint32_t index);

// A list is all the blocks of one name at the top of a script. This takes out what is gone, and
// lets a location that is added join its origin: always if the list `is_regional`, else only after
// a split.
void follow_list(const GameExport *job, GameFile *file, const char *name, bool is_regional);

// Writes a RANGE in parts if it holds a row that is no member. `members` is by row.
void list_cut_range(const GameExport *job, GameFile *file, const ScriptEntry *range,
                    const bool *members);
