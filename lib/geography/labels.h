// A point for each place's name: the middle of about the largest circle that fits in it.
#pragma once

#include "model/geography.h"

// Sets each `label`.
void labels_place(Arena *scratch, const Atlas *atlas, PlaceFacts *const *facts);
