#include "os/file.h"
#include "os/parallel.h"
#include "output/build_files.h"
#include "output/packing/map_pack.h"
#include "project/build/build.h"
#include "project/files/output_files.h"

enum { WORTH_A_COPY = 1 << 20 }; // bytes: a smaller file is joined, and written in one call

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    const BuildResult *result;
    Transaction *transaction;
    FileParts hierarchy;
    bool staged;
} OutputJob;

static const char *path_of(const OutputJob *job, Output output) {
    return path_join(job->arena, job->result->output, OUTPUT_NAMES[output]);
}

static bool stage(const OutputJob *job, Output output, Slice contents) {
    return transaction_stage(job->transaction, path_of(job, output), &contents, 1);
}

static bool stage_parts(const OutputJob *job, Output output, FileParts parts) {
    return file_parts_size(parts) < WORTH_A_COPY
               ? stage(job, output, file_parts_join(job->arena, parts))
               : transaction_stage(job->transaction, path_of(job, output), parts.items,
                                   parts.count);
}

static bool stage_in_order(const OutputJob *job, const char *path, const Slice *contents) {
    bool staged = transaction_stage(job->transaction, path, contents, 1);
    if (staged) {
        transaction_add_barrier(job->transaction);
    }
    return staged;
}

static bool stage_edit(const OutputJob *job) {
    bool staged = true;
    FOR_EACH (file, job->result->edits.files) {
        staged = staged && stage_in_order(job, file->path, &file->contents);
    }
    return staged;
}

// The disk takes each file while the next is made.
static void stage_all_but_hierarchy(void *context) {
    OutputJob *job = context;
    const BuildOptions *options = job->options;
    const BuildResult *result = job->result;
    const Ledger *ledger = result->changes.ledger;
    // An edit's line goes first, so that the ledger never records one that is lost. Then the
    // ledger, so that no output ever holds a key that it lacks.
    job->staged = stage_edit(job) &&
                  (options->draft || !result->changes_ledger ||
                   stage_in_order(job, result->ledger, &ledger_history(ledger)->text)) &&
                  stage(job, OUTPUT_PREVIEW, result->preview) &&
                  stage_parts(job, OUTPUT_PACK,
                              map_pack(job->arena, &result->atlas, result->geography, ledger,
                                       options->draft, options->threads)) &&
                  stage(job, OUTPUT_LOCATIONS, result->locations);
}

static void make_hierarchy(void *context, Task task) {
    OutputJob *job = context;
    job->hierarchy = hierarchy_json(task.keep, &job->result->atlas, job->result->geography,
                                    MAX(job->options->threads - 1, 1));
}

bool build_commit(Arena *arena, const BuildOptions *options, const BuildResult *result,
                  Transaction *transaction) {
    OutputJob job = {arena, options, result, .transaction = transaction};
    progress_report(options->progress, "writing", 85);
    parallel_beside(arena, options->threads, stage_all_but_hierarchy, make_hierarchy, &job);
    return job.staged && stage_parts(&job, OUTPUT_HIERARCHY, job.hierarchy) &&
           transaction_commit(transaction);
}
