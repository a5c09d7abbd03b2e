#include "os/file.h"
#include "os/parallel.h"
#include "output/build_files.h"
#include "output/packing/map_pack.h"
#include "project/build/build.h"
#include "project/files/output_files.h"

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    const BuildResult *result;
    Transaction *transaction;
    Slice contents[OUTPUT_COUNT];
    bool staged;
} OutputJob;

static bool stage(const OutputJob *job, Output output) {
    const char *path = path_join(job->arena, job->result->output, OUTPUT_NAMES[output]);
    return !job->contents[output].bytes ||
           transaction_stage(job->transaction, path, &job->contents[output], 1);
}

static void make_table(void *context, Task task) {
    OutputJob *job = context;
    const BuildResult *result = job->result;
    if (task.index == 0) {
        job->contents[OUTPUT_HIERARCHY] =
            hierarchy_json(task.keep, &result->atlas, result->geography);
    } else {
        job->contents[OUTPUT_PACK] = map_pack(task.keep, &result->atlas, result->geography,
                                              result->changes.ledger, job->options->draft);
    }
}

static void stage_all_but_locations(void *context) {
    OutputJob *job = context;
    const BuildResult *result = job->result;
    // The ledger goes first, so that no output ever holds a key that it lacks.
    if (job->options->draft || !result->changes_ledger ||
        transaction_stage(job->transaction, result->ledger,
                          &ledger_history(result->changes.ledger)->text, 1)) {
        parallel_for(job->arena, job->options->threads, 2, make_table, job);
        job->staged =
            stage(job, OUTPUT_HIERARCHY) && stage(job, OUTPUT_PACK) && stage(job, OUTPUT_PREVIEW);
    }
}

// It keeps the threads busy while the rest waits for the disk.
static void draw_locations(void *context, Task task) {
    OutputJob *job = context;
    job->contents[OUTPUT_LOCATIONS] =
        locations_png(task.keep, &job->result->atlas, job->options->threads);
}

bool build_commit(Arena *arena, const BuildOptions *options, const BuildResult *result,
                  Transaction *transaction) {
    OutputJob job = {arena, options, result, transaction,
                     .contents = {[OUTPUT_PREVIEW] = result->preview}};
    progress_report(options->progress, "writing", 85);
    parallel_beside(arena, options->threads, stage_all_but_locations, draw_locations, &job);
    return job.staged && stage(&job, OUTPUT_LOCATIONS) && transaction_commit(transaction);
}
