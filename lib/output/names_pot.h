// The names of all places as a gettext template.
#pragma once

#include "model/atlas.h"

// Each message has LEVEL/KEY as its context, so two places of one name may be translated apart.
Slice names_pot(Arena *arena, const Atlas *atlas);
