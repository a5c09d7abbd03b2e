#include "compile/cells/cells.h"

#include "base/hash.h"
#include "compile/cells/barriers.h"
#include "compile/cells/fragments.h"
#include "compile/cells/round_off.h"
#include "compile/cells/steps.h"

// An outline that was converted to another canvas cannot tell whether its barriers are the same.
static bool *find_restyled(Arena *arena, const CompileInput *input, const BorderStyle *style) {
    uint32_t count = ledger_record_count(input->ledger);
    const uint32_t *hashes = barriers_hash(arena, &style->barriers, &input->former->owners, count);
    bool same_wander = input_setting_holds(input, WANDER_QUOTA, input->map->wander);
    bool *restyled = NEW(arena, bool, count);
    FOR_RECORDS (record, input->ledger) {
        restyled[record->index] =
            record_is_live_location(record) && kind_is_ground(record->facts.kind) &&
            (!same_wander || (hashes[record->index] != record->facts.barriers &&
                              input_knows_outline(input, record)));
    }
    return restyled;
}

const BorderStyle *border_style(Arena *arena, const CompileInput *input) {
    const Fixed *corner = ledger_frame(input->ledger)->origin;
    Point origin = {(int32_t)round_div(corner[0], FIXED_ONE),
                    (int32_t)round_div(corner[1], FIXED_ONE)};
    uint32_t wander = input->map->wander;
    BorderStyle *style = NEW(arena, BorderStyle, 1);
    *style = (BorderStyle){input_draws_as_released(input), wander, .origin = origin};
    style->noise = wander && style->as_released ? noise_create(arena, wander, origin) : NULL;
    style->barriers = barriers_find(arena, input->surface, input->threads);
    style->restyled = input->former ? find_restyled(arena, input, style) : NULL;
    style->has_restyled =
        style->restyled && memchr(style->restyled, true, ledger_record_count(input->ledger));
    style->memo = input->memo;
    style->hash = runmap_hash(&style->barriers,
                              hash_pixel(origin.x, origin.y, 2 * wander + style->as_released));
    return style;
}

static bool crosses_seam(const CellLayout *layout) {
    Canvas canvas = layout->shape->canvas;
    return canvas.wrap && layout->box.x1 - layout->box.x0 == canvas.width;
}

static RunMap straight_cells(Arena *arena, const CellLayout *layout) {
    return voronoi(arena, arena, layout->shape, layout->sites.items, layout->sites.count,
                   crosses_seam(layout));
}

static bool meets_barriers(const CellLayout *layout) {
    return layout->is_ground && layout->style->barriers.runs.count;
}

static RunMap with_kept_ground(Arena *arena, RunMap cells, const CellLayout *layout) {
    return layout->kept.runs.count ? runmap_stamp(arena, &cells, &layout->kept) : cells;
}

RunMap cells_sketch(Arena *arena, const CellLayout *layout) {
    if (layout->count == 1) {
        return *layout->shape;
    }
    RunMap cells = with_kept_ground(arena, straight_cells(arena, layout), layout);
    fragments_clear(arena, &cells, layout->centers, layout->count);
    return meets_barriers(layout) ? barrier_clear(arena, &cells, &layout->style->barriers,
                                                  layout->centers, layout->count)
                                  : cells;
}

static void rejoin(Arena *arena, RunMap *cells, const CellLayout *layout) {
    *cells = with_kept_ground(arena, *cells, layout);
    if (fragments_clear(arena, cells, layout->centers, layout->count)) {
        *cells = fragments_flood(arena, arena, cells, layout->centers);
    }
}

static void snap_and_rejoin(Arena *arena, RunMap *cells, const CellLayout *layout) {
    if (meets_barriers(layout)) {
        *cells =
            barrier_snap(arena, cells, &layout->style->barriers, layout->centers, layout->count);
    }
    rejoin(arena, cells, layout);
}

static void smooth(Arena *arena, RunMap *cells, const CellLayout *layout) {
    if (smooth_cells(arena, cells, layout->sites.items, layout->sites.count)) {
        rejoin(arena, cells, layout);
    }
}

static RunMap cells_as_released(Arena *arena, const CellLayout *layout) {
    const Noise *noise = layout->is_ground ? layout->style->noise : NULL;
    RunMap cells = noise
                       ? wander_cells(arena, noise, layout->shape, layout->box, layout->sites.items,
                                      layout->sites.count, crosses_seam(layout))
                       : straight_cells(arena, layout);
    snap_and_rejoin(arena, &cells, layout);
    if (layout->is_ground) {
        smooth(arena, &cells, layout);
    }
    return cells;
}

// What the kept ground leaves of the shape.
static RunMap open_ground(Arena *arena, const CellLayout *layout) {
    if (!layout->kept.runs.count) {
        return *layout->shape;
    }
    RunMap kept = runmap_copy(arena, &layout->kept);
    FOR_EACH (run, kept.runs) {
        run->value = NONE;
    }
    RunMap both = runmap_stamp(arena, layout->shape, &kept);
    return runmap_pick(arena, &both, &(bool){true}, 1);
}

// A share of the cells' mean width, which is larger where high waves may leave horns.
static int32_t rounding_radius(const CellLayout *layout) {
    enum { LEAST_PERCENT = 12, MOST_RADIUS = 12 };
    int64_t pixels = 0;
    FOR_EACH (run, layout->shape->runs) {
        pixels += run->x1 - run->x0;
    }
    int64_t percent = MAX(LEAST_PERCENT, 9 + layout->style->wander / 15);
    return (int32_t)MIN(floor_sqrt(pixels / layout->count) * percent / 100, MOST_RADIUS);
}

static RunMap calm_cells(Arena *arena, const CellLayout *layout) {
    const BorderStyle *style = layout->style;
    const Site *sites = layout->sites.items;
    uint32_t count = layout->sites.count;
    RunMap open = open_ground(arena, layout);
    WaveStyle waves = {style->wander, style->origin, !layout->is_ground};
    RunMap cells = style->wander ? curved_cells(arena, waves, &open, layout->box, sites, count,
                                                crosses_seam(layout))
                                 : straight_cells(arena, layout);
    if (layout->kept.runs.count) {
        cells = with_kept_ground(arena, runmap_stamp(arena, layout->shape, &cells), layout);
    }
    snap_and_rejoin(arena, &cells, layout);
    Rounding rounding = {rounding_radius(layout), layout->kept.runs.count ? &open : NULL,
                         meets_barriers(layout) ? &style->barriers : NULL, sites, count};
    if (rounding.radius && round_off(arena, &cells, rounding)) {
        rejoin(arena, &cells, layout);
    }
    smooth(arena, &cells, layout);
    return cells;
}

typedef struct {
    Arena *scratch;
    const CellLayout *layout;
} CellJob;

static const void *make_cells(Arena *arena, void *context) {
    const CellJob *job = context;
    RunMap cells = (job->layout->style->as_released ? cells_as_released : calm_cells)(job->scratch,
                                                                                      job->layout);
    cells = runmap_copy(arena, &cells);
    return arena_copy(arena, &cells, 1, sizeof cells);
}

RunMap cells_grow(Arena *arena, Arena *scratch, const CellLayout *layout) {
    Memo *memo = layout->style->memo;
    uint64_t key =
        memo ? hash_bytes(layout->sites.items, layout->sites.count * sizeof(Site),
                          runmap_hash(layout->shape, layout->style->hash + layout->is_ground))
             : 0;
    key = memo && layout->kept.runs.count ? runmap_hash(&layout->kept, key) : key;
    return *(const RunMap *)memo_get(memo, key, arena, make_cells, &(CellJob){scratch, layout});
}
