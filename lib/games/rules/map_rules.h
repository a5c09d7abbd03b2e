// What each game would reject. One `check_rules` for each game.
#pragma once

#include "games/write/game_export.h"

void ck3_check_rules(GameExport *job);
void eu4_check_rules(GameExport *job);
void eu5_check_rules(GameExport *job);
void hoi4_check_rules(GameExport *job);
void imperator_check_rules(GameExport *job);
