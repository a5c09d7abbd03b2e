#include "tile_plan.h"

enum {
    LEAD = 8,            // updates for which a view is taken to keep its course
    STAND_IN_LEVELS = 2, // above the view's: a 16th as many tiles, so they are soon there
    OVERVIEW_SHARE = 8,  // the whole map may take one slot in so many
};

// A stretch of one axis, in map pixels. A box's own numbers would overflow as it is widened.
typedef struct {
    int64_t start, size;
} ViewSpan;

typedef struct {
    ViewSpan x, y;
} ViewArea;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t modulo(int64_t number, int64_t size) {
    return (number % size + size) % size;
}

static int64_t tile_pixels(const TileGrid *grid, int32_t level) {
    return (int64_t)grid->side << level;
}

static int32_t tiles_along(int64_t size, int64_t tile) {
    return (int32_t)((size + tile - 1) / tile);
}

static TileRange whole_level(const TileGrid *grid, int32_t level) {
    int64_t tile = tile_pixels(grid, level);
    return (TileRange){
        {level, 0, 0}, tiles_along(grid->map.width, tile), tiles_along(grid->map.height, tile)};
}

TileGrid mapc__tile_grid(MapcInfo map, int32_t side) {
    TileGrid grid = {map, side, 0};
    while (tile_range_size(whole_level(&grid, grid.top)) > 1) {
        grid.top++;
    }
    return grid;
}

uint64_t mapc__tile_total(const TileGrid *grid) {
    uint64_t total = 0;
    for (int32_t level = 0; level <= grid->top; level++) {
        total += tile_range_size(whole_level(grid, level));
    }
    return total;
}

TileKey mapc__tile_key_at(const TileGrid *grid, int32_t level, int64_t x, int64_t y) {
    int64_t tile = tile_pixels(grid, level);
    return (TileKey){level, (int32_t)(modulo(x, grid->map.width) / tile), (int32_t)(y / tile)};
}

MapcBox mapc__tile_box(const TileGrid *grid, TileKey key) {
    int64_t tile = tile_pixels(grid, key.level);
    int64_t x = key.column * tile;
    int64_t y = key.row * tile;
    return (MapcBox){(int32_t)x, (int32_t)y, (int32_t)smaller(tile, grid->map.width - x),
                     (int32_t)smaller(tile, grid->map.height - y)};
}

TileKey mapc__tile_range_key(const TileGrid *grid, TileRange range, uint64_t nth) {
    int32_t column = range.first.column + (int32_t)(nth % (uint64_t)range.columns);
    return (TileKey){range.first.level, column % whole_level(grid, range.first.level).columns,
                     range.first.row + (int32_t)(nth / (uint64_t)range.columns)};
}

// How many tiles a span touches along an axis of `size` pixels.
static int32_t touched(ViewSpan span, int64_t size, bool wrap, int64_t tile, int32_t *first) {
    int64_t start = wrap ? modulo(span.start, size) : span.start < 0 ? 0 : span.start;
    int64_t end = wrap ? start + smaller(span.size, size) : smaller(span.start + span.size, size);
    if (end <= start) {
        return 0;
    }
    *first = (int32_t)(start / tile);
    int32_t all = tiles_along(size, tile);
    int32_t past = end <= size ? tiles_along(end, tile) : all + tiles_along(end - size, tile);
    return (int32_t)smaller(past - *first, all);
}

static TileRange range_of(const TileGrid *grid, int32_t level, ViewArea area) {
    TileRange range = {.first.level = (int32_t)smaller(level, grid->top)};
    int64_t tile = tile_pixels(grid, range.first.level);
    range.columns = touched(area.x, grid->map.width, grid->map.wrap, tile, &range.first.column);
    range.rows = touched(area.y, grid->map.height, false, tile, &range.first.row);
    return range;
}

// The most that a span can touch, wherever it lies. At the seam it passes a narrow tile.
static int64_t most_touched(int64_t span, int64_t size, bool wrap, int64_t tile) {
    int64_t all = tiles_along(size, tile);
    return smaller(tiles_along(span - 1 + (wrap ? all * tile - size : 0), tile) + 1, all);
}

// It goes by the view's size and not by its place, so that panning never changes the level. To
// get back to a finer one takes room to spare, or a size that wavers would switch to and fro.
static bool level_fits(const TileGrid *grid, uint32_t slots, int32_t level, MapcBox box,
                       const TilePlan *last) {
    int64_t tile = tile_pixels(grid, level);
    int64_t spare = last->coarsened && level < last->shown.first.level ? tile / 4 + 1 : 0;
    return most_touched(box.width + spare, grid->map.width, grid->map.wrap, tile) *
               most_touched(box.height + spare, grid->map.height, false, tile) <
           slots; // the top tile has one
}

static ViewArea area_of(MapcBox box) {
    return (ViewArea){{box.x, box.width}, {box.y, box.height}};
}

static ViewArea widened(ViewArea area, int64_t across, int64_t down) {
    return (ViewArea){{area.x.start - across, area.x.size + 2 * across},
                      {area.y.start - down, area.y.size + 2 * down}};
}

// Stretches a span the way that it is going. `round` is the size of an axis that wraps, or 0.
static ViewSpan swept(ViewSpan now, ViewSpan before, int64_t round) {
    int64_t moved = now.start + now.size / 2 - before.start - before.size / 2;
    moved = round ? modulo(moved + round / 2, round) - round / 2 : moved;
    int64_t distance = moved < 0 ? -moved : moved;
    if (before.size <= 0 || distance >= now.size) {
        return now; // a jump has no course
    }
    int64_t lead = smaller(LEAD * distance, now.size);
    return (ViewSpan){moved < 0 ? now.start - lead : now.start, now.size + lead};
}

// Adds a range if there is room for all of it. `counted` of its tiles are wanted already.
static bool want(TilePlan *plan, uint64_t *room, TileRange range, uint64_t counted) {
    uint64_t cost = tile_range_size(range) - counted;
    if (cost > *room) {
        return false;
    }
    *room -= cost;
    plan->wanted[plan->wanted_count++] = range;
    return true;
}

static void want_ahead(TilePlan *plan, uint64_t *room, const TileGrid *grid, const TilePlan *last) {
    int32_t level = plan->shown.first.level;
    ViewArea now = area_of(plan->view.box);
    ViewArea before = area_of(last->view.box);
    ViewArea course = {swept(now.x, before.x, grid->map.wrap ? grid->map.width : 0),
                       swept(now.y, before.y, 0)};
    int64_t margin = tile_pixels(grid, level) / 2;
    ViewArea tries[] = {widened(course, margin, margin), course, widened(now, margin, margin)};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        if (want(plan, room, range_of(grid, level, tries[i]), tile_range_size(plan->shown))) {
            break;
        }
    }
    if (level > 0 && !plan->coarsened && plan->view.scale < last->view.scale) {
        // What will be left of the view when the zoom reaches the finer level.
        double cut = (1 - (double)(1 << level) / plan->view.scale) / 2;
        ViewArea inner = widened(now, margin - (int64_t)(cut * (double)now.x.size),
                                 margin - (int64_t)(cut * (double)now.y.size));
        want(plan, room, range_of(grid, level - 1, inner), 0);
    }
    want(plan, room, range_of(grid, level + 1, widened(now, 2 * margin, 2 * margin)), 0);
}

// What stands in after a jump to anywhere.
static TileRange overview(const TileGrid *grid, uint32_t slots) {
    int32_t level = grid->top;
    while (level > 0 && tile_range_size(whole_level(grid, level - 1)) <= slots / OVERVIEW_SHARE) {
        level--;
    }
    return whole_level(grid, level);
}

TilePlan mapc__tile_plan(const TileGrid *grid, uint32_t slots, MapcTileView view,
                         const TilePlan *last) {
    if (view.box.width <= 0 || view.box.height <= 0) {
        view.box = (MapcBox){0};
    }
    TilePlan plan = {.view = view, .wanted = {whole_level(grid, grid->top)}, .wanted_count = 1};
    int32_t level = 0;
    while (level < grid->top && (float)(2 << level) <= view.scale) {
        level++;
    }
    for (; level < grid->top && !level_fits(grid, slots, level, view.box, last); level++) {
        plan.coarsened = true;
    }
    plan.shown = range_of(grid, level, area_of(view.box));
    // A part is left for the tiles that the view has just had, since it often turns back.
    uint64_t room = (slots - tile_range_size(plan.shown) - (level < grid->top)) * 3 / 4;
    want(&plan, &room, range_of(grid, level + STAND_IN_LEVELS, area_of(view.box)), 0);
    plan.wanted[plan.wanted_count++] = plan.shown;
    if (tile_range_size(plan.shown)) {
        want_ahead(&plan, &room, grid, last);
    }
    want(&plan, &room, overview(grid, slots), 0);
    return plan;
}
