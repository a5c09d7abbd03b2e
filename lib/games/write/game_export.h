// A compiled map as one game is to see it: what the writers of that game's files work from.
#pragma once

#include "games/common/game_table.h"
#include "ledger/ledger.h"
#include "model/geography.h"

// What a row of the listing stands for today.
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
    const char *name; // within the game's folder
    Slice contents;
} GameExportFile;

typedef struct {
    // Given:
    Arena *arena;
    Game game;
    const MapFile *map;
    Atlas atlas;
    const Geography *geography;
    const Ledger *ledger;
    GameFiles kept;
    bool came_from_game; // it was imported from this one
    GameTable table;     // the rows of the map's tables. One is added for every other id
    bool renumber;
    Diagnostics *diags;
    // Set by game_export_prepare():
    ExportRow *rows;  // by row
    uint32_t *row_of; // by location
    Indexes order;    // the rows that have a word, by id
    uint32_t last_id, placeholders;
    VEC(Renumbering) renumberings;
    const char **words[LEVEL_COUNT]; // by place: its name in a script
    // Added by the writers:
    VEC(GameExportFile) files;
} GameExport;

bool game_export_prepare(GameExport *job);

// The place of that key, or NONE.
uint32_t export_find_place(const GameExport *job, Level level, const char *key);

// Whether the sources leave the place unnamed.
bool export_is_made_up(const GameExport *job, Level level, uint32_t place);

// Whether the row's location came with the import from this game, or was split from one that did.
bool export_is_native(const GameExport *job, uint32_t row);

// NULL unless the map was imported from this game.
const char *export_kept(const GameExport *job, uint32_t row, KeptColumn column);

// The word for a row or, once that is retired, for its heir. NULL if there is none on the map.
const char *export_live_word(const GameExport *job, uint32_t row);

static inline const char *export_word_of(const GameExport *job, uint32_t location) {
    return job->rows[job->row_of[location]].word;
}

static inline const SourceRow *export_source(const GameExport *job, uint32_t row) {
    return &job->table.rows.items[row].source;
}

// A script file starts as this, with a byte order mark if the game wants one.
Text export_begin_script(const GameExport *job);

static inline void export_add_text(GameExport *job, const char *name, const Text *text) {
    PUSH(job->arena, job->files, (GameExportFile){name, text_slice(text)});
}
