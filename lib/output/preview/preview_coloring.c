// Each run is first filled with its plain color, which it has far from any line. That color tells
// the tint, so the pixels near lines are then colored again without a look at the runs.
#include "output/preview/preview_coloring.h"

// The tones and the hatching are a matter of taste. They are all below the palette's full color.
enum {
    RIBBON_TONE = 30, // the deeper color just inside a region's outline
    RIBBON_REACH = 7 * DISTANCE_UNIT,
    HATCH_TONE = 22,
    HATCH_SPACING = 4,
};

enum {
    BLOCK = sizeof(uint64_t), // pixels that are plain together, or colored again together
    FILL = 4 * BLOCK,         // pixels that are filled at once, be the run shorter
    RAMP_ROOM = 2 * TONES,    // for a tone and any ink on top of it
};

typedef struct {
    uint8_t between, on_hatching;
} PlainColors;

struct Coloring {
    PlainColors *plain;                         // of each location
    uint16_t tones[PALETTE_SIZE][FAR_AWAY + 1]; // by plain color and distance: indexes of `colors`
    uint8_t colors[RAMP_COUNT * RAMP_ROOM];
};

// Falls from `tone` at the outline to nothing at `reach`, ever more gently.
static int fade(int tone, int distance, int reach) {
    int left = MAX(reach - distance, 0);
    return (int)round_div(tone * left * left, reach * reach);
}

int coloring_tone(Tint tint, Point pixel, int distance) {
    if (tint.ramp == RAMP_WATER) {
        return tint.tone + OPEN_WATER_TONE - fade(OPEN_WATER_TONE, distance, FAR_AWAY);
    }
    bool is_hatched = tint.ramp == RAMP_STONE && (pixel.x + pixel.y) % HATCH_SPACING == 0;
    return tint.tone + fade(RIBBON_TONE, distance, RIBBON_REACH) + (is_hatched ? HATCH_TONE : 0);
}

// The plain color of such a pixel, whose tones are filled in when it is first met.
static uint8_t plain_color(Coloring *coloring, bool *is_met, Tint tint, Point pixel) {
    int first = tint.ramp * RAMP_ROOM;
    uint8_t color = coloring->colors[first + coloring_tone(tint, pixel, FAR_AWAY)];
    for (int distance = 0; !is_met[color] && distance <= FAR_AWAY; distance++) {
        coloring->tones[color][distance] = (uint16_t)(first + coloring_tone(tint, pixel, distance));
    }
    is_met[color] = true;
    return color;
}

const Coloring *coloring_create(Arena *arena, const Palette *palette, const Tint *tints,
                                uint32_t count) {
    Coloring *coloring = NEW(arena, Coloring, 1);
    for (size_t i = 0; i < COUNT_OF(coloring->colors); i++) {
        coloring->colors[i] = palette->index[i / RAMP_ROOM][MIN(i % RAMP_ROOM, TONES - 1)];
    }
    bool is_met[PALETTE_SIZE] = {false};
    coloring->plain = NEW_RAW(arena, PlainColors, count);
    for (uint32_t i = 0; i < count; i++) {
        coloring->plain[i].between = plain_color(coloring, is_met, tints[i], (Point){1, 0});
        coloring->plain[i].on_hatching = plain_color(coloring, is_met, tints[i], (Point){0, 0});
    }
    return coloring;
}

static inline uint64_t load_block(const uint8_t *pixels) {
    uint64_t block;
    memcpy(&block, pixels, sizeof block);
    return block;
}

static inline uint64_t block_of(uint8_t pixel) {
    return UINT64_MAX / UINT8_MAX * pixel;
}

// It fills up to FILL pixels past the row's end.
static void fill_runs(const PlainColors *plain, const RunMap *owners, int32_t y, uint8_t *pixels) {
    static const uint8_t HATCHING[BLOCK + HATCH_SPACING] = {
        [0] = UINT8_MAX, [HATCH_SPACING] = UINT8_MAX, [2 * HATCH_SPACING] = UINT8_MAX};
    FOR_RUNS (run, owners, y) {
        PlainColors colors = plain[run->value];
        uint64_t hatching = load_block(HATCHING + (uint32_t)(run->x0 + y) % HATCH_SPACING);
        uint64_t block =
            (block_of(colors.between) & ~hatching) | (block_of(colors.on_hatching) & hatching);
        for (uint8_t *at = pixels + run->x0, *end = pixels + run->x1; at < end; at += FILL) {
            for (int i = 0; i < FILL; i += BLOCK) {
                memcpy(at + i, &block, sizeof block);
            }
        }
    }
}

void coloring_paint(const Coloring *coloring, const RunMap *owners, BorderRasters lines, Band band,
                    Arena *scratch) {
    size_t width = (size_t)owners->canvas.width;
    uint8_t *pixels = NEW(scratch, uint8_t, width + FILL);
    uint32_t *near_lines = NEW_RAW(scratch, uint32_t, width / BLOCK + 1);
    for (int32_t y = band.top; y < band.bottom; y++) {
        const uint8_t *ink = lines.ink + (y - band.top) * lines.stride;
        const uint8_t *distance = lines.distance + (y - band.top) * lines.stride;
        fill_runs(coloring->plain, owners, y, pixels);
        uint32_t count = 0;
        for (uint32_t x = 0; x < width; x += BLOCK) {
            near_lines[count] = x;
            count += (load_block(ink + x) | (load_block(distance + x) ^ block_of(FAR_AWAY))) != 0;
        }
        for (uint32_t i = 0; i < count; i++) {
            for (size_t x = near_lines[i], left = BLOCK; left > 0; x++, left--) {
                pixels[x] = coloring->colors[coloring->tones[pixels[x]][distance[x]] + ink[x]];
            }
        }
        memcpy(band_row(band, y), pixels, width);
    }
}
