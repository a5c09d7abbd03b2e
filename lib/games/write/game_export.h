// A compiled map as one game is to see it: what the writers of that game's files work from.
#pragma once

#include "games/common/game_table.h"
#include "ledger/ledger.h"
#include "model/geography.h"

// What a row of the table stands for today.
typedef struct {
    uint32_t record;   // or NONE
    uint32_t location; // NONE for a placeholder
    uint32_t model;   // the row whose kept facts it has: its own, or that of what it was split from
    uint32_t id;      // in the game's files; 0 if they leave it out
    const char *word; // by which they refer to it; NULL if they leave it out
} ExportRow;

typedef struct {
    const char *key;
    uint32_t from, to;
} Renumbering;

typedef struct {
    const char *name; // within the folder of the export
    Slice contents;
} ExportFile;

typedef VEC(ExportFile) ExportFiles;

struct GameExport {
    // Given:
    Arena *arena;
    const Game *game;
    const MapFile *map;
    Atlas atlas;
    const Geography *geography;
    const Ledger *ledger;
    bool renumber;
    Severity limit_severity;
    const char *destination; // the folder of the export
    int threads;
    Diagnostics *diags;
    // Set before the game's functions are called:
    GameFiles kept;
    bool came_from_game; // it was imported from this one
    GameTable table;     // the rows of the map's tables. One is added for every other id
    ExportRow *rows;     // by row
    uint32_t *row_of;    // by location
    Indexes order;       // the rows that have a word, by id
    uint32_t last_id, placeholders;
    VEC(Renumbering) renumberings;
    const char **words[LEVEL_COUNT]; // by place: its name in a script
    // Added by them:
    ExportFiles files;
    const char *changes; // a line for the user on what was done to fit the limits, or NULL
};

// Makes the contents of the game's files.
bool game_export_run(GameExport *job);

// Whether the sources leave the place unnamed.
bool export_is_made_up(const GameExport *job, Level level, uint32_t place);

// Whether the row's location came with the import from this game, or was split from one that did.
bool export_is_native(const GameExport *job, uint32_t row);

// NULL unless the map was imported from this game.
const char *export_kept(const GameExport *job, uint32_t row, KeptColumn column);

// From the table, else from the map's terrain picture. NULL if neither has one.
const char *export_terrain(const GameExport *job, uint32_t row);

// The continent of a row's location, or NONE.
uint32_t export_continent(const GameExport *job, uint32_t row);

// The location of a row or, once that is retired, its heir. NONE if there is none on the map.
uint32_t export_live_location(const GameExport *job, uint32_t row);

// The word for that location, or NULL.
const char *export_live_word(const GameExport *job, uint32_t row);

static inline const char *export_word_of(const GameExport *job, uint32_t location) {
    return job->rows[job->row_of[location]].word;
}

static inline const SourceRow *export_source(const GameExport *job, uint32_t row) {
    return &job->table.rows.items[row].source;
}

// A script file starts as this, with a byte order mark if the game wants one.
Text export_begin_script(const GameExport *job);

// Adds a file by its path in the game's folder, or by its index.
void export_add_text(GameExport *job, const char *name, const Text *text);
void export_add_file(GameExport *job, uint32_t file, const Text *text);
