// What the files of this folder share.
#pragma once

#include "games/common/mod.h"

enum { SETUP_FILE = FIRST_OWN_FILE, PORTS_FILE, TEMPLATES_FILE };

#define NAMES_FOLDER "named_locations"

// A line among the names that sets the id of the next. The ids otherwise follow the lines.
#define NEXT_ID_COMMENT "# next id: "

void eu5_write_files(GameExport *job);
