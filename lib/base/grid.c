#include "base/grid.h"

Grid grid_create(Arena *arena, Canvas canvas, Box box, uint32_t expected) {
    int64_t width = MAX(box.x1 - box.x0, 1);
    int64_t height = MAX(box.y1 - box.y0, 1);
    int64_t side = floor_sqrt(width * height / MAX(expected, 1)) + 1;
    Grid grid = {.arena = arena, .canvas = canvas, .box = box, .side = (int32_t)side};
    grid.columns = (int32_t)((width + side - 1) / side);
    grid.rows = (int32_t)((height + side - 1) / side);
    grid.first = arena_nones(arena, (size_t)grid.columns * (size_t)grid.rows);
    return grid;
}

// Points outside the box are filed in the squares along its edge.
static int32_t square_of(int32_t offset, int32_t side, int32_t squares) {
    return MIN(MAX(offset, 0) / side, squares - 1);
}

void grid_add(Grid *grid, Point point, uint32_t value) {
    int32_t column = square_of(point.x - grid->box.x0, grid->side, grid->columns);
    int32_t row = square_of(point.y - grid->box.y0, grid->side, grid->rows);
    uint32_t *first = &grid->first[(size_t)row * (size_t)grid->columns + (size_t)column];
    PUSH(grid->arena, grid->entries, (GridEntry){point, value, *first});
    *first = grid->entries.count - 1;
}

typedef struct {
    const Grid *grid;
    Point from;
    bool (*accept)(const void *context, uint32_t value);
    const void *context;
    const GridEntry *best;
    int64_t distance2;
} GridSearch;

static void consider(GridSearch *search, const GridEntry *entry) {
    int64_t distance2 = canvas_distance2(search->grid->canvas, search->from, entry->point);
    if (distance2 > search->distance2 || (distance2 == search->distance2 && search->best &&
                                          point_compare(entry->point, search->best->point) >= 0)) {
        return;
    }
    if (!search->accept || search->accept(search->context, entry->value)) {
        search->best = entry;
        search->distance2 = distance2;
    }
}

static void search_around(GridSearch *search, int32_t x, int32_t radius) {
    const Grid *grid = search->grid;
    int32_t west = square_of(x - radius - grid->box.x0, grid->side, grid->columns);
    int32_t east = square_of(x + radius - grid->box.x0, grid->side, grid->columns);
    int32_t north = square_of(search->from.y - radius - grid->box.y0, grid->side, grid->rows);
    int32_t south = square_of(search->from.y + radius - grid->box.y0, grid->side, grid->rows);
    for (int32_t row = north; row <= south; row++) {
        const uint32_t *first = &grid->first[(size_t)row * (size_t)grid->columns];
        for (int32_t column = west; column <= east; column++) {
            for (uint32_t i = first[column]; i != NONE; i = grid->entries.items[i].next) {
                consider(search, &grid->entries.items[i]);
            }
        }
    }
}

uint32_t grid_nearest(const Grid *grid, Point from, int64_t reach2,
                      bool (*accept)(const void *context, uint32_t value), const void *context) {
    GridSearch search = {grid, from, accept, context, NULL, 0};
    int32_t width = grid->canvas.width;
    reach2 = MIN(reach2, (int64_t)4 * MAX_CANVAS_SIDE * MAX_CANVAS_SIDE);
    for (int32_t radius = grid->side;; radius *= 2) {
        search.distance2 = MIN(reach2, (int64_t)radius * radius);
        search_around(&search, from.x, radius);
        if (grid->canvas.wrap && from.x - radius < 0) {
            search_around(&search, from.x + width, radius);
        }
        if (grid->canvas.wrap && from.x + radius >= width) {
            search_around(&search, from.x - width, radius);
        }
        if (search.best || (int64_t)radius * radius >= reach2) {
            return search.best ? search.best->value : NONE;
        }
    }
}
