// What the files of this folder share.
#pragma once

#include "games/common/mod.h"

enum {
    AREAS_FILE = FIRST_OWN_FILE,
    REGIONS_FILE,
    SUPERREGIONS_FILE,
    CONTINENTS_FILE,
    CLIMATE_FILE,
    PROVINCE_GROUPS_FILE
};

// The block of continent.txt that is a list for another purpose.
#define ISLAND_CHECK_LIST "island_check_provinces"

// The ids in default.map that the game keeps for a Random New World. They need no rows.
#define RANDOM_IDS_LIST "only_used_for_random"

void eu4_write_files(GameExport *job);
void eu4_check_rules(GameExport *job);
