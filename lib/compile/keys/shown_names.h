// The name that a place shows when it has none of its own.
#pragma once

#include "compile/keys/keys.h"

// Sets each keyed place's `name`, and with outlines records the town that it is borrowed from.
void shown_names_add(Arena *arena, const CompileInput *input, KeyedMap *keyed);
