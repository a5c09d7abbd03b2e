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
    EditsFile edits;
    uint32_t first_pending; // the index of the first line that the ledger has yet to record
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

// A `set` that follows a pending line waits for the build that records that.
static bool read_settings(DataJob *job, DataTables *tables) {
    DataResult *result = job->result;
    result->edits = job->map.edits;
    if (!edits_file_read(job->arena, result->edits, result->ledger, &job->edits, job->diags)) {
        return false;
    }
    EditLines lines = {0};
    bool waits = false;
    FOR_EACH (line, job->edits.lines) {
        waits |= line->state == LINE_PENDING && !line->is_set;
        job->first_pending += !waits;
        if (!waits || line->state == LINE_APPLIED) {
            PUSH(job->arena, lines, *line);
        } else if (line->is_set) {
            PUSH(job->arena, result->waiting, line->number);
        }
    }
    uint32_t failures = job->diags->failures;
    result->sets =
        set_lines_read(job->arena, result->edits, lines, result->ledger, tables, job->diags);
    return job->diags->failures == failures;
}

static bool carry_tables(DataJob *job, DataTask task) {
    DataTables tables = {0};
    bool sound = true;
    FOR_EACH (source, job->map.data) {
        DataTable table;
        sound &= data_table_read(job->arena, &job->map, source, &table, job->diags);
        PUSH(job->arena, tables, table);
    }
    if (!sound || !read_settings(job, &tables)) {
        return false;
    }
    FOR_EACH (table, tables) {
        if (table->source->path && (task != DATA_FIX_SET || table->settings.count)) {
            PUSH(job->arena, job->result->tables,
                 carry_table(job->arena, table, job->result->ledger));
        }
    }
    return true;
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

// An editor knows nothing of the ledger's lock.
static bool check_unchanged(const DataJob *job, const char *path, bool was_there, Slice saved) {
    Slice now = saved;
    if (was_there && !file_read(job->arena, path, (Where){0}, &now, job->diags)) {
        return false;
    }
    if (file_exists(path) != was_there || !slice_equal(now, saved)) {
        diag_system(job->diags, DIAG_FILE_CHANGED, (Where){.file = path},
                    "this file changed while the tables were being fixed, so none was written");
        diag_hint(job->diags, "run again");
        return false;
    }
    return true;
}

static bool check_all_unchanged(const DataJob *job) {
    FOR_EACH (carried, job->result->tables) {
        const DataTable *table = carried->table;
        if (!check_unchanged(job, table->source->path, table->has_file, table->file.saved)) {
            return false;
        }
    }
    return !job->result->sets.count ||
           check_unchanged(job, job->edits.path, true, job->edits.decoded.saved);
}

static bool stage_file(const DataJob *job, const char *path, Slice contents) {
    if (job->options->dry_run) {
        return true;
    }
    bool staged = transaction_stage(job->transaction, path, &contents, 1);
    if (staged && job->result->sets.count) {
        transaction_add_barrier(job->transaction);
    }
    return staged;
}

// With these lines in the place of those that are due.
static bool stage_edits(const DataJob *job, Strings lines) {
    return stage_file(job, job->edits.path,
                      edits_file_with_sets(job->arena, &job->edits, job->first_pending, lines));
}

static bool stage_tables(const DataJob *job) {
    const Atlas *atlas = NULL;
    FOR_EACH (carried, job->result->tables) {
        const char *path = carried->table->source->path;
        Slice saved;
        if (!data_is_due(carried)) {
            continue;
        }
        if (!atlas && data_tally(carried).unwritten && !(atlas = measure_fills(job))) {
            return false;
        }
        if (carried->table->is_source) {
            diag_error(job->diags, DIAG_BAD_DATA, (Where){.file = path},
                       "the map is built from this file too, so its rows cannot be fixed");
            diag_hint(job->diags, "move its columns of data to a table of their own");
            return false;
        }
        if (!table_write(job->arena, carried, atlas, &saved, job->diags) ||
            !stage_file(job, path, saved)) {
            return false;
        }
    }
    return true;
}

// Whether a split or a join carries a value after it is set.
static bool carries_settings(const DataResult *result) {
    FOR_EACH (carried, result->tables) {
        FOR_EACH (setting, carried->table->settings) {
            if (setting->step != NONE) {
                return true;
            }
        }
    }
    return false;
}

// The lines go last, so a kill loses none. But it may leave them beside a table that has their
// values, where one that is carried would count twice. So those first give way to their outcome.
static bool fix_tables(const DataJob *job) {
    DataResult *result = job->result;
    bool is_carried = carries_settings(result);
    bool is_due = false;
    Strings outcome = {0};
    FOR_EACH (carried, result->tables) {
        is_due |= data_is_due(carried);
        if (is_carried) {
            set_lines_add_carried(job->arena, carried, &outcome);
        }
    }
    if ((is_carried && !stage_edits(job, outcome)) || !stage_tables(job) ||
        (!is_carried && result->sets.count && !stage_edits(job, (Strings){0}))) {
        return false;
    }
    if (!is_due || job->options->dry_run) {
        return true;
    }
    result->written =
        check_all_unchanged(job) && transaction_commit(job->transaction) &&
        (!is_carried || (stage_edits(job, (Strings){0}) && transaction_commit(job->transaction)));
    return result->written;
}

bool data_run(Arena *arena, const BuildOptions *options, DataTask task, DataResult *result,
              Diagnostics *diags) {
    *result = (DataResult){0};
    bool fix = task != DATA_LIST;
    Arena *locks = arena_child(arena);
    DataJob job = {arena, options,
                   .transaction = transaction_begin(locks, options->rollback, diags),
                   .result = result, .diags = diags};
    bool done = map_file_read(arena, options->map, &job.map, diags) &&
                map_file_check_case(arena, &job.map, options->ledger, diags) &&
                read_ledger(&job, options->ledger ? options->ledger : job.map.ledger,
                            fix && !options->dry_run) &&
                carry_tables(&job, task) && (!fix || fix_tables(&job));
    arena_destroy(locks);
    return done;
}
