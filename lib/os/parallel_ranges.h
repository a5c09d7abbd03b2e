// Shares a loop over many small items out among threads.
#pragma once

#include "base/arena.h"

// The items `first` to `end` - 1. The arenas are those of a Task.
typedef struct {
    uint32_t first, end;
    Arena *keep, *scratch;
} TaskRange;

// As parallel_for(), with a task for each range of the indexes below `count`. The ranges do not
// depend on `threads`, and a short loop is one range.
void parallel_ranges(Arena *arena, int threads, uint32_t count,
                     void (*run)(void *context, TaskRange range), void *context);
