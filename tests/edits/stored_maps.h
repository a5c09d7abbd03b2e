// A map that is read back is the one that was built.
#pragma once

#include "map_fixture.h"
#include "output/packing/stored.h"

// The page gets the same of the last build from its pack as from memory. From its ledger, if that
// has outlines, it gets the same places, names, pixels and past, and the links set by hand.
void expect_stored_maps_agree(const MapFixture *fixture);

// The map of a ledger, which may just have been merged. It must have a location for every pixel,
// and a parent for every place below the top.
StoredMap drawn_ledger(Arena *arena, const char *path);
