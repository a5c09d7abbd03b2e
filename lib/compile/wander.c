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
    int32_t reach; // no pixel is shifted by more rows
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
    // The straight cells as pixels, for the rows within reach. Row y is at y & row_mask.
    uint32_t *window, row_mask;
    int32_t filled; // the first row that has not been put there
    uint32_t *row;  // the shifted cells, by column from the box's west side
} Warp;

static uint32_t *window_row(const Warp *warp, int32_t y) {
    return warp->window + ((uint32_t)y & warp->row_mask) * (size_t)(warp->box.x1 - warp->box.x0);
}

static void fill_window(Warp *warp, int32_t end) {
    for (; warp->filled < MIN(end, warp->box.y1); warp->filled++) {
        uint32_t *pixels = window_row(warp, warp->filled);
        const RunMap *map = &warp->straight;
        for (uint32_t i = runmap_row(map, warp->filled); i < runmap_row(map, warp->filled + 1);
             i++) {
            Run run = map->runs.items[i];
            for (int32_t x = run.x0 - warp->box.x0; x < run.x1 - warp->box.x0; x++) {
                pixels[x] = warp->sites[run.value].cell;
            }
        }
    }
}

static inline int32_t blended(int32_t from, int32_t to, int32_t blend) {
    enum { UNIT = BLEND * SUBPIXELS };
    uint32_t raised = (uint32_t)(from * BLEND + (to - from) * blend + UNIT / 2 + MOST_SHIFT * UNIT);
    return (int32_t)(raised / UNIT) - MOST_SHIFT;
}

// The pixels of `span` all have the same site before they are shifted.
static void shift_span(Warp warp, Run span, int32_t y) {
    const Noise *noise = warp.noise;
    Canvas canvas = warp.straight.canvas;
    Point site = warp.sites[span.value].point;
    const Shift(*sums)[OCTAVES + 1] = noise->sums[(uint32_t)(y - noise->origin.y) % TILE];
    int64_t dx = warp.crosses_seam ? canvas_dx(canvas, site.x, span.x0) : span.x0 - site.x;
    int64_t dy2 = (int64_t)(y - site.y) * (y - site.y);
    int32_t width = warp.box.x1 - warp.box.x0;
    uint32_t phase = (uint32_t)(span.x0 - noise->origin.x);
    for (int32_t x = span.x0 - warp.box.x0; x < span.x1 - warp.box.x0; x++, dx++, phase++) {
        uint32_t depth = noise->depth[MIN(dx * dx + dy2, (int64_t)COUNT_OF(noise->depth) - 1)];
        const Shift *sum = &sums[phase % TILE][depth / BLEND];
        int32_t far_x = x + blended(sum[0].x, sum[1].x, depth % BLEND);
        int32_t far_y = y + blended(sum[0].y, sum[1].y, depth % BLEND);
        if (far_x < 0 || far_x >= width) {
            far_x = warp.crosses_seam ? canvas_column(canvas, far_x) : far_x < 0 ? 0 : width - 1;
        }
        warp.row[x] = window_row(&warp, MIN(MAX(far_y, warp.box.y0), warp.box.y1 - 1))[far_x];
    }
}

// `*straight` is a run of the row that starts at or before `run`, and moves along.
static void shift_run(Arena *arena, const Warp *warp, const Run **straight, Run run,
                      RunMap *cells) {
    for (int32_t x = run.x0; x < run.x1; x = (*straight)->x1) {
        while ((*straight)->x1 <= x) {
            ++*straight;
        }
        shift_span(*warp, (Run){x, MIN(run.x1, (*straight)->x1), (*straight)->value},
                   cells->bottom);
    }
    const uint32_t *row = warp->row;
    for (int32_t x = run.x0 - warp->box.x0, end = run.x1 - warp->box.x0; x < end;) {
        int32_t start = x++;
        while (x < end && row[x] == row[start]) {
            x++;
        }
        PUSH(arena, cells->runs, (Run){start + warp->box.x0, x + warp->box.x0, row[start]});
    }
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
    Warp warp = {noise, sites, .box = box, .crosses_seam = crosses_seam, .filled = box.y0};
    warp.straight = straight_cells(arena, shape->canvas, &warp, count);
    int32_t height = box.y1 - box.y0;
    size_t width = (size_t)(box.x1 - box.x0);
    while ((int32_t)warp.row_mask < MIN(height - 1, 2 * noise->reach)) {
        warp.row_mask = 2 * warp.row_mask + 1;
    }
    warp.window = NEW_RAW(arena, uint32_t, width * (warp.row_mask + 1));
    warp.row = NEW_RAW(arena, uint32_t, width);
    RunMap cells = runmap_begin(arena, shape->canvas, shape->top, height,
                                shape->runs.count + warp.straight.runs.count * 5 / 4);
    for (int32_t y = shape->top; y < shape->bottom; y++, runmap_end_row(&cells)) {
        fill_window(&warp, y + noise->reach + 1);
        const Run *straight = &warp.straight.runs.items[runmap_row(&warp.straight, y)];
        for (uint32_t i = runmap_row(shape, y); i < runmap_row(shape, y + 1); i++) {
            shift_run(arena, &warp, &straight, shape->runs.items[i], &cells);
        }
    }
    return cells;
}
