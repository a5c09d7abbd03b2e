#include "geography/shore_squares.h"

enum { CROWD = 64 }; // shores to a row of squares

ShoreSquares shore_squares_create(Arena *arena, const Shores *shores, int32_t side,
                                  bool only_land) {
    Canvas canvas = shores->atlas->owners.canvas;
    ShoreSquares squares = {shores, canvas, MAX(canvas.width / side, 1),
                            .rows = MAX(canvas.height / side, 1)};
    uint32_t *square_of = NEW_RAW(arena, uint32_t, shores->list.count);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        const Shore *shore = &shores->list.items[i];
        Point square = shore_square_at(&squares, shore->box.x0, shore->box.y0);
        bool is_filed = !only_land || shores->kinds[shore->ground] == KIND_LAND;
        square_of[i] = is_filed ? (uint32_t)(square.y * squares.columns + square.x) : NONE;
    }
    squares.filed = sort_into_buckets(arena, square_of, shores->list.count,
                                      (uint32_t)(squares.columns * squares.rows));
    uint32_t count = shore_square_first(&squares, 0, squares.rows);
    squares.extents = NEW_RAW(arena, ShoreExtent, count);
    for (uint32_t i = 0; i < count; i++) {
        const Shore *shore = &shores->list.items[squares.filed.items[i]];
        squares.extents[i] = (ShoreExtent){shore->box, shore->ground, shore->water};
    }
    return squares;
}

int64_t shore_squares_bound(const ShoreSquares *squares, const Shore *shore, int32_t radius,
                            bool (*accept)(const void *context, uint32_t water),
                            const void *context) {
    Canvas canvas = squares->canvas;
    Box box = shore->box;
    int32_t before = radius + (int32_t)squares->shores->longest;
    int32_t top = MAX(box.y0 - before, 0);
    int32_t bottom = MIN(box.y1 + radius, canvas.height - 1);
    int64_t least = (int64_t)radius * radius + 1;
    for (int32_t turn = -canvas.wrap; turn <= canvas.wrap; turn++) {
        int32_t west = MAX(box.x0 - before + turn * canvas.width, 0);
        int32_t east = MIN(box.x1 + radius + turn * canvas.width, canvas.width - 1);
        if (west > east) {
            continue;
        }
        Point last = shore_square_at(squares, east, bottom);
        for (Point at = shore_square_at(squares, west, top); at.y <= last.y; at.y++) {
            uint32_t first = shore_square_first(squares, at.x, at.y);
            uint32_t end = shore_square_first(squares, last.x + 1, at.y);
            if (end - first > CROWD + 4 * (uint32_t)radius) {
                return 0;
            }
            for (const ShoreExtent *other = squares->extents + first;
                 other < squares->extents + end; other++) {
                int64_t distance2 = boxes_distance2(canvas, box, other->box);
                least = distance2 < least && accept(context, other->water) ? distance2 : least;
            }
        }
    }
    return least;
}
