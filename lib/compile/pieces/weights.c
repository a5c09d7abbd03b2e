#include "compile/pieces/weights.h"

#include "base/hash.h"

// A land location is at least 20 pixels wide, to be seen and clicked, and there are no more than a
// game of the whole world has. Impassable ground and seas hold less to play with, so theirs are
// multiples of that size.
enum { LEAST_LAND_SIZE = 400, MOST_LAND_LOCATIONS = 25000, IMPASSABLE_SIZES = 4, SEA_SIZES = 12 };

int64_t usual_size(const MapFile *map, int64_t land_pixels, Kind kind) {
    uint32_t count = map->counts[KIND_LAND];
    int64_t size = count && land_pixels ? MAX(land_pixels / count, 1)
                                        : MAX(land_pixels / MOST_LAND_LOCATIONS, LEAST_LAND_SIZE);
    if (kind_is_ground(kind)) {
        return kind == KIND_LAND ? size : size * IMPASSABLE_SIZES;
    }
    // Coastal water has the plain weight. It is as much under the even size as open water is over.
    int64_t ratio = coast_ratio(map->sea_coast, map_has_rules_2(map));
    return ratio ? size * SEA_SIZES * 100 / floor_sqrt(100 * ratio) : size * SEA_SIZES;
}

Weights weights_of_density(Arena *arena, Density density, Canvas canvas) {
    if (!density.rows) {
        return (Weights){0};
    }
    WeightStep *steps = NEW_RAW(arena, WeightStep, (size_t)canvas.width);
    uint16_t *step_at = NEW_RAW(arena, uint16_t, (size_t)canvas.width);
    for (int32_t x = 0, count = 0; x < canvas.width; x++) {
        if (!x || density.columns[x] != density.columns[x - 1]) {
            steps[count++] = (WeightStep){(uint16_t)x, 0, density.columns[x]};
        }
        steps[count - 1].width++;
        step_at[x] = (uint16_t)(count - 1);
    }
    return (Weights){density, .steps = steps, .step_at = step_at};
}

uint64_t weights_hash(const Weights *weights, Box box) {
    const Density *density = &weights->density;
    if (!density->rows) {
        return 0;
    }
    uint16_t west = UINT16_MAX;
    uint16_t east = 0;
    for (int32_t x = box.x0; x < box.x1; x++) {
        west = MIN(west, density->columns[x]);
        east = MAX(east, density->columns[x]);
    }
    uint64_t hash =
        hash_bytes(density->columns + box.x0, (size_t)(box.x1 - box.x0) * sizeof(uint16_t), 0);
    for (int32_t y = box.y0; y < box.y1; y++) {
        if (y == box.y0 || density->rows[y] != density->rows[y - 1]) {
            hash =
                hash_bytes(density->rows[y] + west, (size_t)(east - west) + 1, hash + (uint64_t)y);
        }
    }
    return hash;
}
