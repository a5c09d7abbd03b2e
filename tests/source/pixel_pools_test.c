#include "source/layers/pixel_pools.h"
#include "source/load.h"

#include <stdlib.h>

SUITE(pixel_pools);

enum { WIDTH = 5, HEIGHT = 3, RINGS = 3 };

static double random_place(uint64_t *state, int32_t size) {
    return test_random(state, 1000003) / 1000003.0 * (size + 2) - 1;
}

// Some edges are upright, and some nearly level.
static FineRing random_ring(uint64_t *state, uint32_t polygon) {
    uint32_t count = 3 + test_random(state, 6);
    Position *points = NEW(test_arena(), Position, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = i && !test_random(state, 5) ? points[i - 1].x : random_place(state, WIDTH);
        points[i].y =
            i && !test_random(state, 5) ? points[i - 1].y + 0.07 : random_place(state, HEIGHT);
    }
    return (FineRing){points, count, .polygon = polygon};
}

static bool ring_holds(FineRing ring, Position at) {
    bool inside = false;
    for (uint32_t i = 0, last = ring.count - 1; i < ring.count; last = i++) {
        Position a = ring.points[last];
        Position b = ring.points[i];
        inside ^= (a.y <= at.y) != (b.y <= at.y) &&
                  a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y) <= at.x;
    }
    return inside;
}

static void take_sample(bool water[FINE][FINE], int x, int y, PixelPool *pool) {
    if (x < 0 || x >= FINE || y < 0 || y >= FINE || !water[y][x]) {
        return;
    }
    water[y][x] = false;
    pool->samples++;
    pool->sides[SIDE_NORTH] |= (uint32_t)(y == 0) << x;
    pool->sides[SIDE_SOUTH] |= (uint32_t)(y == FINE - 1) << x;
    pool->sides[SIDE_WEST] |= (uint32_t)(x == 0) << y;
    pool->sides[SIDE_EAST] |= (uint32_t)(x == FINE - 1) << y;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        Point next = canvas_beside((Canvas){0}, (Point){x, y}, side);
        take_sample(water, next.x, next.y, pool);
    }
}

// As on a wrapped map that is painted as ground, where no pool reaches the top or the bottom.
static void add_pools_plainly(const FineRing rings[RINGS], Point at, PixelPools *pools) {
    bool water[FINE][FINE];
    for (int i = 0; i < FINE * FINE; i++) {
        Point sample = {at.x * FINE + i % FINE, at.y * FINE + i / FINE};
        bool is_ground = false;
        for (size_t j = 0; j < RINGS; j++) {
            is_ground |=
                ring_holds(rings[j], (Position){(double)sample.x / FINE, (double)sample.y / FINE});
        }
        water[i / FINE][i % FINE] = !is_ground;
    }
    for (int i = 0; i < FINE * FINE; i++) {
        PixelPool pool = {.at = at};
        take_sample(water, i % FINE, i / FINE, &pool);
        bool is_at_edge =
            (at.y == 0 && pool.sides[SIDE_NORTH]) || (at.y == HEIGHT - 1 && pool.sides[SIDE_SOUTH]);
        if (pool.samples % (FINE * FINE) && !is_at_edge) {
            PUSH(test_arena(), *pools, pool);
        }
    }
}

static PixelPools find_pools(FineRing rings[RINGS]) {
    Canvas canvas = {WIDTH, HEIGHT, true};
    SourceRow row = {.kind = KIND_LAND};
    LayerPaint layer = {
        runmap_of_box(test_arena(), canvas, canvas_box(canvas), paint_value(0, KIND_LAND)),
        {&row, 1, 1},
        .shapes = {{rings, RINGS, RINGS}, RINGS}};
    MapFile map = {.layers = {&(Layer){.type = LAYER_GEOJSON}, 1, 1}};
    uint32_t *numbers = NEW(test_arena(), uint32_t, 1);
    LayerStack stack = {&map, &layer, &numbers, .surface = &(Surface){.rows = {&row, 1, 1}}};
    CoastWaters coasts = {&stack, &layer.paint,
                          .water = water_bits_create(test_arena(), &layer.paint, 1)};
    FineStrips strips = fine_strips_create(test_arena(), &stack, canvas);
    return pixel_pools_find(test_arena(), &coasts, &strips, 0);
}

Test(pixel_pools, are_those_of_a_test_at_every_sample_on_any_processor) {
    uint64_t state = 2;
    uint32_t total = 0;
    for (int round = 0; round < 120; round++) {
        setenv("MAPC_PORTABLE", round % 2 ? "1" : "", 1);
        FineRing rings[RINGS];
        for (uint32_t i = 0; i < RINGS; i++) {
            rings[i] = random_ring(&state, i);
        }
        PixelPools wanted = {0};
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            add_pools_plainly(rings, (Point){i % WIDTH, i / WIDTH}, &wanted);
        }
        PixelPools found = find_pools(rings);
        cr_assert_eq(found.count, wanted.count, "round %d", round);
        for (uint32_t i = 0; i < wanted.count; i++) {
            const PixelPool *a = &found.items[i];
            const PixelPool *b = &wanted.items[i];
            cr_assert(point_equal(a->at, b->at) && a->samples == b->samples &&
                          memcmp(a->sides, b->sides, sizeof a->sides) == 0 &&
                          a->has_next == (i + 1 < wanted.count && point_equal(b[1].at, b->at)),
                      "round %d, pool %u", round, i);
        }
        total += found.count;
    }
    cr_assert_gt(total, 1000);
}
