#include "mapc/runtime/loop.h"

#include "clamp.h"
#include "system.h"

// `owed` adds up time x tick rate x speed, and the speed is in percent.
#define WHOLE_TICK (100 * MAPC_SECOND)

// A longer stall counts as this long, which keeps `owed` in range at any rate and speed.
#define LONGEST_FRAME (60 * MAPC_SECOND)

static int64_t real_now(void *context) {
    (void)context;
    return mapc__system_now();
}

static void real_sleep(void *context, int64_t duration) {
    (void)context;
    mapc__system_sleep(duration);
}

MapcClock mapc_real_clock(void) {
    return (MapcClock){real_now, real_sleep, NULL};
}

static int64_t simulated_now(void *context) {
    return *(int64_t *)context;
}

static void simulated_sleep(void *context, int64_t duration) {
    *(int64_t *)context += duration;
}

MapcClock mapc_simulated_clock(int64_t *time) {
    return (MapcClock){simulated_now, simulated_sleep, time};
}

MapcPace mapc_default_pace(void) {
    return (MapcPace){.tick_rate = 25, .speed = 100, .max_catch_up = 10};
}

MapcLoop mapc_loop(MapcPace pace, MapcClock clock) {
    MapcLoop loop = {.pace = pace, .clock = clock};
    mapc_loop_resume(&loop);
    return loop;
}

void mapc_loop_resume(MapcLoop *loop) {
    loop->frame_start = loop->deadline = loop->clock.now(loop->clock.context);
}

void mapc_loop_begin_frame(MapcLoop *loop) {
    const MapcPace *pace = &loop->pace;
    int64_t now = loop->clock.now(loop->clock.context);
    loop->elapsed = clamp(now - loop->frame_start, 0, LONGEST_FRAME);
    loop->frame_start = now;
    int64_t most = clamp(pace->max_catch_up, 1, UINT32_MAX);
    if (pace->paused || pace->flat_out) {
        loop->due = pace->paused ? 0 : (uint32_t)most;
        return;
    }
    loop->owed += loop->elapsed * clamp(pace->tick_rate, 1, MAPC_MAX_TICK_RATE) *
                  clamp(pace->speed, 0, MAPC_MAX_SPEED);
    int64_t whole = loop->owed / WHOLE_TICK;
    loop->owed %= WHOLE_TICK;
    // The rest is forgiven. Carried over, it would make the game race after every stall.
    loop->due = (uint32_t)clamp(whole, 0, most);
    loop->dropped += (uint64_t)(whole - loop->due);
}

bool mapc_loop_next_tick(MapcLoop *loop) {
    if (loop->due == 0 || loop->pace.paused) {
        return false;
    }
    loop->due--;
    loop->ticks++;
    return true;
}

float mapc_loop_fraction(const MapcLoop *loop) {
    return loop->pace.flat_out ? 1.0F : (float)((double)loop->owed / (double)WHOLE_TICK);
}

void mapc_loop_end_frame(MapcLoop *loop) {
    loop->frames++;
    if (loop->pace.frame_cap == 0 || (loop->pace.flat_out && !loop->pace.paused)) {
        return;
    }
    int64_t now = loop->clock.now(loop->clock.context);
    int64_t period = (MAPC_SECOND + loop->pace.frame_cap - 1) / loop->pace.frame_cap;
    // Counted from the last deadline, so that oversleeping does not lower the frame rate.
    loop->deadline = clamp(loop->deadline + period, now, now + period);
    if (loop->deadline > now) {
        loop->clock.sleep(loop->clock.context, loop->deadline - now);
    }
}
