// Where a mask's edge runs close to a border, it cuts scraps off the areas on either side.
#include "source/pictures/mask.h"

// In a map of ground that a mask may cover, a value is twice the row, plus this where it does.
enum { MASKED = 1 };

typedef struct {
    const Run *runs;
    const uint32_t *parts;
    int64_t *pixels;
    bool *has_larger; // it touches a larger part of its own row
    bool *is_cut;     // it touches another row, or water
} MaskParts;

static RunMap divide_ground(Arena *arena, const RunMap *paint, const RunMap *mask,
                            const SourceRow *rows) {
    RunMap ground = runmap_begin_like(arena, paint, paint->runs.count + mask->runs.count);
    for (int32_t y = paint->top; y < paint->bottom; y++, runmap_end_row(&ground)) {
        FOR_OVERLAPS(overlap, paint, mask, y) {
            uint32_t below = overlap.a->value;
            bool is_land = below != NONE && paint_kind(below) == KIND_LAND &&
                           !rows[paint_row(below)].is_location;
            runmap_add(arena, &ground, overlap.x0, overlap.x1,
                       is_land ? 2 * paint_row(below) + overlap.b->value : NONE);
        }
    }
    return ground;
}

static void note_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    MaskParts *found = context;
    uint32_t one = found->parts[a];
    uint32_t other = found->parts[b];
    if (found->runs[a].value / 2 != found->runs[b].value / 2) {
        found->is_cut[one] = found->is_cut[other] = true;
    } else if (one != other) {
        found->has_larger[one] |= found->pixels[other] >= found->pixels[one];
        found->has_larger[other] |= found->pixels[one] >= found->pixels[other];
    }
}

// Gives the scraps on one side of the mask's edge to the other.
static void flip_scraps(Arena *arena, RunMap *ground, uint32_t side, int64_t least_pixels) {
    uint32_t count = ground->runs.count;
    MaskParts found = {ground->runs.items, runmap_parts(arena, ground), NEW(arena, int64_t, count),
                       NEW(arena, bool, count), NEW(arena, bool, count)};
    for (uint32_t i = 0; i < count; i++) {
        found.pixels[found.parts[i]] += found.runs[i].x1 - found.runs[i].x0;
    }
    runmap_touches(ground, note_touch, &found);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = found.parts[i];
        if (found.runs[i].value % 2 == side && found.pixels[part] < least_pixels &&
            found.has_larger[part] && found.is_cut[part]) {
            ground->runs.items[i].value ^= MASKED;
        }
    }
}

RunMap mask_trim(Arena *arena, const RunMap *paint, const LayerPaint *mask, const SourceRow *rows) {
    if (mask->least_part == 0) {
        return mask->paint;
    }
    Arena *scratch = arena_child(arena);
    RunMap ground = divide_ground(scratch, paint, &mask->paint, rows);
    flip_scraps(scratch, &ground, 0, mask->least_part);
    flip_scraps(scratch, &ground, MASKED, mask->least_part);
    RunMap trimmed = runmap_begin_like(arena, paint, mask->paint.runs.count);
    for (int32_t y = ground.top; y < ground.bottom; y++, runmap_end_row(&trimmed)) {
        FOR_RUNS (run, &ground, y) {
            runmap_add(arena, &trimmed, run->x0, run->x1, run->value != NONE && run->value % 2);
        }
    }
    arena_destroy(scratch);
    return trimmed;
}
