// The facts that only a ledger with outlines has: each location's pixels, and shares of ground.
#pragma once

#include "compile/keys/keys.h"
#include "compile/locations/locations.h"

// The outline of each location: its record's if that still holds, or else a new one.
const Outline *outline_facts_trace(Arena *arena, const CompileInput *input, const RunMap *owners,
                                   const Place *places, uint32_t count);

// Gives the keyed places their outlines, and the new ones the shares of ground that they came
// from. Returns, for each record that no place carries on, the shares that its ground went to.
// The outlines are traced here if `traced` is NULL.
Shares *outline_facts_add(Arena *arena, const CompileInput *input, const Locations *locations,
                          const Outline *traced, const KeyedMap *keyed);
