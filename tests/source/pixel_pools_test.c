#include "source/layers/pixel_pools.h"
#include "source/load.h"

#include <stdlib.h>

SUITE(pixel_pools);

enum { WIDTH = 5, HEIGHT = 3, MOST_RINGS = 24 };

// Each ring is a layer of its own.
typedef struct {
    FineRing rings[MOST_RINGS];
    SourceRow rows[MOST_RINGS];
    uint32_t count;
} RingPile;

static double random_place(uint64_t *state, int32_t size) {
    return test_random(state, 1000003) / 1000003.0 * (size + 2) - 1;
}

// Some edges are upright, and some nearly level.
static FineRing random_ring(uint64_t *state) {
    uint32_t count = 3 + test_random(state, 6);
    Position *points = NEW(test_arena(), Position, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = i && !test_random(state, 5) ? points[i - 1].x : random_place(state, WIDTH);
        points[i].y =
            i && !test_random(state, 5) ? points[i - 1].y + 0.07 : random_place(state, HEIGHT);
    }
    return (FineRing){points, .count = count};
}

// From the top of the map to its bottom, so that it covers pixels whole.
static FineRing random_band(uint64_t *state) {
    double west = random_place(state, WIDTH) / 2;
    double east = west + random_place(state, WIDTH);
    const Position corners[] = {
        {west, -1}, {east, -1}, {east + 0.31, HEIGHT}, {west + 0.17, HEIGHT}};
    return (FineRing){arena_copy(test_arena(), corners, COUNT_OF(corners), sizeof *corners),
                      .count = COUNT_OF(corners)};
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
static void add_pools_plainly(const RingPile *pile, Point at, PixelPools *pools) {
    bool water[FINE][FINE];
    for (int i = 0; i < FINE * FINE; i++) {
        Point sample = {at.x * FINE + i % FINE, at.y * FINE + i / FINE};
        Position place = {(double)sample.x / FINE, (double)sample.y / FINE};
        uint32_t top = pile->count;
        while (top && !ring_holds(pile->rings[top - 1], place)) {
            top--;
        }
        water[i / FINE][i % FINE] = !top || !kind_is_ground(pile->rows[top - 1].kind);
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

static PixelPools find_pools(RingPile *pile) {
    Canvas canvas = {WIDTH, HEIGHT, true};
    uint32_t count = pile->count;
    MapFile map = {.layers = {NEW(test_arena(), Layer, count), count, count}};
    LayerPaint *layers = NEW(test_arena(), LayerPaint, count);
    uint32_t **numbers = NEW(test_arena(), uint32_t *, count);
    for (uint32_t i = 0; i < count; i++) {
        layers[i] =
            (LayerPaint){.rows = {&pile->rows[i], 1, 1}, .shapes = {{&pile->rings[i], 1, 1}, 1}};
        numbers[i] = arena_copy(test_arena(), &i, 1, sizeof i);
    }
    LayerStack stack = {&map, layers, numbers,
                        .surface = &(Surface){.rows = {pile->rows, count, count}}};
    RunMap paint =
        runmap_of_box(test_arena(), canvas, canvas_box(canvas), paint_value(0, KIND_LAND));
    CoastWaters coasts = {&stack, &paint, .water = water_bits_create(test_arena(), &paint, 1)};
    FineStrips strips = fine_strips_create(test_arena(), &stack, canvas);
    return pixel_pools_find(test_arena(), &coasts, &strips, 0);
}

Test(pixel_pools, are_those_of_a_test_at_every_sample_on_any_processor) {
    uint64_t state = 2;
    uint32_t total = 0;
    for (int round = 0; round < 120; round++) {
        setenv("MAPC_PORTABLE", round % 2 ? "1" : "", 1);
        RingPile pile = {.count = round % 3 ? 3 : MOST_RINGS};
        for (uint32_t i = 0; i < pile.count; i++) {
            pile.rings[i] = i + 3 < pile.count ? random_band(&state) : random_ring(&state);
            pile.rows[i].kind = (Kind)test_random(&state, KIND_COUNT);
        }
        PixelPools wanted = {0};
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            add_pools_plainly(&pile, (Point){i % WIDTH, i / WIDTH}, &wanted);
        }
        PixelPools found = find_pools(&pile);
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
    cr_assert_gt(total, 500);
}
