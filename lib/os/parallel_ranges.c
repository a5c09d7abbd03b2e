#include "os/parallel_ranges.h"

#include "os/parallel.h"

enum { MOST_RANGES = 16, ITEMS_PER_RANGE = 512 };

typedef struct {
    void (*run)(void *context, TaskRange range);
    void *context;
    uint64_t count;
    uint32_t ranges;
} RangeJob;

static void run_range(void *context, Task task) {
    const RangeJob *job = context;
    job->run(job->context, (TaskRange){(uint32_t)(job->count * task.index / job->ranges),
                                       (uint32_t)(job->count * (task.index + 1) / job->ranges),
                                       task.keep, task.scratch});
}

void parallel_ranges(Arena *arena, int threads, uint32_t count,
                     void (*run)(void *context, TaskRange range), void *context) {
    RangeJob job = {run, context, count, MIN(count / ITEMS_PER_RANGE + 1, MOST_RANGES)};
    parallel_for(arena, threads, job.ranges, run_range, &job);
}
