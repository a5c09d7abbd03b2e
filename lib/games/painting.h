// Brings a picture and its rows into agreement, without changing a pixel.
#pragma once

#include "games/listing.h"

// A full map of the colors that the picture stores, as 0xrrggbb.
bool painting_read(Arena *arena, const char *path, RunMap *colors, Diagnostics *diags);

// Whether places carry on across the east and west edges.
bool painting_seems_to_wrap(const RunMap *colors);

// Counts each row's pixels and returns a full map of rows. A row that repeats a color gets an
// unused one, so that its id stays taken. An unlisted color gets a row like that of its neighbors.
RunMap painting_settle(Listing *listing, const char *path, const RunMap *colors,
                       Diagnostics *diags);

// A color that is neither black nor in the table of numbers, to which it is added.
uint32_t painting_spare_color(Table *taken, uint32_t seed);
