// The parts of hierarchy.json that come from the geography. Each starts with a comma.
#pragma once

#include "model/geography.h"

// Each location's key in quotes. They are written a dozen times each, so they are kept close
// together.
const Slice *json_quote_keys(Arena *arena, const Atlas *atlas);

// "[x, y]", with no comma before it.
void json_add_point(Text *json, Point point);

// The terrain and elevation of a place of any level, and whether it is coastal.
void geography_json_traits(Text *json, const Geography *geography, Level level, uint32_t index);

// The types of a location's links.
void geography_json_links(Text *json, const Atlas *atlas, const Geography *geography,
                          uint32_t location);

// All that a record gains.
void geography_json_record(Text *json, const Atlas *atlas, const Geography *geography, Level level,
                           uint32_t index);

// The terrains, the straits and the warnings, as fields of the whole.
void geography_json_lists(Text *json, const Atlas *atlas, const Geography *geography);

// The border lines, likewise.
void geography_json_borders(Text *json, BorderLines borders, const Slice *quoted_keys);
