// Where a country's name goes: along the largest part of its ground.
#ifndef GODOT_DRAW_COUNTRY_LABELS_H
#define GODOT_DRAW_COUNTRY_LABELS_H

#include "mapc/pack.h"

// In pixels. A country without ground has only zeroes.
typedef struct CountryLabel {
    MapcVertex middle;
    MapcVertex way;  // of length 1, and never to the west
    MapcVertex room; // along that way, and across it
} CountryLabel;

// `countries` is by location. Writes labels for those from 0 to count - 1. False if memory ran out.
bool country_labels(const MapcPack *pack, const int32_t *countries, int32_t count,
                    CountryLabel *labels);

#endif
