// The fields of a map file that hold objects or lists.
#pragma once

#include "source/settings/fields.h"
#include "source/settings/map_file.h"

// In layers.c.
FieldReader section_layers;

// In geography.c: what describes the whole map.
FieldReader section_density, section_rivers, section_elevation, section_terrain,
    section_archipelago;

// In names.c.
FieldReader section_names, section_pins;

// In data.c.
FieldReader section_data;

// In places.c: what speaks of single places, by their keys or ids.
FieldReader section_targets, section_overrides, section_straits, section_allow,
    section_reserved_ids;
