// Each way of finding borders, against a count of pixel sides.
#include "model/adjacency.h"
#include "support/support.h"

SUITE(adjacency);

enum { TRIALS = 60, WIDTH = 37, HEIGHT = 23, PLACES = 40 };

typedef struct {
    uint32_t at[HEIGHT][WIDTH];
} PixelGrid;

static void scribble(PixelGrid *grid, int32_t y, uint32_t places, uint64_t *seed) {
    for (int32_t x = 0; x < WIDTH; x++) {
        uint32_t choice = test_random(seed, 4);
        grid->at[y][x] = x && choice == 0   ? grid->at[y][x - 1]
                         : y && choice == 1 ? grid->at[y - 1][x]
                                            : test_random(seed, places);
    }
}

static RunMap runs_of(const PixelGrid *grid, bool wrap) {
    RunMap map = runmap_begin(test_arena(), (Canvas){WIDTH, HEIGHT, wrap}, 0, HEIGHT, 0);
    for (int32_t y = 0; y < HEIGHT; y++, runmap_end_row(&map)) {
        for (int32_t x = 0; x < WIDTH; x++) {
            runmap_add(test_arena(), &map, x, x + 1, grid->at[y][x]);
        }
    }
    return map;
}

static bool fits(Adjacency found, const PixelGrid *grid, bool wrap) {
    uint32_t sides[PLACES][PLACES] = {0};
    const Canvas canvas = {WIDTH, HEIGHT, wrap};
    for (int32_t i = 0; i < WIDTH * HEIGHT * PIXEL_SIDES; i++) {
        Point point = {i % WIDTH, i / WIDTH % HEIGHT};
        Point beside = canvas_beside(canvas, point, (size_t)(i / WIDTH / HEIGHT));
        if (canvas_holds(canvas, beside)) {
            sides[grid->at[point.y][point.x]][grid->at[beside.y][beside.x]]++;
        }
    }
    uint32_t next = 0;
    for (uint32_t from = 0; from < PLACES; from++) {
        for (uint32_t to = 0; to < PLACES; to++) {
            if (from == to || !sides[from][to]) {
                continue;
            }
            if (next == found.first[from + 1] || found.links[next].to != to ||
                found.links[next++].sides != sides[from][to]) {
                return false;
            }
        }
        if (next != found.first[from + 1]) {
            return false;
        }
    }
    return true;
}

Test(adjacency, whole_banded_contracted_and_revised_borders_have_their_sides) {
    for (uint64_t trial = 1; trial <= TRIALS; trial++) {
        uint64_t seed = trial;
        bool wrap = trial % 2;
        uint32_t places = 1 + test_random(&seed, PLACES);
        PixelGrid grid;
        for (int32_t y = 0; y < HEIGHT; y++) {
            scribble(&grid, y, places, &seed);
        }
        RunMap before = runs_of(&grid, wrap);
        Adjacency known = adjacency_of_map(test_arena(), &before, PLACES);
        cr_assert(fits(known, &grid, wrap));
        cr_assert(fits(adjacency_on_threads(test_arena(), &before, PLACES, 3), &grid, wrap));

        uint32_t index_of[PLACES];
        for (uint32_t i = 0; i < PLACES; i++) {
            index_of[i] = test_random(&seed, PLACES);
        }
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            grid.at[i / WIDTH][i % WIDTH] = index_of[grid.at[i / WIDTH][i % WIDTH]];
        }
        cr_assert(
            fits(adjacency_contract(test_arena(), known, index_of, PLACES, PLACES), &grid, wrap));

        bool is_changed[HEIGHT];
        for (int32_t y = 0; y < HEIGHT; y++) {
            is_changed[y] = !test_random(&seed, 3);
            if (is_changed[y]) {
                scribble(&grid, y, places, &seed);
            }
        }
        RunMap after = runs_of(&grid, wrap);
        MapRevision revision = {&before, &after, is_changed, index_of, PLACES, PLACES};
        cr_assert(fits(adjacency_revise(test_arena(), known, &revision), &grid, wrap));
    }
}
