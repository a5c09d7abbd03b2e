// Orders a survey's places by key, and names those that the sources did not.
#pragma once

#include "ledger/survey.h"
#include "model/atlas.h"

// The survey has its keys. `neighbors` are those of its locations.
Atlas catalog_survey(Arena *arena, const Survey *survey, Adjacency neighbors, int threads);
