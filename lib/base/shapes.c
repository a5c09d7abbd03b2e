#include "base/shapes.h"

RunMap shape_of_value(Arena *arena, const RunMap *map, uint32_t value) {
    int32_t top = map->bottom;
    int32_t bottom = map->bottom;
    FOR_ALL_RUNS (run, y, map) {
        top = run->value == value ? MIN(top, y) : top;
        bottom = run->value == value ? y + 1 : bottom;
    }
    RunMap shape = runmap_begin(arena, map->canvas, top, bottom - top, 0);
    for (int32_t y = top; y < bottom; y++, runmap_end_row(&shape)) {
        FOR_RUNS (run, map, y) {
            if (run->value == value) {
                runmap_add(arena, &shape, run->x0, run->x1, 0);
            }
        }
    }
    return shape;
}

RunMap shape_filled(Arena *arena, const RunMap *shape, uint32_t value) {
    RunMap filled = runmap_begin_like(arena, shape, shape->runs.count);
    for (int32_t y = shape->top; y < shape->bottom; y++, runmap_end_row(&filled)) {
        FOR_RUNS (run, shape, y) {
            runmap_add(arena, &filled, run->x0, run->x1, value);
        }
    }
    return filled;
}

int64_t shape_pixels(const RunMap *shape) {
    int64_t pixels = 0;
    FOR_EACH (run, shape->runs) {
        pixels += run->x1 - run->x0;
    }
    return pixels;
}

MapParts map_parts(Arena *arena, const RunMap *map) {
    MapParts parts = {.map = runmap_copy(arena, map)};
    const uint32_t *first_runs = runmap_parts(arena, map);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        Run *run = &parts.map.runs.items[i];
        uint32_t part =
            first_runs[i] == i ? parts.pixels.count : parts.map.runs.items[first_runs[i]].value;
        if (part >= parts.pixels.count) {
            PUSH(arena, parts.pixels, 0);
            PUSH(arena, parts.values, run->value);
        }
        run->value = part;
        parts.pixels.items[part] += run->x1 - run->x0;
    }
    for (uint32_t i = 0; i < parts.pixels.count; i++) {
        parts.largest =
            parts.pixels.items[i] > parts.pixels.items[parts.largest] ? i : parts.largest;
    }
    return parts;
}

bool *map_parts_cut_off(Arena *arena, const MapParts *before, const MapParts *now) {
    ValuePairs pairs = runmap_pairs(arena, &now->map, &before->map, NULL);
    uint32_t *largest = arena_nones(arena, before->pixels.count);
    bool *is_cut_off = NEW(arena, bool, now->pixels.count);
    FOR_EACH (pair, pairs) {
        uint32_t *best = &largest[pair->b];
        *best = *best == NONE || now->pixels.items[pair->a] > now->pixels.items[*best] ? pair->a
                                                                                       : *best;
        is_cut_off[pair->a] = true;
    }
    FOR_EACH (pair, pairs) {
        is_cut_off[largest[pair->b]] = false;
    }
    return is_cut_off;
}
