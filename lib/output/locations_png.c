#include "output/locations_png.h"

#include "output/png_writer.h"

static void fill_rgb(uint8_t *row, Run run, uint32_t color) {
    const uint8_t rgb[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    // Four bytes are one store, and the next pixel overwrites the spare one.
    for (int32_t x = run.x0; x < run.x1 - 1; x++) {
        memcpy(row + 3 * x, rgb, 4);
    }
    memcpy(row + 3 * (run.x1 - 1), rgb, 3);
}

static void paint_band(const void *context, Band band, Arena *scratch) {
    (void)scratch;
    const Atlas *atlas = context;
    const RunMap *owners = &atlas->owners;
    for (int32_t y = band.top; y < band.bottom; y++) {
        for (uint32_t i = runmap_row(owners, y); i < runmap_row(owners, y + 1); i++) {
            Run run = owners->runs.items[i];
            fill_rgb(band_row(band, y), run, atlas->places[LEVEL_LOCATION][run.value].color);
        }
    }
}

Slice locations_png(Arena *arena, const Atlas *atlas, int threads) {
    Canvas canvas = atlas->owners.canvas;
    Picture picture = {canvas.width, canvas.height, .paint = paint_band, .context = atlas};
    return png_encode(arena, &picture, threads);
}
