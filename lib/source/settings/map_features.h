// The fields of a map file that describe its ground: rivers, elevation, terrain and islands.
// Each function reads the value that is next, of the field at `where`.
#pragma once

#include "source/settings/fields.h"
#include "source/settings/map_file.h"

void map_rivers_read(Fields *fields, Where where, MapFile *map);
void map_elevation_read(Fields *fields, Where where, MapFile *map);
void map_terrain_read(Fields *fields, Where where, MapFile *map);
void map_archipelago_read(Fields *fields, MapFile *map);
