// Times the steps of a job, for --timings.
#pragma once

#include "base/arena.h"
#include "base/progress.h"

typedef struct Stopwatch Stopwatch;

// `next` is told of each step as well.
Stopwatch *stopwatch_start(Arena *arena, Progress next);

Progress stopwatch_progress(Stopwatch *stopwatch);

// Ends the last step, and prints a line for each to standard error.
void stopwatch_print(Stopwatch *stopwatch);
