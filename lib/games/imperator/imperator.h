// What the files of this folder share.
#pragma once

#include "games/common/mod.h"

enum { AREAS_FILE = FIRST_OWN_FILE, REGIONS_FILE, CLIMATE_FILE };

void imperator_check_rules(GameExport *job);
