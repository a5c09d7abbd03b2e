// A picture of each pixel's location by its index, and the table that the indexes lead to.
#pragma once

#include "model/geography.h"

typedef enum {
    INDEX_GREY, // 16 bits
    INDEX_RGB,  // red + 256 green + 65536 blue
} IndexEncoding;

// The last grey is left for a game to mean no location.
enum { MOST_GREY_INDEXES = 65535 };

Slice index_png(Arena *arena, const Atlas *atlas, IndexEncoding encoding, int threads);

Slice index_json(Arena *arena, const Atlas *atlas, const Geography *geography,
                 IndexEncoding encoding);
