#include "output/preview_png.h"

#include "output/locations_png.h"

Slice preview_png(Arena *arena, const Atlas *atlas, int threads) {
    return locations_png(arena, atlas, threads);
}
