// Each file has a line, and then its bytes. The line has + to write it or - to remove it, the hash
// that it had, its size, and its name.
#include "project/export/journal.h"

#include "games/common/mod_folders.h"
#include "os/file.h"
#include "os/quiet_file.h"
#include "source/text/names.h"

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

// The real path of the mod, which may begin above the export's folder. Or NULL.
static const char *find_top(const Export *job, const Game *game) {
    Diagnostics told_later = {.arena = job->arena};
    Mod mod = mod_create(job->arena, game, &told_later);
    mod_add_destination(&mod, job->options.folder);
    return path_real(job->arena, path_in_folder(job, *mod_top(&mod) ? mod_top(&mod) : "."));
}

// What the real path of a name has below `top`, as far as it exists. NULL if it leads elsewhere.
static const char *existing_part(const Export *job, const char *top, const char *name) {
    const char *real = NULL;
    while (!(real = path_real(job->arena, path_in_folder(job, name)))) {
        if (string_equal(name, ".") || string_equal(path_name(name), "..")) {
            return NULL;
        }
        name = path_folder(job->arena, name);
    }
    return string_equal(real, top) ? "" : path_below(top, real);
}

// A mod may come from anyone, so its journal must not lead out of it, nor to what git would run.
static bool may_write(const Export *job, const char *top, const char *name) {
    enum { LONGEST_NAME = 4096 };
    bool is_plain = *name != '/' && !strpbrk(name, "\\:") && strlen(name) <= LONGEST_NAME;
    const char *part = top && is_plain ? existing_part(job, top, name) : NULL;
    const char *steps = string_format(job->arena, "/%s/%s/", part ? part : "", name);
    return part && !strstr(name_lower(job->arena, slice_of(steps)), "/.git/") &&
           !map_file_is_input(job->arena, &job->map, job->options.ledger,
                              path_in_folder(job, name));
}

// False if it is damaged.
static bool read_undone(const Export *job, const char *top, Slice rest, ExportFiles *files) {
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
        if (!may_write(job, top, file.name)) {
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

static bool finish_locked(const Export *job, const Game *game, Transaction *transaction) {
    const char *path = journal_path(job);
    Slice text;
    ExportFiles files = {0};
    if (!file_read(job->arena, path, (Where){0}, &text, job->diags)) {
        return false;
    }
    if (!read_undone(job, find_top(job, game), text, &files)) {
        diag_error(job->diags, DIAG_BAD_BASELINE, (Where){.file = path},
                   "an export that was cut short has left this file, and it is damaged");
        diag_hint(job->diags, "restore the mod as it was before that export, and delete this file");
        return false;
    }
    return export_stage_files(job, files, transaction) && transaction_commit(transaction) &&
           journal_remove(job, transaction);
}

bool journal_finish(const Export *job, const Game *game) {
    if (!file_exists(journal_path(job))) {
        return true;
    }
    Arena *scope = arena_child(job->arena);
    Transaction *transaction = transaction_begin(scope, job->options.rollback, job->diags);
    // The export that wrote it may have been running still.
    bool is_finished = journal_lock(job, transaction) &&
                       (!file_exists(journal_path(job)) || finish_locked(job, game, transaction));
    arena_destroy(scope);
    return is_finished;
}
