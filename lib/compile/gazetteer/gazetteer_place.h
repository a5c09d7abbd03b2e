// Sets the gazetteer's entries and the map file's pins down on the pieces of the map.
#pragma once

#include "compile/held/held_ground.h"

typedef struct {
    const GazetteerEntry *source;
    Point point; // on ground, unless it is a pin in open water
    const Piece *piece;
    bool pin;             // its location has the entry's key, and its center here
    bool important;       // no other important one shares its location. Every pin is
    const Record *record; // of a pin, or NULL
} PlacedEntry;

typedef struct {
    VEC(PlacedEntry) entries; // the highest rank first. No two important ones are on one pixel
    // By record. A location stays pinned while its pin is ignored, so that the pin can be put
    // right.
    bool *stays_pinned;
} PlacedGazetteer;

// Reports a pin whose key is not to be had.
PlacedGazetteer gazetteer_place(Arena *arena, const CompileInput *input, const Pieces *pieces,
                                const HeldGround *held, Diagnostics *diags);

// Adds a pixel to a set, in which it gets the next number. False if it was there.
static inline bool take_pixel(Table *taken, Point point) {
    return table_claim_number(taken, point_number(point));
}
