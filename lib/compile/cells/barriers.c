#include "compile/cells/barriers.h"

#include "base/hash.h"
#include "compile/cells/steps.h"

// The runs of `lines` that are not 0, with their values scaled and then raised by `base`.
static RunMap pick_lines(Arena *arena, const RunMap *lines, Canvas canvas, uint32_t scale,
                         uint32_t base) {
    RunMap picked = runmap_begin(arena, canvas, 0, canvas.height, lines->runs.count / 2);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&picked)) {
        for (uint32_t i = lines->runs.count ? runmap_row(lines, y) : 0;
             lines->runs.count && i < runmap_row(lines, y + 1); i++) {
            Run run = lines->runs.items[i];
            if (run.value) {
                runmap_add(arena, &picked, run.x0, run.x1, base + run.value * scale);
            }
        }
    }
    return picked;
}

RunMap barriers_drawn(Arena *arena, const Surface *surface, uint32_t value) {
    return pick_lines(arena, &surface->borders, surface->paint.canvas, 0, value);
}

RunMap barriers_find(Arena *arena, const Surface *surface, int threads) {
    Canvas canvas = surface->paint.canvas;
    Arena *scratch = arena_child(arena);
    RunMap strengths = runmap_of_box(scratch, canvas, canvas_box(canvas), 0);
    const RunMap layers[] = {
        ridges_find(scratch, &surface->elevation, canvas, threads),
        pick_lines(scratch, &surface->rivers, canvas, 1, 0),
        barriers_drawn(scratch, surface, WALL),
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        strengths = runmap_stamp(scratch, &strengths, &layers[i]);
    }
    RunMap barriers = pick_lines(arena, &strengths, canvas, 1, BARRIER(0));
    arena_destroy(scratch);
    return barriers;
}

uint32_t *barriers_hash(Arena *arena, const RunMap *barriers, const RunMap *map, uint32_t count) {
    uint32_t *hashes = NEW(arena, uint32_t, count);
    for (int32_t y = barriers->top; y < barriers->bottom; y++) {
        FOR_OVERLAPS(overlap, barriers, map, y) {
            // Differences add up to the same wherever a run is cut.
            bool is_wall = overlap.a->value == BARRIER(WALL);
            if (overlap.b->value != NONE) {
                hashes[overlap.b->value] += (uint32_t)(hash_pixel(overlap.x1, y, is_wall) -
                                                       hash_pixel(overlap.x0, y, is_wall));
            }
        }
    }
    return hashes;
}
