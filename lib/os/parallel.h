// Runs independent tasks on threads.
#pragma once

#include "base/arena.h"

typedef struct {
    uint32_t index;
    Arena *keep;    // for results: lives as long as the arena given to parallel_for()
    Arena *scratch; // emptied after each task
} Task;

// The processors that this process may use.
int parallel_processors(void);

// Calls `run` once for each index below `count`, starting them in order, and waits for all.
// A task writes only to its own results, so they cannot depend on `threads`. It may call
// parallel_for() in turn, with one of its own arenas. A task that runs out of memory fails `arena`.
void parallel_for(Arena *arena, int threads, uint32_t count, void (*run)(void *context, Task task),
                  void *context);

// Runs `job` on this thread, with `arena` to itself, and meanwhile `side` as a task on another.
// With one thread, `side` runs afterwards.
void parallel_beside(Arena *arena, int threads, void (*job)(void *context),
                     void (*side)(void *context, Task task), void *context);
