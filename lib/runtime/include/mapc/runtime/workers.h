// Threads: a pool that shares out a tick's work, and single jobs that run in the background.
#ifndef MAPC_RUNTIME_WORKERS_H
#define MAPC_RUNTIME_WORKERS_H

#include "mapc/runtime/fault.h"

#include <stdint.h>

MAPC_BEGIN_DECLS

typedef struct MapcWorkers MapcWorkers;

#define MAPC_MAX_WORKERS 256

// `threads` counts the caller's own, and 0 means one for each processor. There are fewer if the
// system grants no more. NULL if memory ran out.
MapcWorkers *mapc_workers_create(uint32_t threads);

// Takes NULL too.
void mapc_workers_destroy(MapcWorkers *workers);

// 1 for NULL, which everywhere stands for the calling thread alone.
uint32_t mapc_workers_count(const MapcWorkers *workers);

// `worker` is below mapc_workers_count(), and no two running tasks have the same: use it to pick
// scratch memory, never to decide a result.
typedef void MapcTask(void *context, uint32_t index, uint32_t worker);

// Runs the task for each index below `count`, and waits for all. One call at a time.
void mapc_workers_run(MapcWorkers *workers, uint32_t count, MapcTask *task, void *context);

typedef struct MapcJob MapcJob;

// Calls `run` on a thread of its own, or here and now if there is none to be had. NULL if memory
// ran out.
MapcJob *mapc_job_start(void (*run)(void *context), void *context);

// Never waits. Once it is true, all that the job wrote may be read.
bool mapc_job_done(const MapcJob *job);

// Waits for the job and frees it. Takes NULL too.
void mapc_job_finish(MapcJob *job);

MAPC_END_DECLS

#endif
