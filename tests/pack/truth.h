// Judges a pack by brute force, from the picture and the hierarchy that were written beside it.
#pragma once

#include "packs.h"

// The folder holds map.pack, locations.png and hierarchy.json.
void expect_true_pack(const char *folder);

// Builds a map of random blocks of every kind in the scratch folder, and opens its pack.
const MapcPack *build_random_map(uint64_t seed, bool wrap);
