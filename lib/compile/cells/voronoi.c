// Along one row, a site's squared distance is a parabola, and the cells are the lower envelope of
// those (Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions"). A cell is
// convex, so a site matters for one stretch of rows: a sweep up finds where that starts, and a
// sweep down drops the site where it ends.
#include "compile/cells/voronoi.h"

#include "base/sort.h"

typedef struct {
    int64_t height; // the parabola is x'^2 - 2 x x' + height
    int32_t x;
    uint32_t site;
} Parabola;

typedef struct {
    const Site *sites;         // from west to east
    uint32_t *active, *merged; // rising
    uint32_t active_count;
    Parabola *envelope;
    int32_t *ends; // of its parts
    uint32_t envelope_count;
} Sweep;

// With a seam, each site has a twin on the far side of the nearer edge.
static Site *sites_from_west(Arena *arena, const Site *sites, uint32_t count, uint32_t total,
                             int32_t width) {
    Site *all = NEW_RAW(arena, Site, total);
    uint64_t *keys = NEW_RAW(arena, uint64_t, total);
    for (uint32_t i = 0; i < total; i++) {
        all[i] = sites[i < count ? i : i - count];
        if (i >= count) {
            all[i].point.x += 2 * all[i].point.x < width ? width : -width;
        }
        keys[i] = (uint64_t)(all[i].point.x + width) << 32 | (uint32_t)all[i].point.y;
    }
    return sort_items(arena, all, sizeof *all, keys, total);
}

static void admit(Sweep *sweep, Buckets by_row, uint32_t row) {
    const uint32_t *fresh = by_row.items + by_row.first[row];
    const uint32_t *fresh_end = by_row.items + by_row.first[row + 1];
    if (fresh == fresh_end) {
        return;
    }
    const uint32_t *old = sweep->active;
    const uint32_t *old_end = old + sweep->active_count;
    uint32_t *merged = sweep->merged;
    for (sweep->active_count = 0; old < old_end || fresh < fresh_end; sweep->active_count++) {
        bool take_old = fresh == fresh_end || (old < old_end && *old < *fresh);
        merged[sweep->active_count] = take_old ? *old++ : *fresh++;
    }
    sweep->merged = sweep->active;
    sweep->active = merged;
}

// Whether `middle` is lowest nowhere, not even at one point.
static bool is_hidden(Parabola west, Parabola middle, Parabola east) {
    return (middle.height - west.height) * (east.x - middle.x) >
           (east.height - middle.height) * (middle.x - west.x);
}

static void find_envelope(Sweep *sweep, int32_t y) {
    Parabola *envelope = sweep->envelope;
    uint32_t count = 0;
    const uint32_t *active = sweep->active;
    for (uint32_t i = 0, end = sweep->active_count; i < end; i++) {
        Point point = sweep->sites[active[i]].point;
        int64_t dy = point.y - y;
        Parabola next = {(int64_t)point.x * point.x + dy * dy, point.x, active[i]};
        if (count && envelope[count - 1].x == next.x) {
            if (envelope[count - 1].height <= next.height) {
                continue;
            }
            count--;
        }
        while (count > 1 && is_hidden(envelope[count - 2], envelope[count - 1], next)) {
            count--;
        }
        envelope[count++] = next;
    }
    sweep->envelope_count = count;
}

// For each site, a row at or above the top of its cell, counted from the top of the shape. Only one
// row in `step` is looked at.
static uint32_t *sweep_up(Arena *arena, Sweep *sweep, uint32_t count, const RunMap *shape,
                          uint32_t step) {
    uint32_t *rows = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        rows[i] = (uint32_t)(sweep->sites[i].point.y - shape->top) / step;
    }
    uint32_t bands = ((uint32_t)(shape->bottom - shape->top) + step - 1) / step;
    Buckets by_band = sort_into_buckets(arena, rows, count, bands);
    for (uint32_t i = 0; i < count; i++) {
        rows[i] = rows[i] * step + 1; // until it is found to reach the top of its band
    }
    for (uint32_t band = bands; band-- > 0;) {
        admit(sweep, by_band, band);
        find_envelope(sweep, shape->top + (int32_t)(band * step));
        sweep->active_count = sweep->envelope_count;
        for (uint32_t i = 0; i < sweep->envelope_count; i++) {
            sweep->active[i] = sweep->envelope[i].site;
            rows[sweep->active[i]] = band ? (band - 1) * step + 1 : 0;
        }
    }
    sweep->active_count = 0;
    return rows;
}

static void drop_passed(Sweep *sweep, int32_t y) {
    uint32_t *active = sweep->active;
    uint32_t kept = 0;
    uint32_t shown = 0;
    sweep->envelope[sweep->envelope_count].site = NONE;
    for (uint32_t i = 0, end = sweep->active_count; i < end; i++) {
        uint32_t site = active[kept] = active[i];
        uint32_t is_shown = sweep->envelope[shown].site == site;
        shown += is_shown;
        kept += is_shown | (sweep->sites[site].point.y > y);
    }
    sweep->active_count = kept;
}

// For each part of the envelope, the first column that is past it, or that is past the canvas.
static void find_ends(const Sweep *sweep, int32_t width) {
    uint32_t last = sweep->envelope_count - 1;
    for (uint32_t i = 0; i < last; i++) {
        Parabola west = sweep->envelope[i];
        Parabola east = sweep->envelope[i + 1];
        bool east_wins_tie = sweep->sites[east.site].point.y < sweep->sites[west.site].point.y;
        int64_t span = 2 * (int64_t)(east.x - west.x);
        int64_t end = MAX(east.height - west.height - east_wins_tie + span, 0) / span;
        sweep->ends[i] = (int32_t)MIN(end, width);
    }
    sweep->ends[last] = width;
}

static void cut_row(Arena *arena, const Sweep *sweep, const RunMap *shape, int32_t y,
                    RunMap *cells) {
    uint32_t at = 0;
    FOR_RUNS (run, shape, y) {
        for (int32_t x = run->x0, end = run->x1; x < end;) {
            while (sweep->ends[at] <= x) {
                at++;
            }
            int32_t stop = MIN(sweep->ends[at], end);
            runmap_add(arena, cells, x, stop, sweep->sites[sweep->envelope[at].site].cell);
            x = stop;
        }
    }
    runmap_end_row(cells);
}

RunMap voronoi(Arena *arena, Arena *scratch, const RunMap *shape, const Site *sites, uint32_t count,
               bool crosses_seam) {
    enum { LOOKS_PER_CELL = 4, MOST_STEP = 16 }; // to admit and to drop sites
    uint32_t total = crosses_seam ? 2 * count : count;
    Sweep sweep = {
        .sites = sites_from_west(scratch, sites, count, total, shape->canvas.width),
        .active = NEW_RAW(scratch, uint32_t, total),
        .merged = NEW_RAW(scratch, uint32_t, total),
        .envelope = NEW(scratch, Parabola, total + 1),
        .ends = NEW_RAW(scratch, int32_t, total),
    };
    int64_t pixels = 0;
    FOR_EACH (run, shape->runs) {
        pixels += run->x1 - run->x0;
    }
    int32_t height = shape->bottom - shape->top;
    int32_t step = (int32_t)MIN(floor_sqrt(pixels / MAX(count, 1)) / LOOKS_PER_CELL + 1, MOST_STEP);
    const uint32_t *first_rows = sweep_up(scratch, &sweep, total, shape, (uint32_t)step);
    Buckets by_row = sort_into_buckets(scratch, first_rows, total, (uint32_t)height + 1);
    uint32_t expected = shape->runs.count + (uint32_t)(floor_sqrt(pixels * count) * 5 / 4);
    RunMap cells = runmap_begin(arena, shape->canvas, shape->top, height, expected);
    for (int32_t y = shape->top; y < shape->bottom; y++) {
        admit(&sweep, by_row, (uint32_t)(y - shape->top));
        find_envelope(&sweep, y);
        find_ends(&sweep, shape->canvas.width);
        cut_row(arena, &sweep, shape, y, &cells);
        if ((y - shape->top) % step == 0) {
            drop_passed(&sweep, y);
        }
    }
    return cells;
}

RunMap voronoi_of_box(Arena *arena, Canvas canvas, Box box, const Site *sites, uint32_t count,
                      bool crosses_seam) {
    RunMap whole = runmap_of_box(arena, canvas, box, 0);
    Site *numbered = NEW_RAW(arena, Site, count);
    for (uint32_t i = 0; i < count; i++) {
        numbered[i] = (Site){sites[i].point, i};
    }
    return voronoi(arena, arena, &whole, numbered, count, crosses_seam);
}

RunMap stamp_sites(Arena *arena, const RunMap *cells, const Site *sites, uint32_t count) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = point_number(sites[i].point);
    }
    const Site *sorted = sort_items(arena, sites, sizeof *sites, keys, count);
    RunMap stamp = runmap_begin_like(arena, cells, count);
    for (const Site *site = sorted; site < sorted + count; site++) {
        while (stamp.bottom < site->point.y) {
            runmap_end_row(&stamp);
        }
        runmap_add(arena, &stamp, site->point.x, site->point.x + 1, site->cell);
    }
    runmap_end_row(&stamp);
    return runmap_stamp(arena, cells, &stamp);
}
