#include "os/parallel.h"

#include "os/native.h"

#include <stdatomic.h>

typedef struct {
    void (*run)(void *context, Task task);
    void *context;
    uint32_t count;
    atomic_size_t next;
    atomic_bool failed;
} TaskQueue;

typedef struct {
    TaskQueue *queue;
    Arena *keep;
    NativeThread thread;
} TaskRunner;

static void drain_queue(void *context) {
    TaskRunner *worker = context;
    TaskQueue *queue = worker->queue;
    Arena *scratch = arena_child(worker->keep);
    for (size_t index; !queue->failed && (index = queue->next++) < queue->count;) {
        queue->run(queue->context, (Task){(uint32_t)index, worker->keep, scratch});
        arena_reset(scratch);
    }
    arena_destroy(scratch);
}

static void run_tasks(void *context) {
    TaskRunner *worker = context;
    if (!arena_guard(worker->keep, drain_queue, worker)) {
        worker->queue->failed = true;
    }
}

static bool start_runner(TaskRunner *worker) {
    worker->thread = (NativeThread){.run = run_tasks, .context = worker};
    return native_start_thread(&worker->thread);
}

void parallel_for(Arena *arena, int threads, uint32_t count, void (*run)(void *context, Task task),
                  void *context) {
    TaskQueue queue = {.run = run, .context = context, .count = count};
    uint32_t wanted = MAX(MIN((uint32_t)MAX(threads, 1), count), 1);
    TaskRunner *workers = NEW(arena, TaskRunner, wanted);
    for (uint32_t i = 0; i < wanted; i++) {
        workers[i] = (TaskRunner){.queue = &queue, .keep = arena_child(arena)};
    }
    // The caller is the first worker, and does the share of any thread that cannot be started.
    uint32_t started = 1;
    while (started < wanted && start_runner(&workers[started])) {
        started++;
    }
    run_tasks(&workers[0]);
    for (uint32_t i = 1; i < started; i++) {
        native_join_thread(&workers[i].thread);
    }
    if (queue.failed) {
        arena_fail(arena);
    }
}

void parallel_beside(Arena *arena, int threads, void (*job)(void *context),
                     void (*side)(void *context, Task task), void *context) {
    TaskQueue queue = {.run = side, .context = context, .count = 1};
    TaskRunner worker = {.queue = &queue, .keep = arena_child(arena)};
    bool started = threads > 1 && start_runner(&worker);
    // The other thread must have ended before a failure leaves this function.
    if (!arena_guard(arena, job, context)) {
        queue.failed = true;
    }
    if (started) {
        native_join_thread(&worker.thread);
    } else {
        run_tasks(&worker);
    }
    if (queue.failed) {
        arena_fail(arena);
    }
}
