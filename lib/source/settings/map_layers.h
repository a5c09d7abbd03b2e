// The "layers" of a map file.
#pragma once

#include "source/settings/fields.h"
#include "source/settings/map_file.h"

// Reads the list that is next, and adds its layers to `map`.
void map_layers_read(Fields *fields, MapFile *map);
