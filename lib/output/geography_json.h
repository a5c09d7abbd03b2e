// The parts of hierarchy.json that come from the atlas's geography. Each starts with a comma.
#pragma once

#include "compile/geography.h"

// "[x, y]", with no comma before it.
void json_add_point(Text *json, Point point);

// The fields of a record that every level has.
void geography_json_facts(Text *json, const Atlas *atlas, Level level, uint32_t index);

// A location's port and the types of its links.
void geography_json_ways(Text *json, const Atlas *atlas, uint32_t location);

// The terrains, the straits and the warnings, as fields of the whole.
void geography_json_lists(Text *json, const Atlas *atlas);

// The border lines, likewise.
void geography_json_borders(Text *json, const Atlas *atlas);
