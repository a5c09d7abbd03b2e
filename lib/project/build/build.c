#include "project/build/build.h"

#include "os/file.h"
#include "os/parallel.h"
#include "project/build/cache.h"
#include "project/build/steps.h"

BuildOptions build_defaults(void) {
    return (BuildOptions){
        .map = "map.json", .threads = parallel_processors(), .max_retired = NO_LIMIT_GIVEN};
}

typedef struct {
    const char *path;
    Transaction *transaction;
} PreviewFile;

static bool write_preview(void *context, FileParts png) {
    const PreviewFile *file = context;
    return transaction_stage(file->transaction, file->path, png.items, png.count) &&
           transaction_commit(file->transaction);
}

// Not where a gate might stop the draft.
static bool shows_preview_early(const BuildOptions *options) {
    return options->memo && options->draft && !options->dry_run && !options->locked &&
           !options->strict && options->max_retired == NO_LIMIT_GIVEN && !options->protect.count;
}

// Once the line is in the file, the same command again would make the edit twice.
static void hint_at_written_line(Arena *arena, const BuildResult *result, Diagnostics *diags) {
    bool is_held = diag_find(diags, DIAG_FILE_HELD) != NULL;
    if (!result->edits.files.count || (!is_held && !diag_find(diags, DIAG_WRITE_FAILED))) {
        return;
    }
    const EditFile *file = &result->edits.files.items[result->edits.files.count - 1];
    Slice found;
    if (file_read(arena, file->path, (Where){0}, &found, &(Diagnostics){.arena = arena}) &&
        slice_equal(found, file->contents)) {
        diag_hint(diags, "%s has the line already; %s, and run mapc build to finish", file->path,
                  is_held ? "close the file" : "check the disk and the permissions");
    }
}

static bool has_consent(const BuildOptions *options) {
    return !options->consent.ask || options->consent.ask(options->consent.context);
}

static void set_revision(Arena *arena, BuildResult *result) {
    const History *history = ledger_history(result->changes.ledger);
    result->revision.number = history->revisions.count;
    result->revision.id = history_id_text(arena, history, history->heads.items[0]);
}

static BuildResult build_loaded(Arena *arena, const BuildOptions *options,
                                const LoadedBuild *loaded, Transaction *transaction,
                                BuildCache *cache, Diagnostics *diags) {
    cache_note_loaded(cache, loaded, diags);
    PreviewFile file = {path_join(arena, loaded->output, OUTPUT_NAMES[OUTPUT_PREVIEW]),
                        transaction};
    EarlyPreview early = {shows_preview_early(options) ? write_preview : NULL, &file};
    BuildResult result = build_compile(arena, options, loaded, early, diags);
    if (!result.compiled) {
        return result;
    }
    set_revision(arena, &result);
    cache_note_compiled(cache, loaded, &result, diags);
    result.written = build_gate(arena, options, loaded, &result, diags) && !options->dry_run &&
                     has_consent(options) && build_commit(arena, options, &result, transaction);
    if (result.written) {
        cache_write(cache, &result);
    }
    return result;
}

BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    BuildResult result = {0};
    BuildCache *cache = cache_open(arena, options);
    if (cache_answer(cache, &result, diags)) {
        return result;
    }
    Arena *locks = arena_child(arena);
    Transaction *transaction = transaction_begin(locks, options->rollback, diags);
    const LoadedBuild *loaded = build_load(arena, options, transaction, diags);
    if (loaded) {
        result = build_loaded(arena, options, loaded, transaction, cache, diags);
        warnings_drop_allowed(&loaded->map, diags);
        hint_at_written_line(arena, &result, diags);
    }
    arena_destroy(locks);
    return result;
}
