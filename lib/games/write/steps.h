// The steps of game_export_write() that come before the game's own.
#pragma once

#include "games/write/game_export.h"

// Gives each location a row of the table, and each row its id and its word.
bool export_rows_prepare(GameExport *job);

// Notes in the baseline which rows are on the map, at the import.
void export_rows_record(GameExport *job, Indexes padding);

// Tells which rows are new or gone, and reads the picture of the import.
bool export_rows_compare(GameExport *job);

// Adds the picture, if it is due, and tells which rows it reshapes.
void export_picture(GameExport *job);

// A picture as a full map of rows. No runs if its size is not the map's.
RunMap export_rows_of_colors(const GameExport *job, const RunMap *colors, bool as_imported);
