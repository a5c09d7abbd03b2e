// Ticks at a fixed rate, whatever the frame rate:
//
//     mapc_loop_begin_frame(&loop);
//     while (mapc_loop_next_tick(&loop)) { tick(); }
//     draw(mapc_loop_fraction(&loop));
//     mapc_loop_end_frame(&loop);
#ifndef MAPC_RUNTIME_LOOP_H
#define MAPC_RUNTIME_LOOP_H

#include "mapc/runtime/fault.h"

#include <stdint.h>

MAPC_BEGIN_DECLS

// Times are in nanoseconds.
#define MAPC_SECOND INT64_C(1000000000)

typedef struct MapcClock {
    int64_t (*now)(void *context);
    void (*sleep)(void *context, int64_t duration);
    void *context;
} MapcClock;

// The system's steady clock.
MapcClock mapc_real_clock(void);

// Reads `*time`, which moves only when someone sleeps or sets it.
MapcClock mapc_simulated_clock(int64_t *time);

#define MAPC_MAX_TICK_RATE 1000
#define MAPC_MAX_SPEED 100000

// These may be changed between frames. A number out of range counts as the nearest in range.
typedef struct MapcPace {
    uint32_t tick_rate;    // ticks a second at normal speed; from 1
    uint32_t speed;        // percent of normal
    uint32_t max_catch_up; // the most ticks before a frame is drawn; from 1
    uint32_t frame_cap;    // the most frames a second, or 0 for no cap
    bool paused;
    bool flat_out; // every frame runs max_catch_up ticks, and none sleeps
} MapcPace;

// 25 ticks a second at normal speed, at most 10 to a frame, and no frame cap.
MapcPace mapc_default_pace(void);

typedef struct MapcLoop {
    MapcPace pace;
    uint64_t ticks, frames; // so far
    uint64_t dropped;       // ticks given up, since catching up would have held back a frame
    int64_t elapsed;        // from the start of the last frame to the start of this one

    // The loop's own.
    MapcClock clock;
    int64_t frame_start, deadline;
    int64_t owed; // in 10^-11 of a tick, so that no rate or speed leaves a remainder
    uint32_t due;
} MapcLoop;

MapcLoop mapc_loop(MapcPace pace, MapcClock clock);

void mapc_loop_begin_frame(MapcLoop *loop);
bool mapc_loop_next_tick(MapcLoop *loop);

// How far to draw things from the previous tick's state toward the current one's: 0 to 1.
float mapc_loop_fraction(const MapcLoop *loop);

// Sleeps as long as the frame cap asks.
void mapc_loop_end_frame(MapcLoop *loop);

// Forgets the time since the last frame began, as after loading or sleeping.
void mapc_loop_resume(MapcLoop *loop);

MAPC_END_DECLS

#endif
