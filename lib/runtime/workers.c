#include "mapc/runtime/workers.h"

#include "system.h"

#include <stdlib.h>

typedef struct {
    MapcWorkers *pool;
    uint32_t number;
    Thread *thread;
} Helper;

struct MapcWorkers {
    Monitor *monitor; // guards the fields down to `closing`
    MapcTask *task;
    void *context;
    uint32_t count, next, unfinished;
    bool closing;

    uint32_t helper_count;
    Helper helpers[];
};

// Called inside the monitor. Whoever is awake takes the next task, so a short run is over before
// the helpers have woken, and the caller never waits for one that has nothing in hand.
static void take_tasks(MapcWorkers *pool, uint32_t worker) {
    while (pool->next < pool->count) {
        uint32_t index = pool->next++;
        mapc__monitor_leave(pool->monitor);
        pool->task(pool->context, index, worker);
        mapc__monitor_enter(pool->monitor);
        if (--pool->unfinished == 0 && worker != 0) {
            mapc__monitor_wake_all(pool->monitor);
        }
    }
}

static void help(void *context) {
    Helper *helper = context;
    MapcWorkers *pool = helper->pool;
    mapc__monitor_enter(pool->monitor);
    while (!pool->closing) {
        take_tasks(pool, helper->number);
        mapc__monitor_wait(pool->monitor);
    }
    mapc__monitor_leave(pool->monitor);
}

MapcWorkers *mapc_workers_create(uint32_t threads) {
    threads = threads ? threads : mapc__system_processors();
    threads = threads < MAPC_MAX_WORKERS ? threads : MAPC_MAX_WORKERS;
    MapcWorkers *pool = calloc(1, sizeof *pool + threads * sizeof(Helper));
    if (!pool) {
        return NULL;
    }
    pool->monitor = mapc__monitor_create();
    if (!pool->monitor) {
        free(pool);
        return NULL;
    }
    for (; pool->helper_count + 1 < threads; pool->helper_count++) {
        Helper *helper = &pool->helpers[pool->helper_count];
        *helper = (Helper){.pool = pool, .number = pool->helper_count + 1};
        helper->thread = mapc__thread_start(help, helper);
        if (!helper->thread) {
            break;
        }
    }
    return pool;
}

void mapc_workers_destroy(MapcWorkers *workers) {
    if (!workers) {
        return;
    }
    mapc__monitor_enter(workers->monitor);
    workers->closing = true;
    mapc__monitor_wake_all(workers->monitor);
    mapc__monitor_leave(workers->monitor);
    for (uint32_t i = 0; i < workers->helper_count; i++) {
        mapc__thread_join(workers->helpers[i].thread);
    }
    mapc__monitor_destroy(workers->monitor);
    free(workers);
}

uint32_t mapc_workers_count(const MapcWorkers *workers) {
    return workers ? workers->helper_count + 1 : 1;
}

void mapc_workers_run(MapcWorkers *workers, uint32_t count, MapcTask *task, void *context) {
    if (count < 2 || mapc_workers_count(workers) == 1) {
        for (uint32_t i = 0; i < count; i++) {
            task(context, i, 0);
        }
        return;
    }
    mapc__monitor_enter(workers->monitor);
    workers->task = task;
    workers->context = context;
    workers->count = workers->unfinished = count;
    workers->next = 0;
    mapc__monitor_wake_all(workers->monitor);
    take_tasks(workers, 0);
    while (workers->unfinished) {
        mapc__monitor_wait(workers->monitor);
    }
    mapc__monitor_leave(workers->monitor);
}

struct MapcJob {
    void (*run)(void *context);
    void *context;
    Thread *thread;
    Monitor *monitor; // guards `done`, since MSVC lacks atomics in C
    bool done;
};

static void job_thread(void *context) {
    MapcJob *job = context;
    job->run(job->context);
    mapc__monitor_enter(job->monitor);
    job->done = true;
    mapc__monitor_leave(job->monitor);
}

MapcJob *mapc_job_start(void (*run)(void *context), void *context) {
    MapcJob *job = malloc(sizeof *job);
    Monitor *monitor = job ? mapc__monitor_create() : NULL;
    if (!monitor) {
        free(job);
        return NULL;
    }
    *job = (MapcJob){.run = run, .context = context, .monitor = monitor};
    job->thread = mapc__thread_start(job_thread, job);
    if (!job->thread) {
        job_thread(job);
    }
    return job;
}

bool mapc_job_done(const MapcJob *job) {
    mapc__monitor_enter(job->monitor);
    bool done = job->done;
    mapc__monitor_leave(job->monitor);
    return done;
}

void mapc_job_finish(MapcJob *job) {
    if (!job) {
        return;
    }
    if (job->thread) {
        mapc__thread_join(job->thread);
    }
    mapc__monitor_destroy(job->monitor);
    free(job);
}
