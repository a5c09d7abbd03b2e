// --renumber: one pass over a mod's files after the writers, by the patterns of mapc check.
//
// With --apply it covers all files for good, and mapc-ids.csv tells later exports the mod's ids.
// Without, it covers the files of the export, and the next export begins by undoing it.
#pragma once

#include "project/export/export.h"

// Between game_export_open() and game_export_write().
bool export_undo_renumbering(Export *job, GameExport *game);

// Between that and game_export_collect().
bool export_renumber(Export *job, GameExport *game);
