#include "os/transaction.h"

#include "os/held.h"
#include "os/native.h"
#include "os/system.h"

#include <errno.h>
#include <stdatomic.h>

#define STAGED_ENDING ".partial"
#define LOCK_ENDING ".lock"

enum { SPARE_DESCRIPTORS = 64 }; // for whatever else the job opens

// A removal is an empty staged file, which shows before the commit that its folder can be changed.
typedef enum { CREATED_FOLDER, CREATED_LOCK, CREATED_STAGED, CREATED_REMOVAL } CreatedType;

// Something of ours among the user's files. A file is locked for as long as it is open.
typedef struct Created {
    CreatedType type;
    const char *path;
    const char *folder; // that it lies in
    const char *target; // what a file locks, replaces or removes
    int descriptor;     // -1 for a folder, and for a file that is closed
    bool is_pending;    // a file that has not moved yet
    bool is_barrier;
    struct Created *earlier, *later;
} Created;

// A list, since it grows while the rollback is held off, where nothing may be allocated.
struct Transaction {
    Arena *arena;
    Diagnostics *diags;
    Rollback *rollback;
    Created *first, *last;
    uint32_t open_count;
};

struct Rollback {
    atomic_bool is_held;
    const Transaction *open; // or NULL
};

// Only a process that is ending ever waits here. Allocate nothing while it is held: a failure would
// not come back.
static void hold_rollback(Rollback *rollback) {
    while (atomic_exchange(&rollback->is_held, true)) {
        clock_sleep(1);
    }
}

static void undo_transaction(const Transaction *transaction) {
    for (const Created *created = transaction->last; created; created = created->earlier) {
        if (created->type == CREATED_FOLDER) {
            native_remove_empty_folder(created->path);
        } else if (created->is_pending) {
            native_remove(created->descriptor, created->path);
        }
    }
}

Rollback *rollback_create(Arena *arena) {
    return NEW(arena, Rollback, 1);
}

void rollback_before_exit(Rollback *rollback) {
    hold_rollback(rollback);
    if (rollback->open) {
        undo_transaction(rollback->open);
    }
}

static void end_transaction(void *resource) {
    const Transaction *transaction = resource;
    hold_rollback(transaction->rollback);
    undo_transaction(transaction);
    transaction->rollback->open = NULL;
    transaction->rollback->is_held = false;
}

Transaction *transaction_begin(Arena *arena, Rollback *rollback, Diagnostics *diags) {
    rollback = rollback ? rollback : rollback_create(arena);
    Transaction *transaction = NEW(arena, Transaction, 1);
    *transaction = (Transaction){arena, diags, .rollback = rollback};
    arena_defer(arena, end_transaction, transaction);
    hold_rollback(rollback);
    rollback->open = transaction;
    rollback->is_held = false;
    return transaction;
}

static bool report_failure(Transaction *transaction, const char *action, const char *path) {
    if (errno == EBUSY) {
        held_report(transaction->diags, (Where){0}, action, path);
        return false;
    }
    diag_system(transaction->diags, DIAG_WRITE_FAILED, (Where){0}, "cannot %s %s: %s", action, path,
                error_text(transaction->arena, errno));
    diag_hint(transaction->diags, "check the path, its permissions and the free space on its disk");
    return false;
}

// Makes the file or folder and lists it, in one step that no rollback divides. NULL with errno set.
static Created *create_path(Transaction *transaction, CreatedType type, const char *path,
                            const char *target) {
    Created *created = NEW(transaction->arena, Created, 1);
    *created =
        (Created){type, path, path_folder(transaction->arena, path), target, .descriptor = -1};
    hold_rollback(transaction->rollback);
    if (type != CREATED_FOLDER) {
        created->descriptor = native_open_locked(path, true);
        created->is_pending = created->descriptor >= 0;
    }
    bool made = type == CREATED_FOLDER ? native_make_folder(path) : created->descriptor >= 0;
    if (made) {
        created->earlier = transaction->last;
        *(created->earlier ? &created->earlier->later : &transaction->first) = created;
        transaction->last = created;
    }
    transaction->rollback->is_held = false;
    return made ? created : NULL;
}

static bool make_folders(Transaction *transaction, const char *folder) {
    if (file_is_folder(folder)) {
        return true;
    }
    const char *parent = path_folder(transaction->arena, folder);
    if (!string_equal(parent, folder) && !make_folders(transaction, parent)) {
        return false;
    }
    return create_path(transaction, CREATED_FOLDER, folder, NULL) ||
           (errno == EEXIST && file_is_folder(folder)) ||
           report_failure(transaction, "make the folder", folder);
}

static Created *hold_side_file(Transaction *transaction, const char *path, CreatedType type) {
    Arena *arena = transaction->arena;
    const char *resolved = type == CREATED_REMOVAL ? NULL : path_real(arena, path);
    if (type != CREATED_REMOVAL && !resolved && errno != ENOENT && errno != ENOTDIR) {
        // It may be a link, which a rename would replace.
        report_failure(transaction, "write", path);
        return NULL;
    }
    const char *target = resolved ? resolved : slice_copy(arena, slice_of(path));
    const char *side =
        string_format(arena, "%s%s", target, type == CREATED_LOCK ? LOCK_ENDING : STAGED_ENDING);
    if (!make_folders(transaction, path_folder(arena, target))) {
        return NULL;
    }
    Created *file = create_path(transaction, type, side, target);
    if (!file && errno == EWOULDBLOCK) {
        diag_system(transaction->diags, DIAG_LOCK_HELD, (Where){.file = path},
                    "another process is writing this file");
        diag_hint(transaction->diags, "run again when it has finished");
    } else if (!file && errno == ENOLCK) {
        diag_system(transaction->diags, DIAG_LOCK_HELD, (Where){.file = path},
                    "another process is writing this file, or was killed at it; this drive has no "
                    "locks to tell which");
        diag_hint(transaction->diags,
                  "if no other mapc is running, delete %s and any other *" LOCK_ENDING
                  " and *" STAGED_ENDING " files that it left",
                  side);
    } else if (!file) {
        report_failure(transaction, "write", side);
    }
    return file;
}

bool transaction_lock(Transaction *transaction, const char *path) {
    const Created *lock = hold_side_file(transaction, path, CREATED_LOCK);
    if (!lock) {
        return false;
    }
    // What a killed run had staged would otherwise stay until the file next changes.
    const char *staged = transaction_staged_path(transaction->arena, lock->target);
    int abandoned = native_open_locked(staged, false);
    if (abandoned >= 0) {
        native_remove(abandoned, staged);
    }
    return true;
}

const char *transaction_staged_path(Arena *arena, const char *path) {
    return string_format(arena, "%s" STAGED_ENDING, path);
}

bool transaction_is_staged(Arena *arena, const char *path) {
    size_t size = strlen(path);
    size_t ending = strlen(STAGED_ENDING);
    return size > ending && string_equal(path + size - ending, STAGED_ENDING) &&
           file_exists(slice_copy(arena, (Slice){path, size - ending}));
}

// Keeps a staged file open, and so locked, unless the system's limit on open files is near.
static bool keep_or_close(Transaction *transaction, Created *file) {
    uint32_t wanted = transaction->open_count + SPARE_DESCRIPTORS;
    if (!transaction->open_count || file_allow_open(wanted) == wanted) {
        transaction->open_count++;
        return true;
    }
    if (!native_sync(file->descriptor)) {
        return false;
    }
    hold_rollback(transaction->rollback);
    native_close(file->descriptor);
    file->descriptor = -1;
    transaction->rollback->is_held = false;
    return true;
}

static bool stage_as(Transaction *transaction, CreatedType type, const char *path,
                     const Slice *parts, size_t count) {
    if (file_is_folder(path)) {
        errno = EISDIR; // found now, since the rename would fail halfway through the commit
        return report_failure(transaction, "write", path);
    }
    Created *file = hold_side_file(transaction, path, type);
    return file && ((native_write(file->descriptor, parts, count, file->target) &&
                     keep_or_close(transaction, file)) ||
                    report_failure(transaction, "write", path));
}

bool transaction_remove(Transaction *transaction, const char *path) {
    return stage_as(transaction, CREATED_REMOVAL, path, NULL, 0);
}

bool transaction_stage(Transaction *transaction, const char *path, const Slice *parts,
                       size_t count) {
    return stage_as(transaction, CREATED_STAGED, path, parts, count);
}

void file_remove(const char *path) {
    native_remove(-1, path);
}

void transaction_add_barrier(Transaction *transaction) {
    transaction->last->is_barrier = true;
}

// How far a commit came. `action` is NULL unless it failed, with errno set.
typedef struct {
    const char *action, *path;
    const char *replaced; // the first file, once it has moved
} RenameOutcome;

// A file in a new folder is durable only once that folder is.
static const char *sync_way_to(const Created *file) {
    for (const Created *created = file; created; created = created->earlier) {
        if ((created == file || created->type == CREATED_FOLDER) &&
            !native_sync_folder(created->folder)) {
            return created->folder;
        }
    }
    return NULL;
}

static RenameOutcome remove_targets(const Transaction *transaction, const char *replaced) {
    for (Created *file = transaction->first; file; file = file->later) {
        if (file->type != CREATED_REMOVAL || !file->is_pending) {
            continue;
        }
        for (HeldFile held = {0}; !native_unlink(file->target);) {
            if (!held_try_again(&held)) {
                return (RenameOutcome){"remove", file->target, replaced};
            }
        }
        native_remove(file->descriptor, file->path);
        file->descriptor = -1;
        file->is_pending = false;
    }
    return (RenameOutcome){0};
}

static RenameOutcome move_staged(const Transaction *transaction) {
    const char *replaced = NULL;
    for (Created *file = transaction->first; file; file = file->later) {
        if (file->type != CREATED_STAGED || !file->is_pending) {
            continue;
        }
        if (file->descriptor < 0) {
            file->descriptor = native_open_locked(file->path, false);
        }
        for (HeldFile held = {0};
             file->descriptor < 0 || !native_replace(file->descriptor, file->path, file->target);) {
            if (!held_try_again(&held)) {
                return (RenameOutcome){"replace", file->target, replaced};
            }
        }
        file->descriptor = -1;
        file->is_pending = false;
        const char *unsynced = replaced && !file->is_barrier ? NULL : sync_way_to(file);
        replaced = replaced ? replaced : file->target;
        if (unsynced) {
            return (RenameOutcome){"sync the folder", unsynced, replaced};
        }
    }
    return remove_targets(transaction, replaced);
}

// Before the first file moves, so that one which Excel holds leaves the others as they were too.
static bool wait_for_targets(Transaction *transaction) {
    for (const Created *file = transaction->first; file; file = file->later) {
        bool is_due = file->type != CREATED_LOCK && file->is_pending;
        for (HeldFile held = {0}; is_due && native_is_held(file->target);) {
            if (!held_try_again(&held)) {
                return report_failure(
                    transaction, file->type == CREATED_STAGED ? "replace" : "remove", file->target);
            }
        }
    }
    return true;
}

bool transaction_commit(Transaction *transaction) {
    for (const Created *file = transaction->first; file; file = file->later) {
        if (file->type == CREATED_STAGED && file->descriptor >= 0 &&
            !native_sync(file->descriptor)) {
            return report_failure(transaction, "write", file->target);
        }
    }
    if (!wait_for_targets(transaction)) {
        return false;
    }
    hold_rollback(transaction->rollback);
    RenameOutcome outcome = move_staged(transaction);
    transaction->rollback->is_held = false;
    transaction->open_count = 0;
    const char *remedy = errno == EBUSY ? "close the file" : "check the disk and the permissions";
    if (outcome.action) {
        report_failure(transaction, outcome.action, outcome.path);
    }
    if (outcome.replaced) {
        diag_hint(transaction->diags, "%s is written already; %s, and run again to finish",
                  outcome.replaced, remedy);
    }
    return !outcome.action;
}
