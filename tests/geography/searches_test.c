// Bands, trees and heaps, each held against the plain way on specked maps.
#include "scene.h"

#include "geography/borders.h"
#include "geography/lines.h"
#include "geography/narrows.h"
#include "geography/necks.h"
#include "output/sketch.h"

SUITE(searches);

enum { PLOTS = 24, PONDS = 70 };

static const Atlas *specked_atlas(uint64_t seed) {
    Canvas canvas = {.wrap = seed & 1};
    canvas.width = 2 + (int32_t)test_random(&seed, 60);
    canvas.height = 2 + (int32_t)test_random(&seed, 60);
    uint32_t *owners = sketch_cells(canvas, PLOTS, seed);
    uint32_t pixels = (uint32_t)(canvas.width * canvas.height);
    for (uint32_t specks = test_random(&seed, pixels / 8 + 1); specks > 0; specks--) {
        uint32_t at = test_random(&seed, pixels);
        owners[at] = test_random(&seed, PLOTS);
    }
    return sketch_atlas(canvas, owners, sketch_plots(PLOTS, seed), PLOTS, LEVEL_CONTINENT);
}

static void add_line(void *lines, const Trace *trace) {
    lines_add_simplified(lines, trace);
}

Test(searches, borders_traced_in_bands_are_those_of_the_whole_map) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        Bands bands = bands_cut(test_arena(), specked_atlas(seed), 1, NULL);
        const RunMap *owners = &bands.atlas->owners;
        Lines lines = lines_begin(test_arena(), 0);
        trace_rows(test_arena(), owners, 0, owners->bottom, add_line, &lines);
        trace_seam(owners, add_line, &lines);
        FOR_EACH (line, lines.lines) {
            line->left = owners->runs.items[line->left].value;
            line->right = owners->runs.items[line->right].value;
        }
        TracedBatches traced = borders_trace(test_arena(), &bands, 0, true);
        cr_assert(borders_are_same(lines_finish(&lines, NULL, PLOTS),
                                   borders_gather_lines(test_arena(), &traced)),
                  "seed %d", (int)seed);
    }
}

static bool sum_odd_groups(ShoreQuery *query, const ShoreExtent *extent, int64_t distance2) {
    bool is_odd = extent->group & 1; // as is NONE
    *(int64_t *)query->context += is_odd && extent->rank != NONE ? extent->ground + distance2 : 0;
    return is_odd;
}

Test(searches, the_index_finds_what_a_scan_does) {
    enum { COUNT = 500 };
    uint64_t random = 1;
    for (int32_t round = 0; round < 40; round++) {
        Canvas canvas = {200, 100, round & 1};
        ShoreExtent extents[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            int32_t x = (int32_t)test_random(&random, 196);
            int32_t y = (int32_t)test_random(&random, 96);
            extents[i] =
                (ShoreExtent){{x, y, x + 1 + y % 4, y + 1 + x % 4}, i, .group = (uint32_t)x / 50};
        }
        ShoreIndex index = shore_index_create(test_arena(), canvas, extents, COUNT, 10 + 5 * round);
        for (uint32_t i = 0; i < 20; i++) {
            int64_t sums[2] = {0};
            ShoreQuery query = {extents[i].box, test_random(&random, 900), sum_odd_groups, sums};
            for (Point square = {0}; square.y < index.rows; square.y++) {
                shore_index_search(&index, square, index.columns, &query);
            }
            query.context = &sums[1];
            for (const ShoreExtent *other = extents; other < extents + COUNT; other++) {
                int64_t distance2 = boxes_distance2(canvas, query.box, other->box);
                if (distance2 <= query.reach2) {
                    sum_odd_groups(&query, other, distance2);
                }
            }
            cr_assert_eq(sums[0], sums[1], "round %d", round);
        }
    }
}

static Narrows plain_narrows(const Shores *shores, uint32_t from, uint32_t to) {
    Narrows best = {.crossing.distance2 = INT64_MAX};
    FOR_EACH (one, shores->list) {
        for (uint32_t i = 0; one->ground == from && i < shores->list.count; i++) {
            const Shore *other = &shores->list.items[i];
            if (other->ground == to) {
                Crossing way = shores_closest(shores->atlas->owners.canvas, one, other);
                best = way.distance2 < best.crossing.distance2 ? (Narrows){one, other, way} : best;
            }
        }
    }
    return best;
}

Test(searches, narrows_are_the_first_of_the_closest_pairs_of_shores) {
    uint32_t found = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Bands bands = bands_cut(test_arena(), specked_atlas(seed), 1, NULL);
        Shores shores = borders_find_shores(test_arena(), &bands, 0);
        NarrowsFinder finder = narrows_begin(test_arena(), &shores, false);
        uint32_t count = bands.atlas->counts[LEVEL_LOCATION];
        for (uint32_t pair = 0; pair < count * count; pair++) {
            Narrows plain = plain_narrows(&shores, pair / count, pair % count);
            Narrows narrows = narrows_find(&finder, pair / count, pair % count);
            cr_assert(narrows.from == plain.from && narrows.to == plain.to, "seed %d", (int)seed);
            found += plain.from != NULL;
        }
    }
    cr_expect_gt(found, 500);
}

typedef struct {
    const Shores *shores;
    uint32_t *sea_of;
    uint32_t *leads_to;
    uint32_t sea;
} PlainNeckSearch;

static bool lies_beyond(const void *context, uint32_t location) {
    const PlainNeckSearch *search = context;
    return search->shores->kinds[location] == KIND_SEA &&
           sets_find(search->leads_to, search->sea_of[location]) > search->sea;
}

static Neck plain_neck(const PlainNeckSearch *search, ShoreList own, int32_t reach) {
    const RunMap *owners = &search->shores->atlas->owners;
    Neck best = {.from = NONE, .distance2 = reach * reach + 1};
    FOR_EACH (shore, own) {
        for (uint32_t i = 0; i < shore->count; i++) {
            Point pixel = shore_pixel(shore, i);
            Nearest sea = runmap_nearest(owners, pixel, reach, lies_beyond, search);
            if (sea.run != NONE &&
                crossing_rank(sea.distance2, pixel) < crossing_rank(best.distance2, best.start)) {
                best = (Neck){search->sea, shore->water, owners->runs.items[sea.run].value,
                              pixel,       sea.point,    sea.distance2};
            }
        }
    }
    return best;
}

// Two locations of land, and ponds that do not touch, in another order than that of their pixels.
static const Atlas *pond_atlas(uint64_t seed) {
    Canvas canvas = {48, 36, seed & 1};
    uint32_t *owners = sketch_cells(canvas, 2, seed);
    Plot plots[2 + PONDS] = {{KIND_LAND, LEVEL_AREA}, {KIND_LAND, LEVEL_AREA}};
    for (uint32_t i = 0; i < PONDS; i++) {
        plots[2 + i] = (Plot){KIND_SEA, LEVEL_AREA};
        uint32_t cell = (i * 29 + (uint32_t)seed) % (12 * 9);
        for (uint32_t pixels = 1 + test_random(&seed, 6); pixels > 0; pixels--) {
            uint32_t at = test_random(&seed, 9);
            owners[(cell / 12 * 4 + at / 3) * 48 + cell % 12 * 4 + at % 3] = 2 + i;
        }
    }
    return sketch_atlas(canvas, owners, plots, 2 + PONDS, LEVEL_CONTINENT);
}

Test(searches, necks_are_those_that_every_pixel_of_every_shore_gives) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Bands bands = bands_cut(test_arena(), pond_atlas(seed), 1, NULL);
        Shores shores = borders_find_shores(test_arena(), &bands, 0);
        PlainNeckSearch search = {&shores, arena_nones(test_arena(), 2 + PONDS),
                                  .leads_to = sets_create(test_arena(), PONDS)};
        int32_t reaches[PONDS];
        ShoreList own[PONDS] = {0};
        for (uint32_t i = 0; i < PONDS; i++) {
            search.sea_of[2 + i] = i;
            reaches[i] = 1 + (int32_t)((seed + i) % 9);
        }
        FOR_VALUES (shore, shores.list) {
            PUSH(test_arena(), own[search.sea_of[shore.water]], shore);
        }
        Necks necks = necks_find(test_arena(), &shores, search.sea_of, reaches, PONDS);
        uint32_t count = 0;
        for (; search.sea < PONDS; search.sea++) {
            Neck plain = plain_neck(&search, own[search.sea], reaches[search.sea]);
            if (plain.from == NONE) {
                continue;
            }
            cr_assert_lt(count, necks.count);
            Neck neck = necks.items[count++];
            cr_assert(neck.sea == plain.sea && neck.from == plain.from && neck.to == plain.to &&
                          point_equal(neck.start, plain.start) && point_equal(neck.end, plain.end),
                      "seed %d, sea %u", (int)seed, search.sea);
            uint32_t beyond = sets_find(search.leads_to, search.sea_of[plain.to]);
            search.leads_to[search.sea] = beyond;
            FOR_VALUES (shore, own[search.sea]) {
                PUSH(test_arena(), own[beyond], shore);
            }
        }
        cr_expect_eq(necks.count, count);
        cr_expect_gt(count, PONDS / 2);
    }
}
