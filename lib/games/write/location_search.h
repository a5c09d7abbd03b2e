// The nearest location of some sort, for each of many places that may all be far from one.
#pragma once

#include "games/write/game_export.h"

// All zeroes is a new one. It keeps the pixels of the locations that its first search accepted.
typedef struct {
    RunMap accepted;
} LocationSearch;

// NONE if `accept` allows none. Of equally near ones, that with the first pixel in reading order.
uint32_t location_search(LocationSearch *search, const GameExport *job, Point from,
                         bool (*accept)(const void *context, uint32_t location),
                         const void *context);
