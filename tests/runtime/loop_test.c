#include "toy.h"

SUITE(loop);

#define MILLISECOND (MAPC_SECOND / 1000)

static uint32_t run_frame(MapcLoop *loop) {
    uint32_t ticks = 0;
    mapc_loop_begin_frame(loop);
    while (mapc_loop_next_tick(loop)) {
        ticks++;
    }
    mapc_loop_end_frame(loop);
    return ticks;
}

Test(loop, ticks_follow_the_clock_whatever_the_frames) {
    uint64_t seed = 1;
    for (int round = 0; round < 50; round++) {
        int64_t time = 12345;
        MapcPace pace = mapc_default_pace();
        pace.tick_rate = 1 + test_random(&seed, 60);
        pace.speed = 1 + test_random(&seed, 300);
        MapcLoop loop = mapc_loop(pace, mapc_simulated_clock(&time));
        for (int frame = 0; frame < 500; frame++) {
            time += test_random(&seed, 50 * MILLISECOND);
            run_frame(&loop);
        }
        int64_t due = (time - 12345) * pace.tick_rate * pace.speed / (100 * MAPC_SECOND);
        cr_assert_eq(loop.ticks, (uint64_t)due);
        cr_assert_eq(loop.dropped, 0);
    }
}

Test(loop, a_stall_costs_ten_ticks_and_no_race_follows) {
    int64_t time = 0;
    MapcLoop loop = mapc_loop(mapc_default_pace(), mapc_simulated_clock(&time));
    time += 4 * MAPC_SECOND;
    cr_expect_eq(run_frame(&loop), 10);
    cr_expect_eq(loop.dropped, 90);
    time += 40 * MILLISECOND;
    cr_expect_eq(run_frame(&loop), 1);
}

Test(loop, survives_any_clock_and_any_pace) {
    int64_t time = 0;
    MapcPace pace = {.tick_rate = UINT32_MAX, .speed = UINT32_MAX};
    MapcLoop loop = mapc_loop(pace, mapc_simulated_clock(&time));
    time = INT64_MAX / 2;
    cr_expect_eq(run_frame(&loop), 1);
    time = 0;
    cr_expect_eq(run_frame(&loop), 0);
}

Test(loop, drawing_gets_the_fraction_and_a_pause_holds_it) {
    int64_t time = 0;
    MapcLoop loop = mapc_loop(mapc_default_pace(), mapc_simulated_clock(&time));
    time += 50 * MILLISECOND;
    cr_expect_eq(run_frame(&loop), 1);
    cr_expect_eq(mapc_loop_fraction(&loop), 0.25F);
    loop.pace.paused = true;
    time += MAPC_SECOND + 7;
    cr_expect_eq(run_frame(&loop), 0);
    cr_expect_eq(mapc_loop_fraction(&loop), 0.25F);
    loop.pace.paused = false;
    time += 10 * MILLISECOND;
    cr_expect_eq(run_frame(&loop), 0);
    cr_expect_eq(mapc_loop_fraction(&loop), 0.5F);
}

Test(loop, a_frame_cap_sleeps_what_the_frame_left) {
    int64_t time = 0;
    MapcLoop loop = mapc_loop(mapc_default_pace(), mapc_simulated_clock(&time));
    loop.pace.frame_cap = 50;
    for (int frame = 0; frame < 100; frame++) {
        mapc_loop_begin_frame(&loop);
        time += frame % 20 * MILLISECOND;
        mapc_loop_end_frame(&loop);
    }
    cr_expect_eq(time, 2 * MAPC_SECOND);
}

Test(loop, flat_out_needs_no_time) {
    int64_t time = 0;
    MapcLoop loop = mapc_loop(mapc_default_pace(), mapc_simulated_clock(&time));
    loop.pace.frame_cap = 50;
    loop.pace.flat_out = true;
    cr_expect_eq(run_frame(&loop), 10);
    cr_expect_eq(time, 0);
}
