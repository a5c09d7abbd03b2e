// Cuts a part off one cell for a new seed. Borders come from growing cells, so this tries pairs of
// points to grow the two parts from, and takes the first good result or else the best.
#include "compile/seeds/steps.h"

// Where a cut is tried: how far past the cell's middle, in percent of its standard deviation.
static const int32_t OFFSETS[] = {10, 40, 80};

// Directions, in sixteenths.
enum { UNIT = 16, AXIS_COUNT = 4 };
static const Point AXES[AXIS_COUNT] = {{16, 0}, {0, 16}, {11, 11}, {11, -11}};

// What a cut should achieve, each before all that follow it.
enum { HOLDS_PINS = 8, HOLDS_TOWN = 4, HOLDS_MOST = 2, HOLDS_CENTER = 1, HOLDS_ALL = 15 };

typedef struct {
    Arena *arena;
    const SeededPiece *cell;
    const Seed *owner;
    const Point *given; // that the part must hold, or NULL
    bool is_pinned;     // the owner's center must stay
    const Point *town;  // that the owner is known by, or NULL
    RunMap best;
    int best_merit;
    int64_t best_pixels; // of the part
} CellCut;

// The owner grows from `old`, and from `other` too unless that is NULL.
static void try_sites(CellCut *cut, Point old, const Point *other, Point new) {
    if (point_equal(old, new) ||
        (other && (point_equal(*other, new) || point_equal(*other, old)))) {
        return;
    }
    Seed seeds[] = {{.center = old, .must_stay = true}, {.center = new}};
    JoinedCenter second = {other ? *other : old, NULL};
    SeededPiece trial = {cut->cell->piece, cut->cell->style, .seeds = {seeds, 2, 2},
                         .joined = {&second, other != NULL, 1}};
    CellLayout layout = seeded_layout(cut->arena, &trial);
    RunMap cells = cells_grow(cut->arena, cut->arena, &layout);
    int64_t pixels = 0;
    FOR_EACH (run, cells.runs) {
        pixels += run->value ? run->x1 - run->x0 : 0;
    }
    bool holds_center = runmap_at(&cells, cut->owner->center) == 0;
    bool holds_pins =
        (holds_center || !cut->is_pinned) && (!cut->given || runmap_at(&cells, *cut->given) == 1);
    int merit =
        HOLDS_PINS * holds_pins + HOLDS_TOWN * (!cut->town || runmap_at(&cells, *cut->town) == 0) +
        HOLDS_MOST * (2 * pixels < cut->cell->piece->pixels) +
        HOLDS_CENTER * (holds_center &&
                        !(cut->owner->wants_halves && 9 * pixels < 4 * cut->cell->piece->pixels));
    bool is_nearer_half =
        merit & HOLDS_MOST ? pixels > cut->best_pixels : pixels < cut->best_pixels;
    if (merit > cut->best_merit || (merit == cut->best_merit && is_nearer_half)) {
        cut->best = cells;
        cut->best_merit = merit;
        cut->best_pixels = pixels;
    }
}

// A part for a pin or a town may be small. One for a count should be near half.
static bool is_good(const CellCut *cut) {
    int64_t percent = cut->given ? 25 : cut->owner->wants_halves ? 48 : 40;
    return cut->best_merit == HOLDS_ALL &&
           100 * cut->best_pixels >= percent * cut->cell->piece->pixels;
}

typedef struct {
    Point middle; // measured from the center
    int64_t deviations[AXIS_COUNT];
} CellSpread;

// Rows are sampled in a large cell, which also keeps the sums in range.
static CellSpread measure_spread(const RunMap *shape, Point center, int64_t pixels) {
    int32_t step = (int32_t)(floor_sqrt(pixels) / 64 + 1);
    int64_t count = 1;
    int64_t sums[AXIS_COUNT] = {0};
    int64_t squares[AXIS_COUNT] = {0};
    for (int32_t y = shape->top; y < shape->bottom; y += step) {
        FOR_RUNS (run, shape, y) {
            for (int32_t x = run->x0; x < run->x1; x += step, count++) {
                for (int i = 0; i < AXIS_COUNT; i++) {
                    int64_t along = (canvas_dx(shape->canvas, center.x, x) * AXES[i].x +
                                     (y - center.y) * AXES[i].y) /
                                    UNIT;
                    sums[i] += along;
                    squares[i] += along * along;
                }
            }
        }
    }
    CellSpread spread = {
        .middle = {(int32_t)round_div(sums[0], count), (int32_t)round_div(sums[1], count)}};
    for (int i = 0; i < AXIS_COUNT; i++) {
        int64_t mean = sums[i] / count;
        spread.deviations[i] = floor_sqrt(UNIT * UNIT * (squares[i] / count - mean * mean));
    }
    return spread;
}

static bool any_pixel(const void *context, uint32_t value) {
    (void)context;
    (void)value;
    return true;
}

// The cell's pixel nearest to a point `distance` sixteenths along an axis from the middle.
static Point pixel_along(const CellCut *cut, Point middle, Point axis, int64_t distance) {
    const RunMap *shape = &cut->cell->piece->shape;
    Point center = cut->owner->center;
    Point point = {center.x + middle.x + (int32_t)round_div(distance * axis.x, UNIT * UNIT),
                   center.y + middle.y + (int32_t)round_div(distance * axis.y, UNIT * UNIT)};
    point.x = canvas_column(shape->canvas, point.x);
    return runmap_nearest(shape, point, INT32_MAX, any_pixel, NULL).point;
}

// Across the longest axis first, which gives the roundest parts.
static void try_axes(CellCut *cut) {
    const Piece *piece = cut->cell->piece;
    CellSpread spread = measure_spread(&piece->shape, cut->owner->center, piece->pixels);
    for (int tried = 0; tried < AXIS_COUNT && !is_good(cut); tried++) {
        int axis = 0;
        for (int i = 1; i < AXIS_COUNT; i++) {
            axis = spread.deviations[i] > spread.deviations[axis] ? i : axis;
        }
        int64_t deviation = spread.deviations[axis];
        spread.deviations[axis] = -1;
        for (size_t i = 0; i < 2 * COUNT_OF(OFFSETS) && !is_good(cut); i++) {
            int64_t way = i % 2 ? -1 : 1;
            int64_t border = way * deviation * OFFSETS[i / 2] / 100;
            int64_t reach = way * (deviation * 2 / 3 + UNIT / 2);
            try_sites(cut, pixel_along(cut, spread.middle, AXES[axis], border - reach), NULL,
                      pixel_along(cut, spread.middle, AXES[axis], border + reach));
        }
    }
}

// No straight cut leaves the owner half if the part must hold the cell's middle. A wedge does: two
// points behind the given one leave it a quarter of all directions.
static void try_wedges(CellCut *cut) {
    Point center = cut->owner->center;
    Point tip = {canvas_dx(cut->cell->cells.canvas, center.x, cut->given->x),
                 cut->given->y - center.y};
    int64_t reach = UNIT * MAX(floor_sqrt(cut->cell->piece->pixels) / 8, 2);
    for (int i = 0; i < 2 * AXIS_COUNT && !is_good(cut); i++) {
        Point axis = AXES[i / 2];
        int64_t way = i % 2 ? reach : -reach;
        Point other = pixel_along(cut, tip, (Point){-axis.y, axis.x}, way);
        try_sites(cut, pixel_along(cut, tip, axis, way), &other, *cut->given);
    }
}

static const Point *town_of(const SeededPiece *cell, const Point *given) {
    const Seed *owner = cell->seeds.items;
    const char *name = owner->record ? owner->record->facts.name : NULL;
    const PlacedEntry *town = NULL;
    FOR_VALUES (entry, cell->entries) {
        bool is_namesake = name && string_equal(name, entry->source->name);
        if ((is_namesake || (entry->important && !town)) &&
            !(given && point_equal(*given, entry->point))) {
            town = entry;
        }
    }
    return town ? &town->point : NULL;
}

// Two pixels that are sure to give a cut, though maybe a poor one.
static void try_own_points(CellCut *cut) {
    const RunMap *shape = &cut->cell->piece->shape;
    const Point ends[] = {{shape->runs.items[0].x0, shape->top},
                          {shape->runs.items[shape->runs.count - 1].x1 - 1, shape->bottom - 1}};
    Point own = cut->is_pinned || !cut->town ? cut->owner->center : *cut->town;
    if (cut->given) {
        try_sites(cut, own, NULL, *cut->given);
    }
    for (size_t i = 0; i < COUNT_OF(ends) && cut->best_merit < HOLDS_PINS; i++) {
        try_sites(cut, cut->given ? ends[i] : own, NULL, cut->given ? *cut->given : ends[i]);
    }
}

void cell_cut(Arena *arena, Arena *scratch, SeededPiece *cell, const Seed *newcomer) {
    Seed *owner = cell->seeds.items;
    if (cell->piece->pixels == 1) {
        *owner = newcomer ? *newcomer : *owner;
        seeded_measure(cell);
        return;
    }
    const Point *given = newcomer ? &newcomer->center : NULL;
    bool is_pinned = owner->entry && owner->entry->important &&
                     point_equal(owner->entry->point, owner->center) &&
                     !(given && point_equal(*given, owner->center));
    CellCut cut = {scratch,         cell, owner, given, is_pinned, .town = town_of(cell, given),
                   .best_merit = -1};
    if (given) {
        try_own_points(&cut);
    }
    try_axes(&cut);
    if (given) {
        try_wedges(&cut);
    }
    if (cut.best_merit < HOLDS_PINS) {
        try_own_points(&cut);
    }
    owner->lost_center = runmap_at(&cut.best, owner->center) != 0;
    cell->cells = runmap_copy(arena, &cut.best);
    PUSH(arena, cell->seeds, newcomer ? *newcomer : (Seed){.lost_center = true});
    seeded_measure(cell);
    kept_cells_recenter(scratch, cell);
}
