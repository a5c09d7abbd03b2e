// History, terrain and names for the places that an export adds. One `write_entries` for each game.
#pragma once

#include "games/write/game_export.h"

void ck3_write_entries(GameExport *job);
void eu4_write_entries(GameExport *job);
void eu5_write_entries(GameExport *job);
void hoi4_write_entries(GameExport *job);
void imperator_write_entries(GameExport *job);
