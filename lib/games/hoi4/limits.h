// What HOI4 asks of the picture and of its size.
#pragma once

#include "games/rules/mod_map.h"

void hoi4_check_limits(ModMap *map);
