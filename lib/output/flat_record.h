// A place as the exports describe it: with every level above it, so that no table must be joined.
#pragma once

#include "model/geography.h"

// JSON fields, without the braces. The atlas has its geography.
void flat_record(Text *json, const Atlas *atlas, Level level, uint32_t index);
