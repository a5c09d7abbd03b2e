// Finds where an army may cross narrow water.
#pragma once

#include "geography/shores.h"
#include "model/geography.h"

// The side of a square as large as the median land location. 0 on a map without land.
int32_t straits_usual_width(Arena *arena, const Atlas *atlas);

// The water halfway between two pixels, or else some on the straight way, or NONE.
uint32_t straits_water_between(const Atlas *atlas, Point from, Point to);

// Adds those within the geography's reach, in no order. Islets of fewer than `min_pixels` have
// none.
void straits_find(Arena *arena, const Shores *shores, uint32_t min_pixels, Geography *geography);
