// What the files of this folder share.
#pragma once

#include "games/common/mod.h"

enum { SETUP_FILE = FIRST_OWN_FILE, PORTS_FILE, TEMPLATES_FILE };

#define NAMES_FOLDER "named_locations"

void eu5_read_names(GameTable *table, const char *path, Slice text, Diagnostics *diags);

// This sets each row's `is_added`, so it comes first.
void eu5_write_names(GameExport *job);

void eu5_write_files(GameExport *job);
