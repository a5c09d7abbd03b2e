// A map that is read back is the one that was built.
#pragma once

#include "map_fixture.h"

// The page gets the same of the last build from its pack as from memory. From its ledger, if that
// has outlines, it gets the same places, names, pixels and past, and the links set by hand.
void expect_stored_maps_agree(const MapFixture *fixture);

// The ledger, which may just have been merged, gives a location for every pixel.
void expect_ledger_is_drawn(const char *path);
