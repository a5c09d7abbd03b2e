// Gives each pixel to the site that is nearest to where the waves shift it. Shifts are finer than
// pixels, so borders do not fray. A row is only sampled, as closely as the nearest border asks.
#include "compile/cells/steps.h"

#include "model/adjacency.h"

// Samples are at least this far apart, until they are found to differ.
enum { LEAST_STEP = 4 };

// The way from a site to one beside it. All three are divided by its length, in 2^24 parts.
typedef struct {
    int32_t dx, dy;  // times 2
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
    int32_t filled; // the first column of the row that has no cell yet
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
                (Spoke){(int32_t)(2 * inverse * canvas_dx(curver->canvas, from.x, to.x)),
                        (int32_t)(2 * inverse * (to.y - from.y)), FINE_PIXEL * length2 * inverse};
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

// How far a point lies on this side of the border across a spoke, by its way from the site.
static inline int64_t room_along(const Spoke *spoke, int64_t dx, int64_t dy) {
    return spoke->length2 - dx * spoke->dx - dy * spoke->dy;
}

// Walks from the straight cell's site to ever nearer ones.
static CurveSample sample_at(Curver *curver, int32_t x) {
    const Run *straight = curver->straight;
    straight += (x >= straight->x1) - (x < straight->x0);
    while (x >= straight->x1) {
        straight++;
    }
    while (x < straight->x0) {
        straight--;
    }
    curver->straight = straight;
    Point pixel = {x, curver->y};
    uint32_t site = straight->value;
    Point shift = waves_shift(&curver->waves, pixel,
                              canvas_distance2(curver->canvas, curver->sites[site].point, pixel));
    for (;;) {
        Point from = curver->sites[site].point;
        int64_t dx = FINE_PIXEL * canvas_dx(curver->canvas, from.x, x) + shift.x;
        int64_t dy = FINE_PIXEL * (pixel.y - from.y) + shift.y;
        const Spoke *spoke = &curver->spokes[curver->neighbors.first[site]];
        const Spoke *end = &curver->spokes[curver->neighbors.first[site + 1]];
        int64_t least = INT64_MAX;
        const Spoke *nearest = spoke;
        for (; spoke < end; spoke++) {
            int64_t room = room_along(spoke, dx, dy);
            nearest = room < least ? spoke : nearest;
            least = MIN(least, room);
        }
        if (least >= 0) {
            int64_t clearance = least / ((int64_t)FINE_PIXEL << 25);
            return (CurveSample){site, (uint16_t)x, (uint16_t)MIN(clearance, MAX_CANVAS_SIDE)};
        }
        uint32_t next = curver->neighbors.links[nearest - curver->spokes].to;
        // Round a narrow world, the next site may be nearer only by the longer way.
        if (curver->canvas.wrap && fine_distance2(curver, next, pixel, shift) >=
                                       fine_distance2(curver, site, pixel, shift)) {
            return (CurveSample){site, (uint16_t)x, 0};
        }
        site = next;
    }
}

static void fill_to(Arena *arena, Curver *curver, int32_t end, uint32_t site, RunMap *cells) {
    runmap_add(arena, cells, curver->filled, end, curver->sites[site].cell);
    curver->filled = end;
}

// Fills the row up to the last border between two samples that differ, by halving.
static void find_borders(Arena *arena, Curver *curver, CurveSample west, CurveSample east,
                         RunMap *cells) {
    while (east.x - west.x > 1) {
        CurveSample middle = sample_at(curver, (west.x + east.x) / 2);
        if (middle.site == east.site) {
            east = middle;
            continue;
        }
        if (middle.site != west.site) {
            find_borders(arena, curver, west, middle, cells);
        }
        west = middle;
    }
    fill_to(arena, curver, east.x, west.site, cells);
}

static void curve_run(Arena *arena, Curver *curver, Run run, RunMap *cells) {
    CurveSample west = sample_at(curver, run.x0);
    curver->filled = run.x0;
    while (west.x + 1 < run.x1) {
        int32_t step = LEAST_STEP + west.clearance;
        int32_t left = run.x1 - 1 - west.x;
        CurveSample east = sample_at(curver, west.x + MIN(step, left));
        if (east.site != west.site) {
            find_borders(arena, curver, west, east, cells);
        }
        west = east;
    }
    fill_to(arena, curver, run.x1, west.site, cells);
}

// A small cell may lie between two samples.
static RunMap with_missed_sites(Arena *arena, const RunMap *cells, const Site *sites,
                                uint32_t count) {
    VEC(Site) missed = {0};
    for (const Site *site = sites; site < sites + count; site++) {
        uint32_t cell = runmap_at(cells, site->point);
        if (cell != NONE && cell != site->cell) {
            PUSH(arena, missed, *site);
        }
    }
    return missed.count ? stamp_sites(arena, cells, missed.items, missed.count) : *cells;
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
    return with_missed_sites(arena, &cells, sites, count);
}
