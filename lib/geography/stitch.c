#include "geography/stitch.h"

#include "base/table.h"

// The corner that lies so many in from a tip.
static Point corner_from(const Stitches *stitches, uint32_t tip, uint32_t steps) {
    const Trace *trace = &stitches->pieces.items[tip / 2].trace;
    return trace->corners[tip & 1 ? trace->count - 1 - steps : steps];
}

static void match_tips(Arena *arena, Stitches *stitches) {
    Table sides = {.arena = arena};
    for (uint32_t tip = 0; tip < 2 * stitches->pieces.count; tip++) {
        if (stitches->pieces.items[tip / 2].is_cut[tip & 1]) {
            Point side = corner_from(stitches, tip, 0);
            side.y -= corner_from(stitches, tip, 1).y < side.y;
            uint32_t other = table_add_number(&sides, point_number(side), tip);
            stitches->meets[tip] = other;
            stitches->meets[other] = tip;
        }
    }
}

// Once every border that has an end is found, rings are left.
Stitches stitches_find(Arena *arena, BorderPieces pieces) {
    Stitches stitches = {pieces, .meets = arena_nones(arena, 2 * (size_t)pieces.count)};
    match_tips(arena, &stitches);
    bool *is_used = NEW(arena, bool, pieces.count);
    for (int rings = 0; rings < 2; rings++) {
        for (uint32_t start = 0; start < 2 * pieces.count; start++) {
            if (is_used[start / 2] || (!rings && stitches.meets[start] != NONE)) {
                continue;
            }
            PUSH(arena, stitches.starts, start);
            for (uint32_t tip = start; tip != NONE && !is_used[tip / 2];
                 tip = stitches.meets[tip ^ 1]) {
                is_used[tip / 2] = true;
            }
        }
    }
    return stitches;
}

void stitches_follow(Arena *arena, const Stitches *stitches, uint32_t first, uint32_t end,
                     TraceVisitor *visit, void *context) {
    VEC(Point) corners = {0};
    for (uint32_t border = first; border < end; border++) {
        uint32_t start = stitches->starts.items[border];
        uint32_t tip = start;
        corners.count = 0;
        do {
            const BorderPiece *piece = &stitches->pieces.items[tip / 2];
            uint32_t stop = piece->trace.count - piece->is_cut[~tip & 1];
            for (uint32_t i = piece->is_cut[tip & 1]; i < stop; i++) {
                PUSH(arena, corners, corner_from(stitches, tip, i));
            }
            tip = stitches->meets[tip ^ 1];
        } while (tip != NONE && tip != start);
        if (tip == start) {
            PUSH(arena, corners, (Point){0}); // trace_orient() closes the ring
        }
        const Trace *own = &stitches->pieces.items[start / 2].trace;
        Trace trace = {start & 1 ? own->right : own->left, start & 1 ? own->left : own->right,
                       corners.items, corners.count, tip == start};
        trace_orient(&trace, corners.items);
        visit(context, &trace);
    }
}
