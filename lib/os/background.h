// Runs one job at a time on another thread, for a caller that cannot put its own work into a
// function for parallel_beside(), or that may leave by a jump.
#pragma once

#include "base/arena.h"

typedef struct Background Background;

// `run` has an arena to itself. A reset of `arena` waits for it before any of that memory goes.
Background *background_create(Arena *arena, void (*run)(void *context, Arena *own), void *context);

// Starts the job, or runs it here if there is no thread to be had. It must not be running.
void background_start(Background *background);

// Fails the arena if the job ran out of memory.
void background_wait(Background *background);
