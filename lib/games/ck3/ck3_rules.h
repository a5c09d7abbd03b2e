// What CK3 would reject.
#pragma once

#include "games/write/game_export.h"

void ck3_check_rules(GameExport *job);
