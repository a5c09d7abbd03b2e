// Lloyd's method: moving seeds to the middle of their cells evens out sizes and shapes.
#pragma once

#include "compile/seeds/seeded_piece.h"

// Only new seeds move. They end well inside their cells, where an edit is least likely to reach.
void relax_new_seeds(Arena *scratch, SeededPiece *seeded);
