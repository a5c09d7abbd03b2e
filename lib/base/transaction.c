#include "base/transaction.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A file of ours beside a user's, held by flock() for as long as it is open.
typedef struct {
    const char *path;
    const char *target; // what a staged file replaces; NULL for a lock
    const char *folder;
    int descriptor; // -1 until it is held, and after it has moved
} SideFile;

struct Transaction {
    Arena *arena;
    Diagnostics *diags;
    VEC(SideFile) files;
    VEC(const char *) made_folders;
};

static void undo(void *resource) {
    Transaction *transaction = resource;
    for (uint32_t i = transaction->files.count; i-- > 0;) {
        const SideFile *file = &transaction->files.items[i];
        if (file->descriptor >= 0) {
            unlink(file->path);
            close(file->descriptor);
        }
    }
    // A folder that anything was committed to is not empty, and stays.
    for (uint32_t i = transaction->made_folders.count; i-- > 0;) {
        rmdir(transaction->made_folders.items[i]);
    }
}

Transaction *transaction_begin(Arena *arena, Diagnostics *diags) {
    Transaction *transaction = NEW(arena, Transaction, 1);
    *transaction = (Transaction){.arena = arena, .diags = diags};
    arena_defer(arena, undo, transaction);
    return transaction;
}

static bool fail(Transaction *transaction, const char *action, const char *path) {
    diag_system(transaction->diags, "write-failed", (Where){0}, "cannot %s %s: %s", action, path,
                strerror(errno));
    diag_hint(transaction->diags, "check the path, its permissions and the free space on its disk");
    return false;
}

static bool make_folders(Transaction *transaction, const char *folder) {
    if (file_is_folder(folder)) {
        return true;
    }
    const char *parent = path_folder(transaction->arena, folder);
    if (!string_equal(parent, folder) && !make_folders(transaction, parent)) {
        return false;
    }
    if (mkdir(folder, 0777) != 0) {
        return (errno == EEXIST && file_is_folder(folder)) ||
               fail(transaction, "make the folder", folder);
    }
    PUSH(transaction->arena, transaction->made_folders, folder);
    return true;
}

// Returns the descriptor, or -1 with errno set.
static int open_and_hold(const char *path) {
    for (;;) {
        int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) {
            return -1;
        }
        struct stat held;
        struct stat named;
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 || fstat(descriptor, &held) != 0) {
            int error = errno;
            close(descriptor);
            errno = error;
            return -1;
        }
        // The last holder may have removed the file between our open and our lock.
        if (stat(path, &named) == 0 && named.st_ino == held.st_ino) {
            return descriptor;
        }
        close(descriptor);
    }
}

static SideFile *hold_side_file(Transaction *transaction, const char *path, bool staged) {
    Arena *arena = transaction->arena;
    char resolved[PATH_MAX];
    const char *target = slice_copy(arena, slice_of(realpath(path, resolved) ? resolved : path));
    const char *side = string_format(arena, "%s.%s", target, staged ? "partial" : "lock");
    PUSH(arena, transaction->files,
         (SideFile){side, staged ? target : NULL, path_folder(arena, target), -1});
    SideFile *file = &transaction->files.items[transaction->files.count - 1];
    if (!make_folders(transaction, file->folder)) {
        return NULL;
    }
    file->descriptor = open_and_hold(side);
    if (file->descriptor < 0 && errno == EWOULDBLOCK) {
        diag_system(transaction->diags, "lock-held", (Where){.file = path},
                    "another process is writing this file");
        diag_hint(transaction->diags, "run again when it has finished");
    } else if (file->descriptor < 0) {
        fail(transaction, "write", side);
    }
    return file->descriptor < 0 ? NULL : file;
}

bool transaction_lock(Transaction *transaction, const char *path) {
    return hold_side_file(transaction, path, false) != NULL;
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

static void copy_permissions(const SideFile *file, mode_t extra) {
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
    const SideFile *file = hold_side_file(transaction, path, true);
    if (!file) {
        return false;
    }
    bool written = ftruncate(file->descriptor, 0) == 0;
    for (size_t i = 0; written && i < count; i++) {
        written = write_all(file->descriptor, parts[i]);
    }
    // Writable until the commit, so that the next run can reuse what a killed one leaves.
    copy_permissions(file, S_IWUSR);
    return (written && fsync(file->descriptor) == 0) || fail(transaction, "write", path);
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

bool transaction_commit(Transaction *transaction) {
    bool first = true;
    for (uint32_t i = 0; i < transaction->files.count; i++) {
        SideFile *file = &transaction->files.items[i];
        if (!file->target || file->descriptor < 0) {
            continue;
        }
        copy_permissions(file, 0);
        if (rename(file->path, file->target) != 0) {
            return fail(transaction, "replace", file->target);
        }
        close(file->descriptor);
        file->descriptor = -1;
        if (first && !sync_folder(file->folder)) {
            return fail(transaction, "sync the folder", file->folder);
        }
        first = false;
    }
    return true;
}
