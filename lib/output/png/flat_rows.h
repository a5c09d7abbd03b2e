// Compresses RGB scanlines straight from runs, without ever making their pixels.
#pragma once

#include "base/runmap.h"
#include "output/png/deflate.h"

// The rows `top` to `bottom` - 1 of a full map whose values are indexes of `colors`, each after the
// filter byte 0. Returns their Adler-32 checksum.
uint32_t flat_rows_pack(Tokens *tokens, const RunMap *map, const uint32_t *colors, int32_t top,
                        int32_t bottom);
