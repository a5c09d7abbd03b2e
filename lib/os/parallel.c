#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity

#include "os/parallel.h"

#include "base/geometry.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    void (*run)(void *context, Task task);
    void *context;
    uint32_t count;
    atomic_size_t next;
    atomic_bool failed;
} Queue;

typedef struct {
    Queue *queue;
    Arena *keep;
    pthread_t thread;
} Worker;

int parallel_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? MAX(CPU_COUNT(&allowed), 1) : 1;
}

static void drain_queue(void *context) {
    Worker *worker = context;
    Queue *queue = worker->queue;
    Arena *scratch = arena_child(worker->keep);
    for (size_t index; !queue->failed && (index = queue->next++) < queue->count;) {
        queue->run(queue->context, (Task){(uint32_t)index, worker->keep, scratch});
        arena_reset(scratch);
    }
    arena_destroy(scratch);
}

static void *work(void *context) {
    Worker *worker = context;
    if (!arena_guard(worker->keep, drain_queue, worker)) {
        worker->queue->failed = true;
    }
    return NULL;
}

void parallel_for(Arena *arena, int threads, uint32_t count, void (*run)(void *context, Task task),
                  void *context) {
    Queue queue = {.run = run, .context = context, .count = count};
    uint32_t wanted = MAX(MIN((uint32_t)MAX(threads, 1), count), 1);
    Worker *workers = NEW(arena, Worker, wanted);
    for (uint32_t i = 0; i < wanted; i++) {
        workers[i] = (Worker){.queue = &queue, .keep = arena_child(arena)};
    }
    // The caller is the first worker, and does the share of any thread that cannot be started.
    uint32_t started = 1;
    while (started < wanted &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0) {
        started++;
    }
    work(&workers[0]);
    for (uint32_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    if (queue.failed) {
        arena_fail(arena);
    }
}

void parallel_beside(Arena *arena, int threads, void (*job)(void *context),
                     void (*side)(void *context, Task task), void *context) {
    Queue queue = {.run = side, .context = context, .count = 1};
    Worker worker = {.queue = &queue, .keep = arena_child(arena)};
    bool started = threads > 1 && pthread_create(&worker.thread, NULL, work, &worker) == 0;
    // The other thread must have ended before a failure leaves this function.
    if (!arena_guard(arena, job, context)) {
        queue.failed = true;
    }
    if (started) {
        pthread_join(worker.thread, NULL);
    } else {
        work(&worker);
    }
    if (queue.failed) {
        arena_fail(arena);
    }
}
