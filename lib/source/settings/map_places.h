// The fields of a map file that speak of single places: the gazetteer, pins and straits.
// Each function reads the value that is next.
#pragma once

#include "source/settings/fields.h"
#include "source/settings/map_file.h"

void map_names_read(Fields *fields, Where where, MapFile *map);
void map_pins_read(Fields *fields, MapFile *map);
void map_straits_read(Fields *fields, MapFile *map);
