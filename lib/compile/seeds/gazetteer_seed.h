// Lets the gazetteer's entries on a piece shape its locations.
#pragma once

#include "compile/seeds/seeded_piece.h"

// Adds a seed for each pin that has none, out of `seeded->add` while that lasts.
void gazetteer_seed_pins(Arena *arena, SeededPiece *seeded);

// Tells each seed of a grown piece the best entry in its cell.
void gazetteer_note_best(SeededPiece *seeded);

// Adds seeds to a grown piece until no two important entries share a cell. The piece is left grown.
void gazetteer_separate(Arena *arena, Arena *scratch, SeededPiece *seeded);
