#include "hillshade.h"

#include <stdlib.h>

enum { SIDE = HILLSHADE_SIZE + 2, SAMPLES_A_SIDE = 40 };

// A pack does not tell how wide a pixel is, so slopes are measured against those of its own ground.
static float usual_rise(const MapcPack *pack, int32_t step) {
    MapcInfo info = mapc_info(pack);
    MapcHeightRange range = mapc_height_range(pack);
    float least = (range.highest - range.lowest) / 500 + 1e-6F;
    float squares = least * least;
    float count = 1;
    for (int32_t i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        int32_t x = info.width * (2 * (i % SAMPLES_A_SIDE) + 1) / (2 * SAMPLES_A_SIDE);
        int32_t y = info.height * (2 * (i / SAMPLES_A_SIDE) + 1) / (2 * SAMPLES_A_SIDE);
        if (is_ground(pack, mapc_location_at(pack, x, y))) {
            float rise =
                mapc_height_at(pack, x + step, y + step) - mapc_height_at(pack, x - step, y - step);
            squares += rise * rise;
            count++;
        }
    }
    return sqrtf(squares / count) + least;
}

bool hillshade_tile(const MapcPack *pack, TexelSquare tile, float *light) {
    float *heights = malloc(sizeof *heights * SIDE * SIDE);
    if (!heights) {
        return false;
    }
    MapcInfo info = mapc_info(pack);
    TexelSquare square = square_grown(tile, 3);
    square = square_on_copy(info, square, copies_under(info, square).first);
    int32_t step = (int32_t)square.step;
    MapcBox box = {(int32_t)square.x + step / 2, (int32_t)square.y + step / 2, SIDE * step,
                   SIDE * step};
    mapc_heights(pack, box, step, heights, SIDE);
    float steep = 10 * usual_rise(pack, step);
    for (int32_t y = 1; y < SIDE - 1; y++) {
        uint32_t row[SIDE];
        mapc_decode_sampled(pack, (MapcBox){box.x, box.y + y * step, SIDE, 1}, step, row, SIDE);
        bool shows = false;
        for (int32_t x = 1; x < SIDE - 1; x++) {
            if (x == 1 || row[x] != row[x - 1]) {
                shows = is_ground(pack, mapc_place(pack, MAPC_LOCATION, row[x]));
            }
            const float *at = heights + y * SIDE + x;
            float rise = (at[1] + at[SIDE] + at[SIDE + 1] - at[-1] - at[-SIDE] - at[-SIDE - 1]);
            *light++ = shows ? rise / (steep / 2 + fabsf(rise)) : 0;
        }
    }
    free(heights);
    return true;
}
