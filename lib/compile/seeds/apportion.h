// Divides a number of seeds among pieces by their masses, as seats are among states (Webster's
// method).
#pragma once

#include "compile/seeds/seeded_piece.h"

// In the order of their pieces, which breaks ties.
typedef VEC(SeededPiece *) SeededList;

uint32_t seeded_list_planned(SeededList list);

// The scale at which bare pieces would get `budget` seeds, or as near as they can.
int64_t apportion_scale(SeededList list, uint32_t budget);

// Changes the pieces' plans so that they total `budget`, by only adding or only removing.
void apportion_seeds(SeededList list, uint32_t budget);
