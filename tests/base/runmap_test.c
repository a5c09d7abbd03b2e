// Each function against a plain look at every pixel.
#include "base/runmap.h"
#include "base/span_tree.h"
#include "support/support.h"

SUITE(runmap);

enum { TRIALS = 300, WIDEST = 40, HIGHEST = 12, VALUES = 3 };

typedef struct {
    RunMap map;
    uint32_t pixels[HIGHEST][WIDEST]; // NONE in a gap
} Sample;

// Every other sample wraps, and every third is a shape with gaps.
static const Sample *random_sample(uint64_t trial) {
    uint64_t seed = trial;
    Sample *sample = NEW(test_arena(), Sample, 1);
    memset(sample->pixels, 0xff, sizeof sample->pixels);
    Canvas canvas = {1 + (int32_t)test_random(&seed, WIDEST), HIGHEST, trial % 2};
    bool shape = trial % 3 == 0;
    int32_t top = shape ? (int32_t)test_random(&seed, 4) : 0;
    int32_t rows = shape ? (int32_t)test_random(&seed, HIGHEST - 3) : HIGHEST;
    uint32_t stickiness = 1 + test_random(&seed, 30);
    sample->map = runmap_begin(test_arena(), canvas, top, rows, test_random(&seed, 3));
    uint32_t value = 0;
    for (int32_t y = top; y < top + rows; y++) {
        for (int32_t x = 0; x < canvas.width; x++) {
            value = test_random(&seed, stickiness) ? value : test_random(&seed, VALUES + shape);
            if (value < VALUES) {
                sample->pixels[y][x] = value;
                runmap_add(test_arena(), &sample->map, x, x + 1, value);
            }
        }
        runmap_end_row(&sample->map);
    }
    return sample;
}

static uint32_t pixel(const Sample *sample, Point point) {
    return canvas_holds(sample->map.canvas, point) ? sample->pixels[point.y][point.x] : NONE;
}

Test(runmap, runs_are_whole_and_hold_their_pixels) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        const Sample *sample = random_sample(trial);
        uint32_t starts = 0;
        uint32_t faults = 0;
        for (int32_t y = -1; y <= HIGHEST; y++) {
            for (int32_t x = -1; x <= WIDEST; x++) {
                uint32_t value = pixel(sample, (Point){x, y});
                faults += runmap_at(&sample->map, (Point){x, y}) != value;
                starts += value != NONE && value != pixel(sample, (Point){x - 1, y});
            }
        }
        cr_assert(faults == 0 && starts == sample->map.runs.count);
    }
}

// For each two runs, the smaller first, how many sides they share.
typedef struct {
    uint32_t runs;
    int32_t *sides;
} Touches;

static Touches no_touches(const RunMap *map) {
    return (Touches){map->runs.count,
                     NEW(test_arena(), int32_t, (size_t)map->runs.count * map->runs.count)};
}

static void add_sides(void *context, uint32_t a, uint32_t b, int32_t sides) {
    const Touches *touches = context;
    touches->sides[MIN(a, b) * touches->runs + MAX(a, b)] += sides;
}

static Touches touches_by_pixel(const RunMap *map) {
    Touches touches = no_touches(map);
    for (int32_t y = 0; y < HIGHEST; y++) {
        for (int32_t x = 0; x < map->canvas.width; x++) {
            uint32_t here = runmap_find(map, (Point){x, y});
            uint32_t next[] = {runmap_find(map, (Point){canvas_column(map->canvas, x + 1), y}),
                               runmap_find(map, (Point){x, y + 1})};
            for (int i = 0; i < 2; i++) {
                if (here != NONE && next[i] != NONE && next[i] != here) {
                    add_sides(&touches, here, next[i], 1);
                }
            }
        }
    }
    return touches;
}

Test(runmap, touches_count_every_shared_side) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        const RunMap *map = &random_sample(trial)->map;
        Touches found = no_touches(map);
        runmap_touches(map, add_sides, &found);
        cr_assert_eq(memcmp(found.sides, touches_by_pixel(map).sides,
                            sizeof(int32_t) * found.runs * found.runs),
                     0);
    }
}

static void flood(const Sample *sample, Point point, uint32_t value, uint32_t part,
                  uint32_t parts[HIGHEST][WIDEST]) {
    point.x = canvas_column(sample->map.canvas, point.x);
    if (pixel(sample, point) == value && parts[point.y][point.x] == NONE) {
        parts[point.y][point.x] = part;
        flood(sample, (Point){point.x - 1, point.y}, value, part, parts);
        flood(sample, (Point){point.x + 1, point.y}, value, part, parts);
        flood(sample, (Point){point.x, point.y - 1}, value, part, parts);
        flood(sample, (Point){point.x, point.y + 1}, value, part, parts);
    }
}

Test(runmap, parts_are_what_a_flood_reaches) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        const Sample *sample = random_sample(trial);
        const uint32_t *found = runmap_parts(test_arena(), &sample->map);
        uint32_t parts[HIGHEST][WIDEST];
        memset(parts, 0xff, sizeof parts);
        uint32_t faults = 0;
        for (int32_t at = 0; at < HIGHEST * WIDEST; at++) {
            Point point = {at % WIDEST, at / WIDEST};
            uint32_t run = runmap_find(&sample->map, point);
            if (run != NONE) {
                flood(sample, point, pixel(sample, point), run, parts);
                faults += found[run] != parts[point.y][point.x];
            }
        }
        cr_assert_eq(faults, 0);
    }
}

static bool is_wanted(const void *wanted, uint32_t value) {
    return value == *(const uint32_t *)wanted;
}

static Nearest nearest_by_pixel(const Sample *sample, Point from, int64_t radius, uint32_t wanted) {
    Nearest best = {.run = NONE, .distance2 = radius * radius + 1};
    for (int32_t at = 0; at < HIGHEST * WIDEST; at++) {
        Point point = {at % WIDEST, at / WIDEST};
        int64_t distance2 = canvas_distance2(sample->map.canvas, from, point);
        if (pixel(sample, point) == wanted && distance2 < best.distance2) {
            best = (Nearest){runmap_find(&sample->map, point), point, distance2};
        }
    }
    return best;
}

Test(runmap, the_nearest_pixel_is_found_from_on_or_off_the_canvas) {
    for (uint64_t trial = 0, seed = 1; trial < TRIALS; trial++) {
        const Sample *sample = random_sample(trial);
        for (int query = 0; query < 20; query++) {
            int32_t x = (int32_t)test_random(&seed, 3 * WIDEST) - WIDEST;
            Point from = {canvas_column(sample->map.canvas, x),
                          (int32_t)test_random(&seed, 3 * HIGHEST) - HIGHEST};
            int64_t radius = test_random(&seed, query % 2 ? 6 : 100);
            uint32_t wanted = test_random(&seed, VALUES);
            Nearest found = runmap_nearest(&sample->map, from, radius, is_wanted, &wanted);
            Nearest best = nearest_by_pixel(sample, from, radius, wanted);
            cr_assert_eq(found.run, best.run);
            cr_assert(best.run == NONE ||
                      (point_equal(found.point, best.point) && found.distance2 == best.distance2));
        }
    }
}

Test(runmap, a_tree_of_spans_finds_the_same_nearest_pixel) {
    for (uint64_t trial = 0, seed = 1; trial < TRIALS; trial++) {
        const Sample *sample = random_sample(trial);
        PixelSpans spans = {0};
        FOR_ALL_RUNS (run, y, &sample->map) {
            if (run->value == 1) {
                PUSH(test_arena(), spans, (PixelSpan){run->x0, run->x1, y});
            }
        }
        if (!spans.count) {
            continue;
        }
        SpanTree tree = span_tree_create(test_arena(), sample->map.canvas, spans);
        for (int query = 0; query < 20; query++) {
            Point from = {.x = (int32_t)test_random(&seed, (uint32_t)sample->map.canvas.width)};
            from.y = (int32_t)test_random(&seed, 3 * HIGHEST) - HIGHEST;
            cr_assert(point_equal(span_tree_nearest(&tree, from, NULL).point,
                                  nearest_by_pixel(sample, from, 100, 1).point));
        }
    }
}
