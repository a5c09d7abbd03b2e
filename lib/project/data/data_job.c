#include "project/data/data_job.h"

#include "data/table_write.h"
#include "os/file.h"

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    MapFile map;
    Transaction *transaction;
    DataResult *result;
    Diagnostics *diags;
} DataJob;

static bool read_ledger(const DataJob *job, const char *path, bool locks) {
    if (!file_exists(path)) {
        diag_error(job->diags, DIAG_MISSING_LEDGER, (Where){.file = path},
                   "there is no ledger to hold the tables against");
        diag_hint(job->diags, "run mapc build first, which issues the keys");
        return false;
    }
    Slice text;
    if ((!locks || transaction_lock(job->transaction, path)) &&
        file_read(job->arena, path, (Where){0}, &text, job->diags)) {
        job->result->ledger = ledger_read(job->arena, path, text, job->diags);
    }
    return job->result->ledger != NULL;
}

static bool carry_tables(const DataJob *job) {
    bool sound = true;
    FOR_EACH (source, job->map.data) {
        DataTable *table = NEW(job->arena, DataTable, 1);
        if (!source->path) {
            continue;
        }
        if (data_table_read(job->arena, source, table, job->diags)) {
            PUSH(job->arena, job->result->tables,
                 carry_table(job->arena, table, job->result->ledger));
        } else {
            sound = false;
        }
    }
    return sound;
}

// A fill is measured on the map's pixels, so it takes a build, of the map that the ledger has.
static const Atlas *measure_fills(const DataJob *job) {
    BuildOptions options = *job->options;
    options.dry_run = true;
    Diagnostics found = {.arena = job->arena};
    BuildResult *built = NEW(job->arena, BuildResult, 1);
    const LoadedBuild *loaded = build_load(job->arena, &options, job->transaction, &found);
    if (loaded) {
        *built = build_compile(job->arena, &options, loaded, (EarlyPreview){0}, &found);
    }
    if (!built->compiled) {
        diag_append(job->diags, &found);
        return NULL;
    }
    if (built->changes_ledger) {
        diag_gate(job->diags, DIAG_LEDGER_OUTDATED, (Where){.file = built->ledger},
                  "the sources would change this ledger, so a column cannot be filled for it");
        diag_hint(job->diags, "run mapc build first");
        return NULL;
    }
    return &built->atlas;
}

// A gazetteer or the definitions of painted locations may serve as a table, but their rows are not
// ours to add and remove.
static bool check_is_only_data(const DataJob *job, const char *path) {
    Strings sources = map_file_sources(job->arena, &job->map);
    uint32_t uses = 0;
    FOR_VALUES (source, sources) {
        uses += string_equal(source, path) || file_is_same(source, path);
    }
    if (uses > 1) {
        diag_error(job->diags, DIAG_BAD_DATA, (Where){.file = path},
                   "the map is built from this file too, so its rows cannot be fixed");
        diag_hint(job->diags, "move its columns of data to a table of their own");
    }
    return uses <= 1;
}

// An editor knows nothing of the ledger's lock.
static bool check_unchanged(const DataJob *job, const DataTable *table) {
    const char *path = table->source->path;
    Slice now = table->file.saved;
    if (table->has_file && !file_read(job->arena, path, (Where){0}, &now, job->diags)) {
        return false;
    }
    if (file_exists(path) != table->has_file || !slice_equal(now, table->file.saved)) {
        diag_system(job->diags, DIAG_FILE_CHANGED, (Where){.file = path},
                    "this table changed while it was being fixed, so none was written");
        diag_hint(job->diags, "run again");
        return false;
    }
    return true;
}

static bool fix_tables(const DataJob *job) {
    const Atlas *atlas = NULL;
    bool writes = false;
    FOR_EACH (carried, job->result->tables) {
        const char *path = carried->table->source->path;
        Slice saved;
        if (!data_is_due(carried)) {
            continue;
        }
        if (!atlas && data_tally(carried).unwritten && !(atlas = measure_fills(job))) {
            return false;
        }
        if (!check_is_only_data(job, path) ||
            !table_write(job->arena, carried, atlas, &saved, job->diags)) {
            return false;
        }
        writes = !job->options->dry_run;
        if (writes && !transaction_stage(job->transaction, path, &saved, 1)) {
            return false;
        }
    }
    FOR_EACH (carried, job->result->tables) {
        if (writes && !check_unchanged(job, carried->table)) {
            return false;
        }
    }
    job->result->written = writes && transaction_commit(job->transaction);
    return job->result->written == writes;
}

bool data_run(Arena *arena, const BuildOptions *options, bool fix, DataResult *result,
              Diagnostics *diags) {
    *result = (DataResult){0};
    Arena *locks = arena_child(arena);
    DataJob job = {arena, options,
                   .transaction = transaction_begin(locks, options->rollback, diags),
                   .result = result, .diags = diags};
    bool done = map_file_read(arena, options->map, &job.map, diags) &&
                read_ledger(&job, options->ledger ? options->ledger : job.map.ledger,
                            fix && !options->dry_run) &&
                carry_tables(&job) && (!fix || fix_tables(&job));
    arena_destroy(locks);
    return done;
}
