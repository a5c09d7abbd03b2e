#include "base/sort.h"
#include "compile/cells/barriers.h"
#include "compile/cells/cells.h"
#include "compile/cells/fragments.h"
#include "compile/cells/round_off.h"
#include "compile/cells/waves.h"
#include "model/adjacency.h"
#include "support/support.h"

SUITE(cells);

enum { ROUNDS = 150, MOST_SITES = 24 };

// The largest joined part of a random canvas with holes in it.
static RunMap random_shape(uint64_t *state) {
    Arena *arena = test_arena();
    Canvas canvas = {.width = 4 + (int32_t)test_random(state, 40)};
    canvas.height = 4 + (int32_t)test_random(state, 30);
    canvas.wrap = test_random(state, 2);
    RunMap noise = runmap_begin(arena, canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&noise)) {
        for (int32_t x = 0; x < canvas.width; x++) {
            runmap_add(arena, &noise, x, x + 1, x == 0 || test_random(state, 10) < 7);
        }
    }
    const uint32_t *parts = runmap_parts(arena, &noise);
    RunMap shape = runmap_begin(arena, canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&shape)) {
        for (uint32_t i = runmap_row(&noise, y); i < runmap_row(&noise, y + 1); i++) {
            if (parts[i] == 0) {
                runmap_add(arena, &shape, noise.runs.items[i].x0, noise.runs.items[i].x1, 0);
            }
        }
    }
    return shape;
}

static uint32_t random_sites(uint64_t *state, const RunMap *shape, Site *sites, Point *centers) {
    uint32_t count = 0;
    for (uint32_t tries = test_random(state, MOST_SITES); tries > 0 || count == 0;
         tries -= tries > 0) {
        Point point = {.x = (int32_t)test_random(state, (uint32_t)shape->canvas.width)};
        point.y = (int32_t)test_random(state, (uint32_t)shape->canvas.height);
        bool is_free = runmap_at(shape, point) != NONE;
        for (uint32_t i = 0; i < count; i++) {
            is_free &= !point_equal(centers[i], point);
        }
        if (is_free) {
            centers[count] = point;
            sites[count] = (Site){point, count};
            count++;
        }
    }
    return count;
}

static bool is_nearest(const RunMap *cells, const Point *centers, uint32_t count, Point pixel) {
    int64_t own = canvas_distance2(cells->canvas, pixel, centers[runmap_at(cells, pixel)]);
    for (uint32_t i = 0; i < count; i++) {
        if (canvas_distance2(cells->canvas, pixel, centers[i]) < own) {
            return false;
        }
    }
    return true;
}

Test(cells, every_pixel_goes_to_a_nearest_site) {
    uint64_t state = 1;
    for (int round = 0; round < ROUNDS; round++) {
        RunMap shape = random_shape(&state);
        Site sites[MOST_SITES];
        Point centers[MOST_SITES];
        uint32_t count = random_sites(&state, &shape, sites, centers);
        RunMap cells = voronoi(test_arena(), test_arena(), &shape, sites, count, shape.canvas.wrap);
        uint32_t wrong = 0;
        for (int32_t i = 0; i < shape.canvas.width * shape.canvas.height; i++) {
            Point pixel = {i % shape.canvas.width, i / shape.canvas.width};
            wrong += runmap_at(&shape, pixel) == NONE ? runmap_at(&cells, pixel) != NONE
                                                      : !is_nearest(&cells, centers, count, pixel);
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
}

Test(cells, flooded_cells_are_joined_and_hold_their_centers) {
    uint64_t state = 2;
    int flooded = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Arena *arena = test_arena();
        RunMap shape = random_shape(&state);
        Site sites[MOST_SITES];
        Point centers[MOST_SITES];
        uint32_t count = random_sites(&state, &shape, sites, centers);
        RunMap cells = voronoi(arena, arena, &shape, sites, count, shape.canvas.wrap);
        flooded += fragments_clear(arena, &cells, centers, count);
        cells = fragments_flood(arena, arena, &cells, centers);
        const uint32_t *parts = runmap_parts(arena, &cells);
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < cells.runs.count; i++) {
            uint32_t cell = cells.runs.items[i].value;
            wrong += cell >= count || parts[i] != parts[runmap_find(&cells, centers[cell])];
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
    cr_expect_gt(flooded, ROUNDS / 2);
}

Test(cells, a_fragment_is_any_part_without_its_center) {
    uint64_t state = 6;
    for (int round = 0; round < ROUNDS; round++) {
        Arena *arena = test_arena();
        RunMap shape = random_shape(&state);
        Site sites[MOST_SITES];
        Point centers[MOST_SITES];
        uint32_t count = random_sites(&state, &shape, sites, centers);
        RunMap cells = voronoi(arena, arena, &shape, sites, count, shape.canvas.wrap);
        FOR_EACH (run, cells.runs) {
            uint32_t cell = test_random(&state, 8) ? run->value : test_random(&state, count + 1);
            run->value = cell < count ? cell : NONE;
        }
        RunMap cleared = runmap_copy(arena, &cells);
        fragments_clear(arena, &cleared, centers, count);
        const uint32_t *parts = runmap_parts(arena, &cells);
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < cells.runs.count; i++) {
            uint32_t cell = cells.runs.items[i].value;
            bool stays = cell != NONE && parts[i] == parts[runmap_find(&cells, centers[cell])];
            wrong += cleared.runs.items[i].value != (stays ? cell : NONE);
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
}

// In some rows it gives pixels to any of `count` places, and in all of them those that are gone.
static RunMap random_revision(uint64_t *state, const RunMap *old, const uint32_t *index_of,
                              uint32_t count, bool *is_changed) {
    RunMap map = runmap_begin_like(test_arena(), old, 0);
    for (int32_t y = 0; y < old->bottom; y++, runmap_end_row(&map)) {
        bool is_repainted = !test_random(state, 4);
        for (int32_t x = 0; x < old->canvas.width; x++) {
            uint32_t index = index_of[runmap_at(old, (Point){x, y})];
            if (index == NONE || (is_repainted && test_random(state, 2))) {
                index = test_random(state, count);
                is_changed[y] = true;
            }
            runmap_add(test_arena(), &map, x, x + 1, index);
        }
    }
    return map;
}

Test(cells, a_revised_adjacency_is_that_of_the_new_map) {
    Arena *arena = test_arena();
    uint64_t state = 5;
    for (int round = 0; round < ROUNDS; round++) {
        Canvas canvas = {1 + (int32_t)test_random(&state, 6), 12, round % 2};
        RunMap before = runmap_begin(arena, canvas, 0, canvas.height, 0);
        for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&before)) {
            for (int32_t x = 0; x < canvas.width; x++) {
                runmap_add(arena, &before, x, x + 1, (uint32_t)y + test_random(&state, 3));
            }
        }
        uint32_t index_of[MOST_SITES];
        uint32_t count = 1 + test_random(&state, 3); // the first are new
        for (uint32_t i = MOST_SITES; i-- > 0;) {
            index_of[i] = test_random(&state, 8) ? count++ : NONE;
        }
        bool *is_changed = NEW(arena, bool, (size_t)canvas.height);
        RunMap after = random_revision(&state, &before, index_of, count, is_changed);
        Adjacency revised = adjacency_revise(
            arena, adjacency_of_map(arena, &before, MOST_SITES),
            &(MapRevision){&before, &after, is_changed, index_of, MOST_SITES, count});
        Adjacency fresh = adjacency_of_map(arena, &after, count);
        cr_assert(memcmp(revised.first, fresh.first, (count + 1) * sizeof count) == 0 &&
                      memcmp(revised.links, fresh.links, fresh.first[count] * sizeof(Link)) == 0,
                  "round %d", round);
    }
}

Test(cells, adjacency_counts_every_shared_side) {
    uint64_t state = 3;
    for (int round = 0; round < ROUNDS; round++) {
        RunMap shape = random_shape(&state);
        Site sites[MOST_SITES];
        Point centers[MOST_SITES];
        uint32_t count = random_sites(&state, &shape, sites, centers);
        RunMap cells = voronoi(test_arena(), test_arena(), &shape, sites, count, shape.canvas.wrap);
        uint32_t sides[MOST_SITES][MOST_SITES] = {0};
        for (int32_t i = 0; i < 2 * shape.canvas.width * shape.canvas.height; i++) {
            Point pixel = {i / 2 % shape.canvas.width, i / 2 / shape.canvas.width};
            Point next = {canvas_column(shape.canvas, pixel.x + i % 2), pixel.y + 1 - i % 2};
            uint32_t a = runmap_at(&cells, pixel);
            uint32_t b = runmap_at(&cells, next);
            if (a != NONE && b != NONE && a != b) {
                sides[a][b]++;
                sides[b][a]++;
            }
        }
        Adjacency adjacency = adjacency_of_map(test_arena(), &cells, count);
        uint32_t found[MOST_SITES][MOST_SITES] = {0};
        bool rising = true;
        for (uint32_t cell = 0; cell < count; cell++) {
            FOR_LINKS (link, adjacency, cell) {
                found[cell][link->to] += link->sides;
                rising &= link == adjacency.links + adjacency.first[cell] || link[-1].to < link->to;
            }
        }
        cr_assert(rising && memcmp(found, sides, sizeof sides) == 0, "round %d", round);
    }
}

// A first build is drawn as released unless it records outlines.
static RunMap grow(const Surface *surface, bool as_released, uint32_t wander, const Site *sites,
                   Point *centers, uint32_t count) {
    Arena *arena = test_arena();
    Canvas canvas = surface->paint.canvas;
    Frame frame = frame_first(canvas);
    const Ledger *ledger = ledger_replay(arena, ledger_history(ledger_empty(arena, "keys.jsonl")),
                                         (Replay){.frame = &frame}, test_diags());
    CompileInput input = {&(MapFile){.wander = wander}, surface, ledger, .threads = 1,
                          .records_outlines = !as_released};
    CellLayout layout = {border_style(arena, &input), &surface->paint,    canvas_box(canvas),
                         .is_ground = true,           .centers = centers, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        PUSH(arena, layout.sites, sites[i]);
    }
    return cells_grow(arena, arena, &layout);
}

Test(cells, wandering_cells_fill_the_shape_and_are_joined_to_their_centers) {
    uint64_t state = 4;
    int bent[2] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        Surface surface = {.paint = random_shape(&state)};
        Site sites[MOST_SITES];
        Point centers[MOST_SITES];
        uint32_t count = random_sites(&state, &surface.paint, sites, centers);
        RunMap cells = grow(&surface, round % 2, 100, sites, centers, count);
        RunMap straight = grow(&surface, round % 2, 0, sites, centers, count);
        bent[round % 2] += runmap_hash(&cells, 0) != runmap_hash(&straight, 0);
        const uint32_t *parts = runmap_parts(test_arena(), &cells);
        uint32_t wrong = 0;
        for (int32_t i = 0; i < cells.canvas.width * cells.canvas.height; i++) {
            Point pixel = {i % cells.canvas.width, i / cells.canvas.width};
            uint32_t cell = runmap_at(&cells, pixel);
            wrong += runmap_at(&surface.paint, pixel) == NONE
                         ? cell != NONE
                         : cell >= count || parts[runmap_find(&cells, pixel)] !=
                                                parts[runmap_find(&cells, centers[cell])];
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
    cr_expect_gt(bent[true], ROUNDS / 2);
    cr_expect_gt(bent[false], ROUNDS / 4);
}

static void expect_border_on_river(bool as_released) {
    enum { RIVER = 36 };
    Arena *arena = test_arena();
    Canvas canvas = {60, 30, false};
    Surface surface = {.paint = runmap_of_box(arena, canvas, canvas_box(canvas), 0)};
    Point centers[] = {{15, 15}, {45, 15}};
    const Site sites[] = {{centers[0], 0}, {centers[1], 1}};
    RunMap plain = grow(&surface, as_released, 0, sites, centers, 2);
    RunMap river = runmap_of_box(arena, canvas, (Box){RIVER, 0, RIVER + 1, canvas.height}, 255);
    surface.rivers = runmap_stamp(arena, &surface.paint, &river);
    RunMap cells = grow(&surface, as_released, 0, sites, centers, 2);
    for (int32_t y = 0; y < canvas.height; y++) {
        cr_assert_eq(runmap_at(&plain, (Point){RIVER - 1, y}), 1);
        cr_assert_eq(runmap_at(&cells, (Point){RIVER - 1, y}), 0);
        cr_assert_eq(runmap_at(&cells, (Point){RIVER + 1, y}), 1);
    }
}

Test(cells, a_border_moves_onto_a_river_near_it) {
    expect_border_on_river(true);
    expect_border_on_river(false);
}

Test(cells, waves_leave_a_site_where_it_is_and_have_no_step_at_the_seam) {
    Canvas canvas = {333, 200, true};
    Waves waves = waves_begin(test_arena(), (WaveStyle){100, .origin = {-17, 40}}, canvas,
                              canvas_box(canvas));
    int32_t highest = 0;
    for (int32_t y = 0; y < canvas.height; y += 7) {
        cr_assert(point_equal(waves_shift(&waves, (Point){y, y}, 0), (Point){0, 0}));
        Point last = waves_shift(&waves, (Point){canvas.width - 1, y}, 900);
        for (int32_t x = 0; x < canvas.width; x++) {
            Point shift = waves_shift(&waves, (Point){x, y}, 900);
            cr_assert_lt(abs(shift.x - last.x) + abs(shift.y - last.y), 4 * FINE_PIXEL);
            highest = MAX(highest, shift.x);
            last = shift;
        }
    }
    cr_expect_gt(highest, 12 * FINE_PIXEL);
}

Test(cells, rounding_takes_a_horn_off_unless_it_is_kept_a_site_or_on_a_drawn_line) {
    Arena *arena = test_arena();
    Canvas canvas = {40, 40, false};
    RunMap horned = runmap_of_box(arena, canvas, canvas_box(canvas), 0);
    RunMap west = runmap_of_box(arena, canvas, (Box){0, 0, 20, 40}, 1);
    RunMap horn = runmap_of_box(arena, canvas, (Box){20, 19, 34, 21}, 1);
    horned = runmap_stamp(arena, &horned, &west);
    RunMap straight = horned;
    horned = runmap_stamp(arena, &horned, &horn);
    cr_expect_not(round_off(arena, &straight, (Rounding){.radius = 4}));

    RunMap cells = horned;
    cr_assert(round_off(arena, &cells, (Rounding){4, .sites = &(Site){{30, 20}, 1}, 1}));
    for (int32_t x = 22; x < 40; x++) {
        cr_expect_eq(runmap_at(&cells, (Point){x, 20}), x == 30, "column %d", x);
    }
    RunMap line = runmap_of_box(arena, canvas, (Box){20, 19, 34, 20}, BARRIER(WALL));
    const Rounding holding[] = {{4, .open = &west}, {4, .barriers = &line}};
    for (size_t i = 0; i < COUNT_OF(holding); i++) {
        cells = horned;
        round_off(arena, &cells, holding[i]);
        cr_expect_eq(runmap_at(&cells, (Point){30, 20}), 1);
    }
}

// So many runs to a row are searched, where a few are all tried.
Test(cells, rounding_treats_each_of_many_horns_in_a_row_like_a_single_one) {
    enum { PERIOD = 30, HORNS = 20, HEIGHT = 40 };
    Arena *arena = test_arena();
    RunMap maps[2];
    for (int i = 0; i < 2; i++) {
        Canvas canvas = {i ? HORNS * PERIOD : PERIOD, HEIGHT, true};
        maps[i] = runmap_of_box(arena, canvas, canvas_box(canvas), 0);
        for (int32_t x = 0; x < canvas.width; x += PERIOD) {
            const Box parts[] = {{x + 2, 0, x + 14, HEIGHT}, {x + 14, 19, x + 23, 21}};
            for (size_t j = 0; j < COUNT_OF(parts); j++) {
                RunMap part = runmap_of_box(arena, canvas, parts[j], 1);
                maps[i] = runmap_stamp(arena, &maps[i], &part);
            }
        }
        cr_assert(round_off(arena, &maps[i], (Rounding){.radius = 5}));
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < HORNS * PERIOD; x++) {
            cr_assert_eq(runmap_at(&maps[1], (Point){x, y}),
                         runmap_at(&maps[0], (Point){x % PERIOD, y}), "at %d,%d", x, y);
        }
    }
}
