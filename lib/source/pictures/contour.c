#include "source/pictures/contour.h"

#include "base/hash.h"

enum {
    WIDEST_STAIR = 12, // in the map's pixels. Edges wander no more for a wider one
    LOW = 1,
    HIGH = 2,
};

// In hundredths of a step. The longest bends a bar. None is a whole number of steps, which would
// line its knots up with the stairs.
static const struct { int32_t length, height; } WAVES[] = {{370, 60}, {170, 42}, {85, 20}};

typedef struct {
    const SampleGrid *grid;
    ContourOptions options;
    int32_t stair;  // in positions
    int32_t row;    // of samples, which the rest is about
    uint8_t *found; // LOW and HIGH, for what each column has within reach
    uint8_t *sides; // the same, with the columns within reach
} Cutter;

static void survey_row(Cutter *cutter, int32_t row) {
    const SampleGrid *grid = cutter->grid;
    int32_t width = grid->columns.count;
    int32_t level = cutter->options.level < 0 ? -1 : cutter->options.level / SAMPLE_UNIT;
    int32_t reach = cutter->stair ? CONTOUR_REACH : 1;
    uint8_t *found = memset(cutter->found, 0, (size_t)width);
    for (int32_t y = MAX(row - reach, 1); y <= MIN(row + reach, grid->rows.count - 1); y++) {
        const uint16_t *samples = sample_row(grid, y);
        for (int32_t x = 1; x < width; x++) {
            found[x] |= samples[x] > level ? HIGH : LOW;
        }
    }
    uint8_t *sides = memset(cutter->sides, 0, (size_t)width);
    for (int32_t dx = -reach; dx <= reach; dx++) {
        for (int32_t x = 1; x < width; x++) {
            sides[x] |= found[x + dx];
        }
    }
    cutter->row = row;
}

// From 0 to 256, with no slope at either end.
static int64_t ease(int64_t part, int64_t whole) {
    int64_t share = 256 * part / whole;
    return share * share * (3 * 256 - 2 * share) / (256 * 256);
}

// Smooth noise of two parts, each from -128 to 128.
static Point wave_at(int64_t x, int64_t y, int64_t length, uint64_t seed) {
    int64_t column = floor_div(x, length);
    int64_t row = floor_div(y, length);
    int64_t east = ease(x - column * length, length);
    int64_t south = ease(y - row * length, length);
    int64_t sums[2] = {0};
    for (int32_t i = 0; i < 4; i++) {
        uint64_t dice = hash_pixel((int32_t)column + i % 2, (int32_t)row + i / 2, seed);
        int64_t weight = (i % 2 ? east : 256 - east) * (i / 2 ? south : 256 - south);
        sums[0] += weight * ((int64_t)(dice & 255) - 128);
        sums[1] += weight * ((int64_t)(dice >> 8 & 255) - 128);
    }
    return (Point){(int32_t)(sums[0] / (256 * 256)), (int32_t)(sums[1] / (256 * 256))};
}

static int64_t on_picture(const PictureAxis *axis, int32_t position) {
    return (int64_t)axis_pixel(axis, axis->spans[position / SAMPLE_UNIT].pixel) * SAMPLE_UNIT +
           position % SAMPLE_UNIT;
}

// The waves are tied to the picture, so that another crop shows the same edges.
static Point wander(const Cutter *cutter, Point position) {
    const Sampling *sampling = cutter->options.sampling;
    int64_t x = on_picture(&sampling->columns, position.x);
    int64_t y = on_picture(&sampling->rows, position.y);
    for (size_t i = 0; i < COUNT_OF(WAVES); i++) {
        Point wave = wave_at(x, y, cutter->stair * WAVES[i].length / 100, i);
        int32_t height = cutter->stair * WAVES[i].height / 100;
        position.x += wave.x * height / 128;
        position.y += wave.y * height / 128;
    }
    return position;
}

static bool is_inside(const Cutter *cutter, Point position) {
    uint8_t sides = cutter->sides[position.x / SAMPLE_UNIT];
    if (sides != (LOW | HIGH)) {
        return sides == HIGH;
    }
    return sample_smooth(cutter->grid, cutter->stair ? wander(cutter, position) : position) >
           cutter->options.level;
}

static void cut_row(Arena *arena, Cutter *cutter, int32_t y, RunMap *map) {
    const int32_t *columns = cutter->grid->columns.at;
    int32_t position = cutter->grid->rows.at[y];
    if (position != OFF_PICTURE && position / SAMPLE_UNIT != cutter->row) {
        survey_row(cutter, position / SAMPLE_UNIT);
    }
    int32_t start = 0;
    bool was_inside = false;
    for (int32_t x = 0; position != OFF_PICTURE && x < map->canvas.width; x++) {
        bool inside = is_inside(cutter, (Point){columns[x], position});
        if (inside != was_inside && x) {
            runmap_add(arena, map, start, x, was_inside);
            start = x;
        }
        was_inside = inside;
    }
    runmap_add(arena, map, start, map->canvas.width, was_inside);
    runmap_end_row(map);
}

// Gives the parts that have that value and too few pixels the other value.
static RunMap flip_small(Arena *arena, Arena *scratch, const RunMap *map, uint32_t value,
                         int64_t least_pixels) {
    const uint32_t *parts = runmap_parts(scratch, map);
    int64_t *pixels = NEW(scratch, int64_t, map->runs.count);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        pixels[parts[i]] += map->runs.items[i].x1 - map->runs.items[i].x0;
    }
    RunMap result = runmap_begin_like(arena, map, map->runs.count);
    for (int32_t y = map->top; y < map->bottom; y++, runmap_end_row(&result)) {
        FOR_RUNS (run, map, y) {
            bool flips = run->value == value && pixels[parts[run - map->runs.items]] < least_pixels;
            runmap_add(arena, &result, run->x0, run->x1, run->value ^ flips);
        }
    }
    return result;
}

static int32_t stair_of(const SampleGrid *grid, ContourOptions options) {
    if (!options.sampling || !grid->columns.is_enlarged || !grid->rows.is_enlarged) {
        return 0;
    }
    // In halvings, so that a slightly different scale gives the same waves.
    int32_t stair = options.stair * SAMPLE_UNIT;
    while (stair > SAMPLE_UNIT / 64 &&
           (int64_t)stair * grid->columns.covered >
               (int64_t)WIDEST_STAIR * SAMPLE_UNIT * grid->columns.shown) {
        stair /= 2;
    }
    return stair;
}

RunMap contour_cut(Arena *arena, Arena *scratch, const SampleGrid *grid, Canvas canvas,
                   ContourOptions options) {
    size_t width = (size_t)grid->columns.count;
    Cutter cutter = {grid, options, stair_of(grid, options),
                     .found = NEW(scratch, uint8_t, width + 2 * CONTOUR_REACH) + CONTOUR_REACH,
                     .sides = NEW(scratch, uint8_t, width)};
    RunMap map = runmap_begin(scratch, canvas, 0, canvas.height, 8 * (uint32_t)canvas.height);
    for (int32_t y = 0; y < canvas.height; y++) {
        cut_row(scratch, &cutter, y, &map);
    }
    map = flip_small(scratch, scratch, &map, 0, options.least_pixels);
    return flip_small(arena, scratch, &map, 1, options.least_pixels);
}

int64_t contour_pixels(const SampleGrid *grid, int64_t samples) {
    return samples * grid->columns.covered * grid->rows.covered /
           ((int64_t)grid->columns.shown * grid->rows.shown);
}
