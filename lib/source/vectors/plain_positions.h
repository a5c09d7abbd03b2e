// The quick way through the positions of a ring, which are nearly all of a GeoJSON file.
#pragma once

#include "base/json.h"
#include "model/position.h"

typedef VEC(Position) Positions;

// For a reader that has just read a position in a list, from a text that a NUL follows. Reads the
// next ones for as long as they are lists of plain decimals below 10^15, to the values that
// json_number() gives. It stops before the comma of any other item, and never faults.
void plain_positions_read(Arena *arena, JsonReader *json, Positions *positions);
