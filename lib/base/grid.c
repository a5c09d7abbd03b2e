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

Grid grid_copy(Arena *arena, const Grid *grid) {
    Grid copy = *grid;
    copy.arena = arena;
    copy.first = arena_copy(arena, grid->first, (size_t)grid->columns * (size_t)grid->rows,
                            sizeof *grid->first);
    copy.entries.items =
        arena_copy(arena, grid->entries.items, grid->entries.count, sizeof(GridEntry));
    copy.entries.capacity = copy.entries.count;
    return copy;
}

static uint32_t *first_in_square(const Grid *grid, Point point) {
    int32_t column = square_of(point.x - grid->box.x0, grid->side, grid->columns);
    int32_t row = square_of(point.y - grid->box.y0, grid->side, grid->rows);
    return &grid->first[(size_t)row * (size_t)grid->columns + (size_t)column];
}

void grid_add(Grid *grid, Point point, uint32_t value) {
    uint32_t *first = first_in_square(grid, point);
    PUSH(grid->arena, grid->entries, (GridEntry){point, value, *first});
    *first = grid->entries.count - 1;
    grid->count++;
}

bool grid_remove(Grid *grid, Point point, uint32_t value) {
    for (uint32_t *slot = first_in_square(grid, point); *slot != NONE;) {
        GridEntry *entry = &grid->entries.items[*slot];
        if (entry->value == value && point_equal(entry->point, point)) {
            *slot = entry->next;
            grid->count--;
            return true;
        }
        slot = &entry->next;
    }
    return false;
}

// Calls `visit` for each entry within `radius` columns and rows, and for some others. Near the seam
// it may do so twice.
static inline void visit_near(const Grid *grid, Point from, int32_t radius,
                              void (*visit)(void *search, const GridEntry *entry), void *search) {
    int32_t width = grid->canvas.width;
    int32_t north = square_of(from.y - radius - grid->box.y0, grid->side, grid->rows);
    int32_t south = square_of(from.y + radius - grid->box.y0, grid->side, grid->rows);
    int32_t first_x = from.x - (grid->canvas.wrap && from.x + radius >= width ? width : 0);
    int32_t last_x = from.x + (grid->canvas.wrap && from.x - radius < 0 ? width : 0);
    for (int32_t x = first_x; x <= last_x; x += MAX(width, 1)) {
        int32_t west = square_of(x - radius - grid->box.x0, grid->side, grid->columns);
        int32_t east = square_of(x + radius - grid->box.x0, grid->side, grid->columns);
        for (int32_t row = north; row <= south; row++) {
            const uint32_t *first = &grid->first[(size_t)row * (size_t)grid->columns];
            for (int32_t column = west; column <= east; column++) {
                for (uint32_t i = first[column]; i != NONE; i = grid->entries.items[i].next) {
                    visit(search, &grid->entries.items[i]);
                }
            }
        }
    }
}

typedef struct {
    const Grid *grid;
    Point from;
    bool (*accept)(const void *context, uint32_t value);
    const void *context;
    const GridEntry *best;
    int64_t distance2;
} GridSearch;

static void consider(void *context, const GridEntry *entry) {
    GridSearch *search = context;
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

uint32_t grid_nearest(const Grid *grid, Point from, int64_t reach2,
                      bool (*accept)(const void *context, uint32_t value), const void *context) {
    GridSearch search = {grid, from, accept, context, NULL, 0};
    reach2 = MIN(reach2, (int64_t)4 * MAX_CANVAS_SIDE * MAX_CANVAS_SIDE);
    for (int32_t radius = grid->side;; radius *= 2) {
        search.distance2 = MIN(reach2, (int64_t)radius * radius);
        visit_near(grid, from, radius, consider, &search);
        if (search.best || (int64_t)radius * radius >= reach2) {
            return search.best ? search.best->value : NONE;
        }
    }
}

typedef struct {
    int64_t distance2;
    const GridEntry *entry;
} NearEntry;

typedef struct {
    const Grid *grid;
    Point from;
    int64_t reach2;
    uint32_t wanted, count;
    NearEntry best[MAX_NEAREST_FEW];
} FewSearch;

static int compare_near(NearEntry a, NearEntry b) {
    int order = COMPARE(a.distance2, b.distance2);
    order = order ? order : point_compare(a.entry->point, b.entry->point);
    return order ? order : COMPARE(a.entry->value, b.entry->value);
}

static void consider_for_few(void *context, const GridEntry *entry) {
    FewSearch *search = context;
    NearEntry near = {canvas_distance2(search->grid->canvas, search->from, entry->point), entry};
    if (near.distance2 > search->reach2) {
        return;
    }
    uint32_t at = search->count;
    while (at && compare_near(near, search->best[at - 1]) < 0) {
        at--;
    }
    if (at == search->wanted || (at && search->best[at - 1].entry == entry)) {
        return;
    }
    search->count = MIN(search->count + 1, search->wanted);
    for (uint32_t i = search->count - 1; i > at; i--) {
        search->best[i] = search->best[i - 1];
    }
    search->best[at] = near;
}

uint32_t grid_nearest_few(const Grid *grid, Point from, uint32_t count, uint32_t *values) {
    FewSearch search = {grid, from, .wanted = MIN(MIN(count, MAX_NEAREST_FEW), grid->count)};
    for (int32_t radius = grid->side; search.count < search.wanted; radius *= 2) {
        search.count = 0;
        search.reach2 = (int64_t)radius * radius;
        visit_near(grid, from, radius, consider_for_few, &search);
    }
    for (uint32_t i = 0; i < search.count; i++) {
        values[i] = search.best[i].entry->value;
    }
    return search.count;
}
