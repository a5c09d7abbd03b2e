#include "compile/cells/cells.h"

#include "base/hash.h"
#include "compile/cells/barriers.h"
#include "compile/cells/fragments.h"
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
    style->noise = wander ? noise_create(arena, wander, origin) : NULL;
    style->barriers = barriers_find(arena, input->surface, input->threads);
    style->restyled = input->former ? find_restyled(arena, input, style) : NULL;
    style->memo = input->memo;
    style->hash = runmap_hash(&style->barriers, hash_pixel(origin.x, origin.y, wander));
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

typedef struct {
    Arena *scratch;
    const CellLayout *layout;
} CellJob;

static const void *make_cells(Arena *arena, void *context) {
    Arena *scratch = ((const CellJob *)context)->scratch;
    const CellLayout *layout = ((const CellJob *)context)->layout;
    const BorderStyle *style = layout->style;
    RunMap cells =
        layout->is_ground && style->noise
            ? wander_cells(scratch, style->noise, layout->shape, layout->box, layout->sites.items,
                           layout->sites.count, crosses_seam(layout))
            : straight_cells(scratch, layout);
    if (meets_barriers(layout)) {
        cells = barrier_snap(scratch, &cells, &style->barriers, layout->centers, layout->count);
    }
    rejoin(scratch, &cells, layout);
    if (layout->is_ground &&
        smooth_cells(scratch, &cells, layout->sites.items, layout->sites.count)) {
        rejoin(scratch, &cells, layout);
    }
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
