// Only one thread can stage files. While it stages some, the others make the next.
#include "os/file.h"
#include "os/parallel.h"
#include "os/quiet_file.h"
#include "output/build_files.h"
#include "output/packing/map_pack.h"
#include "project/build/build.h"
#include "project/files/output_files.h"

enum { WORTH_A_COPY = 1 << 20 }; // bytes: a smaller file is joined, and written in one call

typedef struct {
    Arena *arena, *pack_arena;
    const BuildOptions *options;
    BuildResult *result;
    Transaction *transaction;
    FileParts pack, hierarchy;
    bool staged;
} OutputJob;

static bool stage(const OutputJob *job, Output output, FileParts parts) {
    Slice whole;
    if (file_parts_size(parts) < WORTH_A_COPY) {
        whole = file_parts_join(job->arena, parts);
        parts = (FileParts){&whole, 1, 1};
    }
    if (job->options->cache.program) {
        job->result->output_hashes[output] = file_hash_of_parts(parts.items, parts.count);
    }
    const char *path = path_join(job->arena, job->result->output, OUTPUT_NAMES[output]);
    return transaction_stage(job->transaction, path, parts.items, parts.count);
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

// An edit's line goes first, so that the ledger never records one that is lost. Then the ledger, so
// that no output ever holds a key that it lacks.
static void stage_ledger_and_preview(void *context) {
    OutputJob *job = context;
    const BuildResult *result = job->result;
    job->staged =
        stage_edit(job) &&
        (job->options->draft || !result->changes_ledger ||
         stage_in_order(job, result->ledger, &ledger_history(result->changes.ledger)->text)) &&
        stage(job, OUTPUT_PREVIEW, result->preview);
}

static void make_pack(void *context, Task task) {
    OutputJob *job = context;
    const BuildResult *result = job->result;
    job->pack_arena = task.keep;
    job->pack = map_pack(task.keep, &result->atlas, result->geography, result->changes.ledger,
                         job->options->draft, job->options->threads);
}

static void stage_pack_and_locations(void *context) {
    OutputJob *job = context;
    job->staged = stage(job, OUTPUT_PACK, job->pack);
    arena_destroy(job->pack_arena);
    job->staged = job->staged && stage(job, OUTPUT_LOCATIONS, job->result->locations);
}

static void make_hierarchy(void *context, Task task) {
    OutputJob *job = context;
    job->hierarchy = hierarchy_json(task.keep, &job->result->atlas, job->result->geography,
                                    job->options->threads);
}

bool build_commit(Arena *arena, const BuildOptions *options, BuildResult *result,
                  Transaction *transaction) {
    OutputJob job = {arena, .options = options, .result = result, .transaction = transaction};
    progress_report(options->progress, "writing", 85);
    parallel_beside(arena, options->threads, stage_ledger_and_preview, make_pack, &job);
    if (job.staged) {
        parallel_beside(arena, options->threads, stage_pack_and_locations, make_hierarchy, &job);
    }
    return job.staged && stage(&job, OUTPUT_HIERARCHY, job.hierarchy) &&
           transaction_commit(transaction);
}
