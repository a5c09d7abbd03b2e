// The files that place things on the map. One `write_positions` for each game.
#pragma once

#include "games/write/game_export.h"

void ck3_write_positions(GameExport *job);
void eu4_write_positions(GameExport *job);
void eu5_write_positions(GameExport *job);
void hoi4_write_positions(GameExport *job);
void imperator_write_positions(GameExport *job);
