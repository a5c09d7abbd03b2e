// The files that place things on the map. One `write_positions` for each game.
#pragma once

#include "games/rules/breaches.h"

void ck3_write_positions(GameExport *job);
void eu4_write_positions(GameExport *job);
void eu5_write_positions(GameExport *job);
void hoi4_write_positions(GameExport *job);
void imperator_write_positions(GameExport *job);

// The other games are not known to reject anything in these files.
void eu5_check_positions(RuleCheck *check);
void hoi4_check_positions(RuleCheck *check);
