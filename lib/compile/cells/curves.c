// Gives each pixel to the site that is nearest to where the waves shift it. Shifts are finer than
// pixels, so borders do not fray. A row is only sampled, as closely as the nearest border asks.
#include "compile/cells/steps.h"

#include "model/adjacency.h"

// Samples are at least this far apart, until they are found to differ.
enum { LEAST_STEP = 4 };

// The way from a site to one beside it. All three are divided by its length, in 2^24 parts.
typedef struct {
    int64_t dx, dy;
    int64_t length2; // times FINE_PIXEL
} Spoke;

typedef struct {
    Canvas canvas; // wraps only if the shape crosses the seam
    const Site *sites;
    Adjacency neighbors;
    Spoke *spokes; // by link
    Waves waves;
    const Run *straight; // of the row, near the last sample
    int32_t y;
} Curver;

typedef struct {
    uint32_t site;
    uint16_t x;
    uint16_t clearance; // in pixels, from the site's nearest border
} CurveSample;

_Static_assert(MAX_CANVAS_SIDE <= UINT16_MAX, "a sample is passed in one register");

static Spoke *find_spokes(Arena *arena, const Curver *curver, uint32_t count) {
    Spoke *spokes = NEW_RAW(arena, Spoke, curver->neighbors.first[count]);
    for (uint32_t i = 0; i < count; i++) {
        Point from = curver->sites[i].point;
        FOR_LINKS (link, curver->neighbors, i) {
            Point to = curver->sites[link->to].point;
            int64_t length2 = canvas_distance2(curver->canvas, from, to);
            int64_t inverse = (1 << 24) / floor_sqrt(length2);
            spokes[link - curver->neighbors.links] =
                (Spoke){canvas_dx(curver->canvas, from.x, to.x) * inverse,
                        (to.y - from.y) * inverse, FINE_PIXEL * length2 * inverse};
        }
    }
    return spokes;
}

static int64_t fine_distance2(const Curver *curver, uint32_t site, Point pixel, Point shift) {
    Point from = curver->sites[site].point;
    int64_t dx = FINE_PIXEL * canvas_dx(curver->canvas, from.x, pixel.x) + shift.x;
    int64_t dy = FINE_PIXEL * (pixel.y - from.y) + shift.y;
    return dx * dx + dy * dy;
}

// Walks from the straight cell's site to ever nearer ones.
static CurveSample sample_at(Curver *curver, int32_t x) {
    while (x >= curver->straight->x1) {
        curver->straight++;
    }
    while (x < curver->straight->x0) {
        curver->straight--;
    }
    Point pixel = {x, curver->y};
    uint32_t site = curver->straight->value;
    Point shift = waves_shift(&curver->waves, pixel,
                              canvas_distance2(curver->canvas, curver->sites[site].point, pixel));
    for (;;) {
        Point from = curver->sites[site].point;
        int64_t dx = 2 * (int64_t)(FINE_PIXEL * canvas_dx(curver->canvas, from.x, x) + shift.x);
        int64_t dy = 2 * (int64_t)(FINE_PIXEL * (pixel.y - from.y) + shift.y);
        int64_t least = INT64_MAX;
        uint32_t nearest = 0;
        for (uint32_t i = curver->neighbors.first[site]; i < curver->neighbors.first[site + 1];
             i++) {
            const Spoke *spoke = &curver->spokes[i];
            int64_t room = spoke->length2 - dx * spoke->dx - dy * spoke->dy;
            nearest = room < least ? i : nearest;
            least = MIN(least, room);
        }
        uint32_t next = least < 0 ? curver->neighbors.links[nearest].to : site;
        // Round a narrow world, the next site may be nearer only by the longer way.
        if (next == site || fine_distance2(curver, next, pixel, shift) >=
                                fine_distance2(curver, site, pixel, shift)) {
            int64_t clearance = MAX(least, 0) / ((int64_t)FINE_PIXEL << 25);
            return (CurveSample){site, (uint16_t)x, (uint16_t)MIN(clearance, MAX_CANVAS_SIDE)};
        }
        site = next;
    }
}

// Adds the pixels after `west`, up to and with `east`.
static void fill_between(Arena *arena, Curver *curver, CurveSample west, CurveSample east,
                         RunMap *cells) {
    if (west.site == east.site || east.x - west.x == 1) {
        runmap_add(arena, cells, west.x + 1, east.x + 1, curver->sites[east.site].cell);
        return;
    }
    CurveSample middle = sample_at(curver, (west.x + east.x) / 2);
    fill_between(arena, curver, west, middle, cells);
    fill_between(arena, curver, middle, east, cells);
}

static void curve_run(Arena *arena, Curver *curver, Run run, RunMap *cells) {
    CurveSample west = sample_at(curver, run.x0);
    runmap_add(arena, cells, run.x0, run.x0 + 1, curver->sites[west.site].cell);
    while (west.x + 1 < run.x1) {
        CurveSample east = sample_at(curver, MIN(west.x + LEAST_STEP + west.clearance, run.x1 - 1));
        fill_between(arena, curver, west, east, cells);
        west = east;
    }
}

RunMap curved_cells(Arena *arena, WaveStyle style, const RunMap *shape, Box box, const Site *sites,
                    uint32_t count, bool crosses_seam) {
    Canvas canvas = shape->canvas;
    RunMap straight = voronoi_of_box(arena, canvas, box, sites, count, crosses_seam);
    Curver curver = {{canvas.width, canvas.height, crosses_seam},
                     sites,
                     adjacency_of_map(arena, &straight, count),
                     .waves = waves_begin(arena, style, canvas, box)};
    curver.spokes = find_spokes(arena, &curver, count);
    RunMap cells = runmap_begin_like(arena, shape, shape->runs.count + straight.runs.count);
    for (curver.y = shape->top; curver.y < shape->bottom; curver.y++, runmap_end_row(&cells)) {
        curver.straight = &straight.runs.items[runmap_row(&straight, curver.y)];
        FOR_RUNS (run, shape, curver.y) {
            curve_run(arena, &curver, *run, &cells);
        }
    }
    return stamp_sites(arena, &cells, sites, count);
}
