// The facts that only a ledger with outlines has: each location's pixels, and shares of ground.
#pragma once

#include "compile/keys/keys.h"
#include "compile/locations/locations.h"

// Gives the keyed places their outlines, and the new ones the shares of ground that they came
// from. Returns, for each record that no place carries on, the shares that its ground went to.
Shares *outline_facts_add(Arena *arena, const CompileInput *input, const Locations *locations,
                          const KeyedMap *keyed);
