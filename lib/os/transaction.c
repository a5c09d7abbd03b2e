#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sync_file_range
#include "os/transaction.h"

#include "os/clock.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGED_ENDING ".partial"
#define LOCK_ENDING ".lock"

typedef enum { TRACE_FOLDER, TRACE_LOCK, TRACE_STAGED } TraceType;

// Something of ours among the user's files. A file is held by flock() for as long as it is open.
typedef struct Trace {
    TraceType type;
    const char *path;
    const char *folder; // that it lies in
    const char *target; // what a file locks or replaces
    int descriptor;     // -1 for a folder, and for a file that has moved
    struct Trace *earlier, *later;
} Trace;

// A list, since it grows while the rollback is held off, where nothing may be allocated.
struct Transaction {
    Arena *arena;
    Diagnostics *diags;
    Rollback *rollback;
    Trace *first, *last;
};

struct Rollback {
    atomic_bool is_held;
    const Transaction *open; // or NULL
};

// Only a process that is ending ever waits here. Allocate nothing while it is held: a failure would
// not come back.
static void hold(Rollback *rollback) {
    while (atomic_exchange(&rollback->is_held, true)) {
        clock_sleep(1);
    }
}

static void undo(const Transaction *transaction) {
    for (const Trace *trace = transaction->last; trace; trace = trace->earlier) {
        if (trace->type == TRACE_FOLDER) {
            rmdir(trace->path); // one that anything was committed to is not empty, and stays
        } else if (trace->descriptor >= 0) {
            unlink(trace->path);
            close(trace->descriptor);
        }
    }
}

Rollback *rollback_create(Arena *arena) {
    return NEW(arena, Rollback, 1);
}

void rollback_before_exit(Rollback *rollback) {
    hold(rollback);
    if (rollback->open) {
        undo(rollback->open);
    }
}

static void end_transaction(void *resource) {
    const Transaction *transaction = resource;
    hold(transaction->rollback);
    undo(transaction);
    transaction->rollback->open = NULL;
    transaction->rollback->is_held = false;
}

Transaction *transaction_begin(Arena *arena, Rollback *rollback, Diagnostics *diags) {
    rollback = rollback ? rollback : rollback_create(arena);
    Transaction *transaction = NEW(arena, Transaction, 1);
    *transaction = (Transaction){arena, diags, .rollback = rollback};
    arena_defer(arena, end_transaction, transaction);
    hold(rollback);
    rollback->open = transaction;
    rollback->is_held = false;
    return transaction;
}

static bool fail(Transaction *transaction, const char *action, const char *path) {
    diag_system(transaction->diags, "write-failed", (Where){0}, "cannot %s %s: %s", action, path,
                strerror(errno));
    diag_hint(transaction->diags, "check the path, its permissions and the free space on its disk");
    return false;
}

// Returns the descriptor, or -1 with errno set.
static int open_and_hold(const char *path, int flags) {
    for (;;) {
        int descriptor = open(path, flags | O_WRONLY | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) {
            return -1;
        }
        struct stat held;
        struct stat named;
        bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(descriptor, &held) == 0;
        bool found = locked && stat(path, &named) == 0;
        if (found && named.st_ino == held.st_ino) {
            return descriptor;
        }
        int error = errno;
        close(descriptor);
        // Try again only if the last holder removed the file between our open and our lock.
        if (!found && (!locked || error != ENOENT)) {
            errno = error;
            return -1;
        }
    }
}

// Makes the file or folder and lists it, in one step that no rollback divides. NULL with errno set.
static Trace *leave_trace(Transaction *transaction, TraceType type, const char *path,
                          const char *target) {
    Trace *trace = NEW(transaction->arena, Trace, 1);
    *trace = (Trace){type, path, path_folder(transaction->arena, path), target, .descriptor = -1};
    hold(transaction->rollback);
    if (type != TRACE_FOLDER) {
        trace->descriptor = open_and_hold(path, O_CREAT);
    }
    bool made = type == TRACE_FOLDER ? mkdir(path, 0777) == 0 : trace->descriptor >= 0;
    if (made) {
        trace->earlier = transaction->last;
        *(trace->earlier ? &trace->earlier->later : &transaction->first) = trace;
        transaction->last = trace;
    }
    transaction->rollback->is_held = false;
    return made ? trace : NULL;
}

static bool make_folders(Transaction *transaction, const char *folder) {
    if (file_is_folder(folder)) {
        return true;
    }
    const char *parent = path_folder(transaction->arena, folder);
    if (!string_equal(parent, folder) && !make_folders(transaction, parent)) {
        return false;
    }
    return leave_trace(transaction, TRACE_FOLDER, folder, NULL) ||
           (errno == EEXIST && file_is_folder(folder)) ||
           fail(transaction, "make the folder", folder);
}

static Trace *hold_side_file(Transaction *transaction, const char *path, TraceType type) {
    Arena *arena = transaction->arena;
    char resolved[PATH_MAX];
    bool exists = realpath(path, resolved) != NULL;
    if (!exists && errno != ENOENT && errno != ENOTDIR) {
        fail(transaction, "write", path); // it may be a link, which a rename would replace
        return NULL;
    }
    const char *target = slice_copy(arena, slice_of(exists ? resolved : path));
    const char *side =
        string_format(arena, "%s%s", target, type == TRACE_LOCK ? LOCK_ENDING : STAGED_ENDING);
    if (!make_folders(transaction, path_folder(arena, target))) {
        return NULL;
    }
    Trace *file = leave_trace(transaction, type, side, target);
    if (!file && errno == EWOULDBLOCK) {
        diag_system(transaction->diags, "lock-held", (Where){.file = path},
                    "another process is writing this file");
        diag_hint(transaction->diags, "run again when it has finished");
    } else if (!file) {
        fail(transaction, "write", side);
    }
    return file;
}

bool transaction_lock(Transaction *transaction, const char *path) {
    const Trace *lock = hold_side_file(transaction, path, TRACE_LOCK);
    if (!lock) {
        return false;
    }
    // What a killed run had staged would otherwise stay until the file next changes.
    const char *staged = transaction_staged_path(transaction->arena, lock->target);
    int abandoned = open_and_hold(staged, 0);
    if (abandoned >= 0) {
        unlink(staged);
        close(abandoned);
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

static bool write_all(int descriptor, Slice rest) {
    while (rest.size) {
        ssize_t written = write(descriptor, rest.bytes, rest.size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        size_t done = written < 0 ? 0 : (size_t)written;
        rest = (Slice){rest.bytes + done, rest.size - done};
    }
    return true;
}

static void copy_permissions(const Trace *file, mode_t extra) {
    struct stat old;
    if (stat(file->target, &old) == 0) {
        fchmod(file->descriptor, (old.st_mode & 0777) | extra); // some file systems have none
    }
}

bool transaction_stage(Transaction *transaction, const char *path, const Slice *parts,
                       size_t count) {
    if (file_is_folder(path)) {
        errno = EISDIR; // found now, since the rename would fail halfway through the commit
        return fail(transaction, "write", path);
    }
    const Trace *file = hold_side_file(transaction, path, TRACE_STAGED);
    if (!file) {
        return false;
    }
    bool written = ftruncate(file->descriptor, 0) == 0;
    for (size_t i = 0; written && i < count; i++) {
        written = write_all(file->descriptor, parts[i]);
    }
    if (written) {
        // Writable until the commit, so that the next run can reuse what a killed one leaves.
        copy_permissions(file, S_IWUSR);
    }
#ifdef SYNC_FILE_RANGE_WRITE
    // The disk can work while the next file is being made. The commit waits for it.
    sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    return written || fail(transaction, "write", path);
}

static bool sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    int error = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    errno = error;
    return error == 0 || error == EINVAL; // some file systems cannot sync a folder
}

// How far a commit came. `action` is NULL unless it failed, with errno set.
typedef struct {
    const char *action, *path;
    const char *replaced; // the first file, once it has moved
} Outcome;

// A file in a new folder is durable only once that folder is.
static const char *sync_way_to(const Trace *file) {
    for (const Trace *trace = file; trace; trace = trace->earlier) {
        if ((trace == file || trace->type == TRACE_FOLDER) && !sync_folder(trace->folder)) {
            return trace->folder;
        }
    }
    return NULL;
}

static Outcome move_staged(const Transaction *transaction) {
    const char *replaced = NULL;
    for (Trace *file = transaction->first; file; file = file->later) {
        if (file->type != TRACE_STAGED || file->descriptor < 0) {
            continue;
        }
        copy_permissions(file, 0);
        if (rename(file->path, file->target) != 0) {
            return (Outcome){"replace", file->target, replaced};
        }
        close(file->descriptor);
        file->descriptor = -1;
        const char *unsynced = replaced ? NULL : sync_way_to(file);
        replaced = replaced ? replaced : file->target;
        if (unsynced) {
            return (Outcome){"sync the folder", unsynced, replaced};
        }
    }
    return (Outcome){0};
}

bool transaction_commit(Transaction *transaction) {
    for (const Trace *file = transaction->first; file; file = file->later) {
        if (file->type == TRACE_STAGED && file->descriptor >= 0 && fsync(file->descriptor) != 0) {
            return fail(transaction, "write", file->target);
        }
    }
    hold(transaction->rollback);
    Outcome outcome = move_staged(transaction);
    transaction->rollback->is_held = false;
    if (outcome.action) {
        fail(transaction, outcome.action, outcome.path);
    }
    if (outcome.replaced) {
        diag_hint(transaction->diags,
                  "%s is written already; check the disk and the permissions, and run again to "
                  "finish",
                  outcome.replaced);
    }
    return !outcome.action;
}
