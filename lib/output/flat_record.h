// A place as the exports describe it: with every level above it, so that no table must be joined.
#pragma once

#include "model/geography.h"

// JSON fields, without the braces.
void flat_record(Text *json, const Atlas *atlas, const Geography *geography, Level level,
                 uint32_t index);
