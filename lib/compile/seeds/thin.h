// Takes seeds away where the designer asked for fewer.
#pragma once

#include "compile/seeds/seeded_piece.h"

// Removes up to `seeded->remove` of a grown piece's crowded seeds: the lightest, spread out, and
// the centers of provinces and named places last. The piece is left grown.
void thin_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded);
