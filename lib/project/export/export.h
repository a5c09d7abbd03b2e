// An export: compile the map as the ledger has it, collect files, write them all.
#pragma once

#include "games/write/game_export.h"
#include "os/transaction.h"
#include "source/settings/map_file.h"

typedef struct {
    const char *map;
    const char *ledger; // NULL for what the map file says
    const char *folder;
    int threads;
    Rollback *rollback; // or NULL
} ExportOptions;

typedef struct {
    Arena *arena;
    ExportOptions options;
    MapFile map;
    Atlas atlas;
    const Geography *geography;
    const Ledger *ledger;
    ExportFiles files;
    ExportFile baseline;       // by its own path, if it has grown
    const GameIds *ids_before; // as the mod had them
    bool was_renumbered;       // by the last export, for its own files alone
    bool needs_journal;        // what it writes depends on what the folder holds
    Diagnostics *diags;
} Export;

// Fails if the sources would change the ledger, since no file may show a key that it lacks.
bool export_open(Arena *arena, ExportOptions options, Export *job, Diagnostics *diags);

static inline void export_add(Export *job, const char *name, Slice contents) {
    PUSH(job->arena, job->files, (ExportFile){name, .contents = contents});
}

// Adds those of a game's files that are to change.
bool export_game(Export *job, const Game *game, GameExportFlags flags, GameExport *result);

// After export_write(): tells what new locations still lack in the mod, and how many stale ids it
// has.
void export_tell_what_is_left(const Export *job, const GameExport *game);

// Adds a file of polygons for each level.
void export_geojson(Export *job);

// Adds index.png and index.json. The picture is 16-bit grey unless it is to be `rgb`.
void export_index(Export *job, bool rgb);

// Adds a CSV file for each level.
void export_tables(Export *job);

// Adds names.csv and names.pot.
void export_names(Export *job);

bool export_stage_files(const Export *job, ExportFiles files, Transaction *transaction);

// Writes the files in one transaction, and never over one that the map is made from.
bool export_write(const Export *job);
