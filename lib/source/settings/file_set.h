// The files of a field that takes a path, a pattern with wildcards, or a list of those.
#pragma once

#include "source/settings/fields.h"

// Sorted, and each file once. A pattern that matches nothing stays in the list as it is, since a
// map file is also read where its sources are not at hand.
Strings file_set_read(Fields *fields);

bool file_set_is_pattern(const char *path);
