// Splits a piece of land along the lines that the designer drew.
#include "compile/pieces/steps.h"

#include "compile/cells/fragments.h"

uint32_t line_split(Arena *arena, Arena *scratch, const RunMap *shape, const RunMap *lines,
                    uint32_t min_pixels, RunMap *split) {
    RunMap map = runmap_stamp(scratch, shape, lines);
    Run *runs = map.runs.items;
    const uint32_t *parts = runmap_parts(scratch, &map);
    int64_t *pixels = NEW(scratch, int64_t, map.runs.count);
    bool crossed = false;
    for (uint32_t i = 0; i < map.runs.count; i++) {
        pixels[parts[i]] += runs[i].x1 - runs[i].x0;
        crossed |= runs[i].value == NONE;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < map.runs.count; i++) {
        bool is_kept = runs[i].value != NONE && pixels[parts[i]] >= min_pixels;
        runs[i].value = !is_kept ? NONE : parts[i] == i ? count++ : runs[parts[i]].value;
    }
    *split = count > 1 ? fragments_flood(arena, scratch, &map, NULL) : *shape;
    return crossed ? MAX(count, 1) : 0;
}
