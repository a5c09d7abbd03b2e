#include "ledger/ledger_fixture.h"

SUITE(frame);

// A canvas on which the first, of 100 x 50 pixels, is scaled and then moved.
static Frame placed(Canvas canvas, double scale, double x, double y) {
    return (Frame){canvas, .origin = {fixed_from(x), fixed_from(y), fixed_from(x + 100 * scale),
                                      fixed_from(y + 50 * scale)}};
}

static void expect_point(Point point, int32_t x, int32_t y) {
    cr_expect(point.x == x && point.y == y, "(%d, %d) is not (%d, %d)", point.x, point.y, x, y);
}

Test(frame, fixed_numbers_are_rounded_and_written_short) {
    static const struct {
        double number;
        const char *text;
    } CASES[] = {
        {0, "0"},           {-180, "-180"}, {-0.25, "-0.25"},           {2.0 / 3, "0.666667"},
        {1e-6, "0.000001"}, {-1e-9, "0"},   {1e300, "999999999.999999"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text text = {.arena = test_arena()};
        text_add_fixed(&text, fixed_from(CASES[i].number));
        cr_expect_str_eq(text.bytes, CASES[i].text);
    }
}

Test(frame, extending_to_the_south_east_moves_nothing) {
    Frame first = frame_first((Canvas){100, 50, false});
    Frame larger = placed((Canvas){150, 60, false}, 1, 0, 0);
    cr_expect(frame_aligned(&first, &larger) && !frame_equal(&first, &larger));
    expect_point(frame_convert_point(&first, &larger, (Point){99, 49}), 99, 49);
}

Test(frame, a_crop_leaves_points_off_the_canvas) {
    Frame first = frame_first((Canvas){100, 50, true});
    Frame cropped = placed((Canvas){60, 40, true}, 1, -30, -10);
    expect_point(frame_convert_point(&first, &cropped, (Point){30, 10}), 0, 0);
    expect_point(frame_convert_point(&first, &cropped, (Point){5, 5}), -25, -5);
    cr_expect_eq(frame_convert_area(&first, &cropped, 77, NULL), 77);
}

Test(frame, a_wrapped_world_can_be_turned) {
    Frame first = frame_first((Canvas){100, 50, true});
    Frame turned = placed((Canvas){200, 100, true}, 2, 60, 0);
    expect_point(frame_convert_point(&first, &turned, (Point){90, 0}), 41, 1);
    expect_point(frame_convert_point(&turned, &first, (Point){41, 1}), 90, 0);
}

Test(frame, areas_scale_but_never_vanish) {
    Frame first = frame_first((Canvas){100, 50, false});
    Frame small = placed((Canvas){10, 5, false}, 0.1, 0, 0);
    cr_expect_eq(frame_convert_area(&small, &first, 3, NULL), 300);
    cr_expect_eq(frame_convert_area(&first, &small, 3, NULL), 1);
    cr_expect_eq(frame_convert_area(&first, &small, 0, NULL), 0);
}

Test(frame, a_point_comes_back_from_any_finer_canvas) {
    Frame first = frame_first((Canvas){100, 50, false});
    for (uint64_t trial = 0, seed = 1; trial < 2000; trial++) {
        double scale = 1.01 + test_random(&seed, 900) / 100.0;
        double shift = test_random(&seed, 4000) / 10.0 - 200;
        Frame finer = placed((Canvas){2000, 1000, false}, scale, shift, -shift);
        Point point = {(int32_t)test_random(&seed, 100), (int32_t)(trial % 50)};
        Point there = frame_convert_point(&first, &finer, point);
        cr_assert(point_equal(frame_convert_point(&finer, &first, there), point));
    }
}

Test(frame, a_ledger_is_measured_in_its_last_canvas) {
    Slice text =
        ledger_fixture_add(ledger_fixture_first(), "'quota':'land','count':2,'scale':1000\n");
    text = ledger_fixture_add(text, "'canvas':[210,100],'wrap':false,'first':[10,0,210,100]\n" SET(
                                        "location", "deal", "'center':[50,60]"));
    const Ledger *ledger =
        ledger_fixture_read(ledger_fixture_add(text, SET("area", "england", "'size':7")));
    const Record *dover = ledger_fixture_record(ledger, LEVEL_LOCATION, "dover");
    expect_point(dover->facts.center, 31, 41);
    expect_point(dover->birthplace, 31, 41);
    expect_point(ledger_fixture_record(ledger, LEVEL_LOCATION, "deal")->facts.center, 50, 60);
    cr_expect(dover->facts.size == 40 && ledger_quota(ledger, "land")->scale == 4000);
    cr_expect_eq(ledger_fixture_record(ledger, LEVEL_AREA, "england")->facts.size, 7);
    cr_expect(ledger_first_frame(ledger)->canvas.width == 100);
}

Test(frame, shrinking_and_restoring_a_canvas_loses_nothing) {
    Slice text = ledger_fixture_add(ledger_fixture_first(),
                                    "'canvas':[10,5],'wrap':false,'first':[0,0,10,5]\n");
    const Record *dover = ledger_fixture_record(
        ledger_fixture_read(ledger_fixture_add(text, CANVAS)), LEVEL_LOCATION, "dover");
    expect_point(dover->facts.center, 10, 20);
    cr_expect_eq(dover->facts.size, 10);
}

Test(frame, a_ledger_can_be_replayed_onto_a_new_canvas) {
    Frame moved = placed((Canvas){120, 50, false}, 1, 20, 0);
    const Ledger *ledger =
        ledger_replay(test_arena(), ledger_fixture_history(ledger_fixture_first()),
                      (Replay){.frame = &moved}, test_diags());
    cr_assert(ledger);
    expect_point(ledger_fixture_record(ledger, LEVEL_LOCATION, "dover")->facts.center, 30, 20);
    cr_expect(frame_equal(ledger_frame(ledger), &moved));
}

#define TURNED "'canvas':[100,50],'wrap':true,'first':[95,0,195,50]\n"
#define CUT_OPEN "'canvas':[130,50],'wrap':false,'first':[125,0,225,50]"
#define GLOBE "'canvas':[100,50],'wrap':false,'first':[0,0,100,50],'bounds':[-180,-80,180,80]"
#define MERCATOR GLOBE ",'projection':'mercator'"

static const Record *dover_in(Slice text) {
    return ledger_fixture_record(ledger_fixture_read(text), LEVEL_LOCATION, "dover");
}

Test(frame, a_step_goes_on_from_the_previous_canvas_and_a_direct_one_does_not) {
    Slice turned = ledger_fixture_add(ledger_fixture_first(), TURNED);
    expect_point(dover_in(turned)->facts.center, 5, 20);
    expect_point(dover_in(ledger_fixture_add(turned, CUT_OPEN "\n"))->facts.center, 135, 20);
    Slice stepped = ledger_fixture_add(turned, CUT_OPEN ",'step':'placed'\n");
    expect_point(dover_in(stepped)->facts.center, 35, 20);
    stepped = ledger_fixture_add(
        stepped,
        "'canvas':[130,50],'wrap':true,'first':[225,0,325,50],'step':'placed','turn':[0,130]\n");
    expect_point(dover_in(stepped)->birthplace, 5, 20);
}

Test(frame, what_was_cropped_does_not_come_round) {
    Slice text = ledger_fixture_add(ledger_fixture_first(),
                                    "'canvas':[80,50],'wrap':true,'first':[-20,0,80,50]\n");
    text = ledger_fixture_add(
        text, "'canvas':[80,50],'wrap':true,'first':[20,0,120,50],'step':'placed','turn':[0,80]\n");
    expect_point(dover_in(text)->facts.center, -10, 20);
}

Test(frame, a_projection_moves_and_scales_each_row_by_its_latitude) {
    Slice text = ledger_fixture_add(ledger_fixture_first(), GLOBE
                                    "\n" SET("location", "dover", "'center':[10,4],'size':1000")
                                        SET("location", "deal", "'center':[10,25]")
                                            SET("location", "deal", "'size':1000"));
    text = ledger_fixture_add(text, MERCATOR ",'step':'projected'\n");
    // At 65.6 degrees: 25 - 25 * 1.5317 / 2.4362 rows down, and 0.573 / cos(65.6) times as high.
    expect_point(dover_in(text)->facts.center, 10, 9);
    cr_expect_float_eq(dover_in(text)->facts.size, 1387, 30);
    cr_expect_float_eq(
        ledger_fixture_record(ledger_fixture_read(text), LEVEL_LOCATION, "deal")->facts.size, 573,
        3);
    text = ledger_fixture_add(text, GLOBE ",'step':'projected'\n");
    expect_point(dover_in(text)->facts.center, 10, 4);
    cr_expect_eq(dover_in(text)->facts.size, 1000);
}

Test(frame, a_step_that_cannot_be_taken_is_damage) {
    static const char *const EVENTS[] = {MERCATOR ",'step':'projected'\n",
                                         GLOBE ",'step':'placed','turn':[5,0]\n",
                                         GLOBE ",'turn':[0,5]\n", GLOBE ",'step':'sideways'\n"};
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        Slice text = ledger_fixture_add(ledger_fixture_first(), EVENTS[i]);
        cr_expect_null(ledger_read(test_arena(), LEDGER_PATH, text, test_diags()), "%s", EVENTS[i]);
    }
    Slice first = ledger_fixture_add(ledger_fixture_empty(), GLOBE ",'step':'placed'\n");
    cr_expect_null(ledger_read(test_arena(), LEDGER_PATH, first, test_diags()));
}

Test(frame, a_merge_takes_over_their_canvas_with_its_steps) {
    Slice base = ledger_fixture_first();
    Slice ours = ledger_fixture_add(base, SET("location", "dover", "'center':[12,20]"));
    Slice theirs =
        ledger_fixture_add(ledger_fixture_add(base, TURNED), CUT_OPEN ",'step':'placed'\n");
    expect_point(
        dover_in(ledger_fixture_merge(ours, theirs, CUT_OPEN ",'step':'placed'\n"))->facts.center,
        37, 20);
}

// Each pixel has its own number.
static RunMap numbered(Canvas canvas) {
    RunMap map = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&map)) {
        for (int32_t x = 0; x < canvas.width; x++) {
            runmap_add(test_arena(), &map, x, x + 1, (uint32_t)(y * canvas.width + x));
        }
    }
    return map;
}

Test(frame, a_map_goes_where_its_points_go) {
    const Frame first = frame_first((Canvas){100, 50, true});
    const RunMap map = numbered(first.canvas);
    for (uint64_t trial = 0, seed = 1; trial < 60; trial++) {
        int32_t scale = 1 + (int32_t)test_random(&seed, 3);
        double shift = test_random(&seed, 400) / 2.0 - 100;
        Frame next = placed((Canvas){100 * scale, 50 * scale, trial % 2}, scale, shift, shift / 8);
        if (trial % 3 == 0) {
            next.step = STEP_PLACED;
            next.turn[1] = (Fixed)next.canvas.width * FIXED_ONE;
            cr_assert_null(frame_follow(&next, &first));
        }
        RunMap converted = frame_convert_map(test_arena(), &first, &next, &map);
        int32_t *pixels = NEW(test_arena(), int32_t, map.runs.count);
        int64_t covered = 0;
        FOR_EACH (run, converted.runs) {
            covered += run->x1 - run->x0;
            if (run->value != NONE) {
                pixels[run->value] += run->x1 - run->x0;
            }
        }
        cr_assert_eq(covered, (int64_t)next.canvas.width * next.canvas.height);
        FOR_ALL_RUNS (run, y, &map) {
            Point there = frame_convert_point(&first, &next, (Point){run->x0, y});
            bool is_shown = runmap_find(&converted, there) != NONE;
            cr_assert(!is_shown || runmap_at(&converted, there) == run->value, "trial %d",
                      (int)trial);
            bool is_inside = there.x >= scale && there.x < next.canvas.width - scale &&
                             there.y >= scale && there.y < next.canvas.height - scale;
            cr_assert(is_inside ? pixels[run->value] == scale * scale
                                : pixels[run->value] <= scale * scale);
        }
    }
}

Test(frame, a_shape_leaves_the_rest_of_a_converted_map_empty) {
    Frame first = frame_first((Canvas){100, 50, false});
    Frame half = placed((Canvas){60, 25, false}, 0.5, 10, 0);
    RunMap shape = runmap_of_box(test_arena(), first.canvas, (Box){20, 10, 40, 12}, 7);
    RunMap converted = frame_convert_map(test_arena(), &first, &half, &shape);
    cr_assert_eq(converted.runs.count, 25 + 2);
    const Run *run = &converted.runs.items[runmap_row(&converted, 5) + 1];
    cr_expect(run->x0 == 20 && run->x1 == 30 && run->value == 7 && run[1].value == NONE);
}
