// Each file has a line, and then its bytes. The line has + to write it or - to remove it, the hash
// that it had, its size, and its name.
#include "project/export/journal.h"

#include "os/file.h"
#include "os/quiet_file.h"

#include <inttypes.h>

enum { DIGITS = 16, HASH_AT = 2, SIZE_AT = HASH_AT + DIGITS + 1, NAME_AT = SIZE_AT + DIGITS + 1 };

static const char *path_in_folder(const Export *job, const char *name) {
    return path_join(job->arena, job->options.folder, name);
}

static const char *journal_path(const Export *job) {
    return path_in_folder(job, "mapc-export");
}

// 0 for one that is not there.
static uint64_t hash_of_file(const Export *job, const char *name) {
    Arena *scratch = arena_child(job->arena);
    uint64_t hash = 0;
    bool is_read = file_hash(scratch, path_in_folder(job, name), &hash);
    arena_destroy(scratch);
    return is_read ? hash : 0;
}

bool journal_lock(const Export *job, Transaction *transaction) {
    return transaction_lock(transaction, journal_path(job));
}

bool journal_stage(const Export *job, Transaction *transaction) {
    VEC(Slice) parts = {0};
    FOR_EACH (file, job->files) {
        Slice contents = file->is_removed ? slice_of("") : file->contents;
        PUSH(job->arena, parts,
             slice_of(string_format(job->arena, "%c %016" PRIx64 " %016" PRIx64 " %s\n",
                                    file->is_removed ? '-' : '+', hash_of_file(job, file->name),
                                    (uint64_t)contents.size, file->name)));
        PUSH(job->arena, parts, contents);
    }
    bool is_staged = transaction_stage(transaction, journal_path(job), parts.items, parts.count);
    if (is_staged) {
        transaction_add_barrier(transaction);
    }
    return is_staged;
}

bool journal_remove(const Export *job, Transaction *transaction) {
    return transaction_remove(transaction, journal_path(job)) && transaction_commit(transaction);
}

// A mod may come from anyone, so its journal must not lead out of it.
static bool may_write(const Export *job, const char *name) {
    const char *between_slashes = string_format(job->arena, "/%s/", name);
    return !strstr(between_slashes, "/../") && !strstr(between_slashes, "//") &&
           !strpbrk(name, "\\:") &&
           !map_file_is_input(job->arena, &job->map, job->options.ledger,
                              path_in_folder(job, name));
}

// False if it is damaged.
static bool read_undone(const Export *job, Slice rest, ExportFiles *files) {
    for (Slice line; slice_next_line(&rest, &line);) {
        uint64_t old_hash = 0;
        uint64_t size = 0;
        if (line.size <= NAME_AT ||
            !slice_as_hex((Slice){line.bytes + HASH_AT, DIGITS}, &old_hash) ||
            !slice_as_hex((Slice){line.bytes + SIZE_AT, DIGITS}, &size) || size > rest.size) {
            return false;
        }
        ExportFile file = {slice_copy(job->arena, slice_from(line, NAME_AT)),
                           .contents = {rest.bytes, (size_t)size},
                           .is_removed = line.bytes[0] == '-'};
        rest = slice_from(rest, file.contents.size);
        if (!may_write(job, file.name)) {
            return false;
        }
        // A removal that is done may have left its side file.
        uint64_t hash = hash_of_file(job, file.name);
        if (hash == old_hash || (file.is_removed && !file_exists(path_in_folder(job, file.name)))) {
            PUSH(job->arena, *files, file);
        }
    }
    return true;
}

static bool finish_locked(const Export *job, Transaction *transaction) {
    const char *path = journal_path(job);
    Slice text;
    ExportFiles files = {0};
    if (!file_read(job->arena, path, (Where){0}, &text, job->diags)) {
        return false;
    }
    if (!read_undone(job, text, &files)) {
        diag_error(job->diags, DIAG_BAD_BASELINE, (Where){.file = path},
                   "an export that was cut short has left this file, and it is damaged");
        diag_hint(job->diags, "restore the mod as it was before that export, and delete this file");
        return false;
    }
    return export_stage_files(job, files, transaction) && transaction_commit(transaction) &&
           journal_remove(job, transaction);
}

bool journal_finish(const Export *job) {
    if (!file_exists(journal_path(job))) {
        return true;
    }
    Arena *scope = arena_child(job->arena);
    Transaction *transaction = transaction_begin(scope, job->options.rollback, job->diags);
    // The export that wrote it may have been running still.
    bool is_finished = journal_lock(job, transaction) &&
                       (!file_exists(journal_path(job)) || finish_locked(job, transaction));
    arena_destroy(scope);
    return is_finished;
}
