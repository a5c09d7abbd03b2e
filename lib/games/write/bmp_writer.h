// The BMP that the games read: 24 bits, uncompressed, bottom-up, with the 40-byte header.
#pragma once

#include "base/text.h"
#include "model/atlas.h"

Slice locations_bmp(Arena *arena, const Atlas *atlas);
