// Chooses pixels. Each depends on its own location alone, so an edit elsewhere moves none.
#pragma once

#include "games/positions/survey.h"

// Far from the outline.
Point spot_middle(const Survey *survey, uint32_t row);

// Inside the location. Those of successive seats lie spread around its middle.
Point spot_around(const Survey *survey, uint32_t row, uint32_t seat);

uint32_t spot_neighbor_count(const Survey *survey, uint32_t row);

// Inside the location, on the way to one of its neighbors.
Point spot_toward(const Survey *survey, uint32_t row, uint32_t neighbor);

// Seat 0 is its port, and the others lie along its coast. NULL if it has none.
const Berth *spot_berth(const Survey *survey, uint32_t row, uint32_t seat);

// The square of the distance from a point to the location, in that picture. INT64_MAX if far.
int64_t spot_gap(const RunMap *picture, uint32_t row, Point point);
