// The further a pixel lies from its site, the longer the waves that shift it. So small and large
// cells look alike, and no cell's shape depends on a scale that an edit elsewhere could change.
#include "compile/wander.h"

#include "base/hash.h"

enum {
    TILE = 128, // the noise repeats after this many pixels
    OCTAVES = 5,
    SHORTEST_WAVE = 4,
    SUBPIXELS = 16,
    BLEND = 16,         // steps from one octave to the next
    FULL_DISTANCE = 64, // from its site, at which a pixel feels every octave
    MOST_SHIFT = 256,
};

typedef struct {
    int16_t x, y;
} Shift;

struct Noise {
    Point origin;
    // For each pixel, the sums of no octave, of one, and so on.
    Shift sums[TILE][TILE][OCTAVES + 1];
    // By squared distance from the site: how many octaves, times BLEND.
    uint8_t depth[FULL_DISTANCE * FULL_DISTANCE];
};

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
    int32_t height = wave * SUBPIXELS * strength / 105;
    Shift at[MOST_KNOTS + 1][MOST_KNOTS + 1];
    for (int32_t y = 0; y <= knots; y++) {
        for (int32_t x = 0; x <= knots; x++) {
            uint64_t dice = hash_pixel(x % knots, y % knots, (uint64_t)wave);
            at[y][x] = (Shift){(int16_t)(((int32_t)(dice & 255) - 128) * height / 128),
                               (int16_t)(((int32_t)(dice >> 8 & 255) - 128) * height / 128)};
        }
    }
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

const Noise *wander_noise(Arena *arena, uint32_t strength, Point origin) {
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

typedef struct {
    const Noise *noise;
    const Site *sites;
    RunMap straight; // of indexes of sites, over the whole box
    Box box;
    bool crosses_seam;
    uint32_t *cursors; // for each row, the run that was last looked at
} Warp;

static inline uint32_t run_at(const Warp *warp, int32_t x, int32_t y) {
    const Run *runs = warp->straight.runs.items;
    uint32_t *cursor = &warp->cursors[y - warp->box.y0];
    uint32_t run = *cursor;
    if (x < runs[run].x0 || x >= runs[run].x1) {
        run = x >= runs[run].x1 && x < runs[run + 1].x1
                  ? run + 1
                  : runmap_find(&warp->straight, (Point){x, y});
        *cursor = run;
    }
    return run;
}

static inline int32_t blended(int32_t from, int32_t to, int32_t blend) {
    enum { UNIT = BLEND * SUBPIXELS, BIAS = MOST_SHIFT };
    uint32_t raised = (uint32_t)(from * BLEND + (to - from) * blend + UNIT / 2 + BIAS * UNIT);
    return (int32_t)(raised / UNIT) - BIAS;
}

// The pixels of `span` all have the same site before they are shifted.
static void warp_span(Arena *arena, const Warp *warp, Run span, int32_t y, RunMap *cells) {
    const Noise *noise = warp->noise;
    const Run *runs = warp->straight.runs.items;
    Canvas canvas = cells->canvas;
    Point site = warp->sites[span.value].point;
    const Shift(*row)[OCTAVES + 1] = noise->sums[(uint32_t)(y - noise->origin.y) % TILE];
    int64_t dx = warp->crosses_seam ? canvas_dx(canvas, site.x, span.x0) : span.x0 - site.x;
    int64_t dy2 = (int64_t)(y - site.y) * (y - site.y);
    Run open = {span.x0, span.x0, span.value};
    for (int32_t x = span.x0; x < span.x1; x++, dx++) {
        int32_t depth = noise->depth[MIN(dx * dx + dy2, (int64_t)COUNT_OF(noise->depth) - 1)];
        const Shift *sum = &row[(uint32_t)(x - noise->origin.x) % TILE][depth / BLEND];
        int32_t far_x = x + blended(sum[0].x, sum[1].x, depth % BLEND);
        int32_t far_y = y + blended(sum[0].y, sum[1].y, depth % BLEND);
        far_x = warp->crosses_seam ? canvas_column(canvas, far_x)
                                   : MIN(MAX(far_x, warp->box.x0), warp->box.x1 - 1);
        far_y = MIN(MAX(far_y, warp->box.y0), warp->box.y1 - 1);
        uint32_t value = runs[run_at(warp, far_x, far_y)].value;
        if (value != open.value) {
            if (x > open.x0) {
                runmap_add(arena, cells, open.x0, x, warp->sites[open.value].cell);
            }
            open = (Run){x, x, value};
        }
    }
    runmap_add(arena, cells, open.x0, span.x1, warp->sites[open.value].cell);
}

// A shifted pixel may land outside the shape, so the straight cells cover all of its box.
static RunMap straight_cells(Arena *arena, Canvas canvas, const Warp *warp, uint32_t count) {
    Box box = warp->box;
    RunMap whole =
        runmap_begin(arena, canvas, box.y0, box.y1 - box.y0, (uint32_t)(box.y1 - box.y0));
    for (int32_t y = box.y0; y < box.y1; y++, runmap_end_row(&whole)) {
        runmap_add(arena, &whole, box.x0, box.x1, 0);
    }
    Site *numbered = NEW_RAW(arena, Site, count);
    for (uint32_t i = 0; i < count; i++) {
        numbered[i] = (Site){warp->sites[i].point, i};
    }
    return voronoi(arena, arena, &whole, numbered, count, warp->crosses_seam);
}

RunMap wander_cells(Arena *arena, const Noise *noise, const RunMap *shape, Box box,
                    const Site *sites, uint32_t count, bool crosses_seam) {
    Warp warp = {noise, sites, .box = box, .crosses_seam = crosses_seam};
    warp.straight = straight_cells(arena, shape->canvas, &warp, count);
    int32_t height = box.y1 - box.y0;
    warp.cursors = arena_copy(arena, warp.straight.row_start, (size_t)height, sizeof(uint32_t));
    RunMap cells = runmap_begin(arena, shape->canvas, shape->top, height,
                                shape->runs.count + warp.straight.runs.count * 5 / 4);
    for (int32_t y = shape->top; y < shape->bottom; y++, runmap_end_row(&cells)) {
        const Run *straight = &warp.straight.runs.items[runmap_row(&warp.straight, y)];
        for (uint32_t i = runmap_row(shape, y); i < runmap_row(shape, y + 1); i++) {
            for (Run run = shape->runs.items[i]; run.x0 < run.x1;) {
                while (straight->x1 <= run.x0) {
                    straight++;
                }
                Run span = {run.x0, MIN(run.x1, straight->x1), straight->value};
                warp_span(arena, &warp, span, y, &cells);
                run.x0 = span.x1;
            }
        }
    }
    return cells;
}
