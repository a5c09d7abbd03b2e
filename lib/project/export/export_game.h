// Exports to EU5, CK3, HOI4 or EU4.
#pragma once

#include "games/corners.h"
#include "games/game_export.h"
#include "project/export/export.h"

typedef struct {
    Game game;
    bool renumber;
    bool strict; // a broken limit of the game's fails the export
} GameExportOptions;

typedef struct {
    Release release;
    Mended mended; // for HOI4
} GameExport;

// Adds the game's files to the job.
bool export_game(Export *job, GameExportOptions options, GameExport *result);
