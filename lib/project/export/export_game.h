// Exports to EU5, CK3, HOI4 or EU4.
#pragma once

#include "games/hoi4/corners.h"
#include "games/write/game_export.h"
#include "project/export/export.h"

typedef struct {
    Game game;
    bool renumber;
    bool strict; // a broken limit of the game's fails the export
} GameExportOptions;

typedef struct {
    GameExport game_job;
    CornerFixes fixes; // for HOI4
} GameExportResult;

// Adds the game's files to the job.
bool export_game(Export *job, GameExportOptions options, GameExportResult *result);
