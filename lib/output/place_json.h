// The fields of a place that hierarchy.json and the exports have in common.
#pragma once

#include "base/json_writer.h"
#include "model/geography.h"

// Its key, id, name, kind and parent.
void place_json_identity(JsonWriter *json, const Atlas *atlas, Level level, uint32_t index);

// Its terrain and elevation, and whether it is coastal.
void place_json_traits(JsonWriter *json, const Geography *geography, Level level, uint32_t index);

// The types of a location's links.
void place_json_links(JsonWriter *json, const Atlas *atlas, const Geography *geography,
                      uint32_t location);

// A place as the exports describe it: with every level above it, so that no table must be joined.
void place_json_flat(JsonWriter *json, const Atlas *atlas, const Geography *geography, Level level,
                     uint32_t index);
