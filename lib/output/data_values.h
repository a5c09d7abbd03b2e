// A game's values as text. Numbers never pass through a double, so every digit is exact.
#pragma once

#include "base/json_writer.h"
#include "model/data_column.h"

// A number with all of its column's decimals, "true" or "false". Not for a column of text.
void data_add_literal(Text *text, const DataColumn *column, int64_t number);

// One member of an object, or null for no value. `name` may be any text.
void data_put_value(JsonWriter *json, const char *name, const DataColumn *column, DataValue value);

// The member "data", with the values that a place has. Nothing if its level has no columns.
void data_put_object(JsonWriter *json, DataColumns columns, uint32_t place);

// The columns' names where they stand beside a place's own fields. One that such a field has gets
// "data_" before it.
Strings data_flat_names(Arena *arena, DataColumns columns);
