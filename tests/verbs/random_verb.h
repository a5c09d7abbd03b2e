// Seeded lines for `mapc edit`, and what each may change.
#pragma once

#include "edits/random_map.h"

typedef struct {
    Verb verb;
    const char *line;
    Strings named;           // "level/key" of each place that it is about
    bool pixels[MAP_PIXELS]; // that it asks another location to take
} RandomVerb;

// It follows from the seed and the map, and is often one that cannot be done. `paint` writes its
// picture.
const RandomVerb *random_verb(const Atlas *atlas, uint64_t seed);

// Nothing has changed but what the verb names, and what has to follow from that.
void expect_only_named_changed(const RandomVerb *verb, const Atlas *before, const Atlas *after,
                               const Ledger *ledger);

const AtlasPlace *place_of_pixel(const Atlas *atlas, Level level, uint32_t pixel);
