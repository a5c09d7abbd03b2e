#include "compile/cells/noise.h"

#include "base/hash.h"

// From 0 to 256, with no slope at either end.
static int32_t ease(int32_t part, int32_t whole) {
    return 256 * part * part * (3 * whole - 2 * part) / (whole * whole * whole);
}

static int32_t mix(int32_t from, int32_t to, int32_t eased) {
    return from + (to - from) * eased / 256;
}

static void add_octave(Noise *noise, int octave, int32_t strength) {
    enum { MOST_KNOTS = TILE / SHORTEST_WAVE };
    int32_t wave = SHORTEST_WAVE << octave;
    int32_t knots = TILE / wave;
    // At full strength a wave is just lower than it is long.
    int32_t height = wave * SUBPIXELS * strength / 105;
    Shift at[MOST_KNOTS + 1][MOST_KNOTS + 1];
    for (int32_t y = 0; y <= knots; y++) {
        for (int32_t x = 0; x <= knots; x++) {
            uint64_t dice = hash_pixel(x % knots, y % knots, (uint64_t)wave);
            at[y][x] = (Shift){(int16_t)(((int32_t)(dice & 255) - 128) * height / 128),
                               (int16_t)(((int32_t)(dice >> 8 & 255) - 128) * height / 128)};
        }
    }
    noise->reach += height / SUBPIXELS + 1;
    int32_t eased[TILE];
    for (int32_t i = 0; i < TILE; i++) {
        eased[i] = ease(i % wave, wave);
    }
    // Staggered, so that the knots of different octaves do not line up.
    int32_t stagger = 3 * wave / 8;
    for (int32_t y = 0; y < TILE; y++) {
        for (int32_t x = 0; x < TILE; x++) {
            const Shift *north = &at[y / wave][x / wave];
            const Shift *south = &at[y / wave + 1][x / wave];
            Shift *sum = &noise->sums[(y + stagger) % TILE][(x + 2 * stagger) % TILE][octave];
            sum[1].x = (int16_t)(sum->x + mix(mix(north[0].x, north[1].x, eased[x]),
                                              mix(south[0].x, south[1].x, eased[x]), eased[y]));
            sum[1].y = (int16_t)(sum->y + mix(mix(north[0].y, north[1].y, eased[x]),
                                              mix(south[0].y, south[1].y, eased[x]), eased[y]));
        }
    }
}

// An octave comes in as the distance grows from half its wave to the whole. The shortest comes in
// from the site itself, which so stays where it is.
static uint8_t depth_at(int32_t distance2) {
    int32_t distance = (int32_t)floor_sqrt((int64_t)distance2 * BLEND * BLEND);
    int32_t depth = 0;
    for (int32_t from = 0, to = SHORTEST_WAVE; depth < OCTAVES * BLEND; from = to, to *= 2) {
        if (distance < to * BLEND) {
            return (uint8_t)(depth + (distance - from * BLEND) / (to - from));
        }
        depth += BLEND;
    }
    return OCTAVES * BLEND - 1;
}

const Noise *noise_create(Arena *arena, uint32_t strength, Point origin) {
    Noise *noise = NEW(arena, Noise, 1);
    noise->origin = origin;
    for (int octave = 0; octave < OCTAVES; octave++) {
        add_octave(noise, octave, (int32_t)strength);
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(noise->depth); i++) {
        noise->depth[i] = depth_at(i);
    }
    return noise;
}
