// What the sources have at a place, in words that stay the same while only their form changes. The
// ledger keeps them with what was set by hand, to tell when the sources have overtaken that.
#pragma once

#include "compile/pieces/pieces.h"

// Such as "land ankara", "sea", "lake-sliver" or "land #7f3a20".
const char *source_of_ground(Arena *arena, const CompileInput *input, const Piece *piece);

// The piece at a place's center, or beside it if that is a pond in ground or an islet in water.
const Piece *piece_under(const Pieces *pieces, const Facts *place);

// The first parent that they name for a place of `level`, such as "area/ankara", or "". `own` is
// the division whose key the place has. With NULL, the piece under it tells.
const char *source_of_parent(Arena *arena, const CompileInput *input, const Pieces *pieces,
                             Level level, const Division *own, const Facts *place);
