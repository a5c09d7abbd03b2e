#include "compile/pieces/weights.h"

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
