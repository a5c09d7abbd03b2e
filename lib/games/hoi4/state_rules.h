// What HOI4 asks of states, strategic regions and supply areas.
#pragma once

#include "games/rules/mod_map.h"

void hoi4_check_states(ModMap *map);
