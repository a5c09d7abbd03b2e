// Lets the gazetteer's places on a plot shape its locations.
#pragma once

#include "compile/seeds/plot.h"

// Adds a seed for each pin that has none, out of `plot->add` while that lasts.
void towns_plant_pins(Arena *arena, Plot *plot);

// Tells each seed of a grown plot the best sight in its cell.
void towns_note(Plot *plot);

// Adds seeds to a grown plot until no two important sights share a cell. The plot is left grown.
void towns_separate(Arena *arena, Arena *scratch, Plot *plot);
