// locations.png: each location in its own color, as 8-bit RGB.
#include "output/build_files.h"

#include "output/png/png_writer.h"

FileParts locations_png(Arena *arena, const Atlas *atlas, int threads, Memo *memo) {
    uint32_t *colors = NEW_RAW(arena, uint32_t, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        colors[i] = atlas->places[LEVEL_LOCATION][i].color;
    }
    return png_encode_runs(arena, &atlas->owners, colors, atlas->counts[LEVEL_LOCATION], threads,
                           memo);
}
