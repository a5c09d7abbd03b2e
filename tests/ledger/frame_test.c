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
    cr_expect_eq(frame_convert_area(&first, &cropped, 77), 77);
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
    cr_expect_eq(frame_convert_area(&small, &first, 3), 300);
    cr_expect_eq(frame_convert_area(&first, &small, 3), 1);
    cr_expect_eq(frame_convert_area(&first, &small, 0), 0);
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
