// What CK3 asks of landed titles.
#pragma once

#include "games/rules/mod_map.h"

void ck3_check_titles(ModMap *map);
