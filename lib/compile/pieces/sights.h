// The gazetteer's places, set down on the pieces of the map.
#pragma once

#include "compile/pieces/pieces.h"
#include "ledger/survey.h"

typedef struct {
    const GazetteerEntry *landmark;
    Point point; // on ground, unless it is a pin in open water
    uint32_t piece;
    bool pin;        // its location has the landmark's key, and its center here
    bool important;  // no other important one shares its location. Every pin is
    uint32_t record; // of a pin, or NONE
} Sight;

// The highest rank first. No two important ones are on one pixel.
typedef VEC(Sight) Sights;

// Makes the sliver under an important one solid. Reports a pin whose key is not to be had.
Sights sights_place(Arena *arena, const Brief *brief, const Roster *roster, Pieces *pieces,
                    Diagnostics *diags);

// Names each location after the best of them that it holds.
void sights_name(Arena *arena, const Brief *brief, Sights sights, Survey *survey);
