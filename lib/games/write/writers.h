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
} AdjacencyStyle;

void write_adjacencies(GameExport *job, AdjacencyStyle style);

// A script of settings and lists of locations, such as default.map, while it is written.
typedef struct {
    GameExport *job;
    uint32_t file;
    Script kept; // what an import brought, or else the game's default settings
    Text text;
    Table written; // names that are not to be taken from `kept`
} ListFile;

typedef enum { OTHER_SETTINGS, OTHER_LISTS } KeptEntries;

ListFile list_file_begin(GameExport *job, uint32_t file);
void list_file_add_field(ListFile *out, const char *name, const char *value);
void list_file_add_file_names(ListFile *out);
void list_file_add_kinds(ListFile *out);
void list_file_add_kept(ListFile *out, KeptEntries which);

// File names, then the game's own fields if it has any, other settings, kinds and other lists.
void write_default_map(GameExport *job, void (*add_fields)(ListFile *out));

// The heading, other lists, kinds and settings.
void write_list_file(GameExport *job, uint32_t file, const char *heading);

// Writes `name = { ... }` with the rows that the kept script has in all its blocks of that name.
void write_kept_list(const GameExport *job, Text *text, Script script, const char *name);
