// Keeps the keys of water that an edit seals, opens or takes past the size of a lagoon.
#pragma once

#include "compile/input/input.h"

// The input, with each sealed sea painted as the kind of water that the ledger has there.
const CompileInput *lagoons_keep(Arena *arena, const CompileInput *input);

// The kind of ground on which a location keeps its key. That is its own, but for a nameless lake
// whose center has come to lie in the sea.
Kind lagoon_kind(const CompileInput *input, const Record *location);
