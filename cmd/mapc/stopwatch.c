#include "stopwatch.h"

#include "console.h"

typedef struct {
    const char *step;
    double seconds, processor_seconds; // at its start
} Lap;

struct Stopwatch {
    Arena *arena;
    Progress next;
    VEC(Lap) laps;
};

static void start_lap(Stopwatch *stopwatch, const char *step) {
    PUSH(stopwatch->arena, stopwatch->laps,
         (Lap){step, clock_seconds(), clock_processor_seconds()});
}

static void on_step(void *context, const char *step, int done) {
    Stopwatch *stopwatch = context;
    start_lap(stopwatch, step);
    progress_report(stopwatch->next, step, done);
}

Stopwatch *stopwatch_start(Arena *arena, Progress next) {
    return arena_copy(arena, &(Stopwatch){arena, next, .laps = {0}}, 1, sizeof(Stopwatch));
}

Progress stopwatch_progress(Stopwatch *stopwatch) {
    return (Progress){on_step, stopwatch};
}

void stopwatch_print(Stopwatch *stopwatch) {
    start_lap(stopwatch, NULL);
    for (const Lap *lap = stopwatch->laps.items; lap->step; lap++) {
        console_say(string_format(stopwatch->arena, "%8.3f s %8.3f processor s  %s\n",
                                  lap[1].seconds - lap->seconds,
                                  lap[1].processor_seconds - lap->processor_seconds, lap->step));
    }
}
