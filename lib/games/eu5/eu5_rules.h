// What EU5 would reject.
#pragma once

#include "games/write/game_export.h"

void eu5_check_rules(GameExport *job);
