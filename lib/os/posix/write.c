// Makes, locks, writes and replaces files.
#include "os/native.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void native_remove_empty_folder(const char *path) {
    rmdir(path);
}

bool native_sync_folder(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool synced = fsync(descriptor) == 0 || errno == EINVAL; // some file systems cannot
    native_close(descriptor);
    return synced;
}

static int open_to_write(const char *path, bool create, bool *is_new) {
    enum { FLAGS = O_WRONLY | O_CLOEXEC | O_NOFOLLOW };
    for (;;) {
        int descriptor = create ? open(path, FLAGS | O_CREAT | O_EXCL, 0666) : -1;
        *is_new = descriptor >= 0;
        if (create && (*is_new || errno != EEXIST)) {
            return descriptor;
        }
        descriptor = open(path, FLAGS);
        if (descriptor >= 0 || !create || errno != ENOENT) {
            return descriptor;
        }
    }
}

int native_open_locked(const char *path, bool create) {
    for (;;) {
        bool is_new = false;
        int descriptor = open_to_write(path, create, &is_new);
        if (descriptor < 0) {
            return -1;
        }
        bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
        if (!locked &&
            (errno == ENOLCK || errno == ENOSYS || errno == ENOTSUP || errno == EINVAL)) {
            if (is_new || !create) {
                return descriptor;
            }
            errno = ENOLCK;
        }
        struct stat held;
        struct stat named;
        locked = locked && fstat(descriptor, &held) == 0;
        bool found = locked && stat(path, &named) == 0;
        if (found && named.st_ino == held.st_ino) {
            return descriptor;
        }
        native_close(descriptor);
        // Try again only if the last holder removed the file between our open and our lock.
        if (!found && (!locked || errno != ENOENT)) {
            return -1;
        }
    }
}

static bool write_all(int descriptor, Slice rest) {
    while (rest.size) {
        ssize_t written = write(descriptor, rest.bytes, rest.size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        size_t done = written < 0 ? 0 : (size_t)written;
        rest = slice_from(rest, done);
    }
    return true;
}

static void copy_permissions(int descriptor, const char *target, mode_t extra) {
    struct stat old;
    if (stat(target, &old) == 0) {
        fchmod(descriptor, (old.st_mode & 0777) | extra); // some file systems have none
    }
}

bool native_write(int descriptor, const Slice *parts, size_t count, const char *target) {
    bool written = ftruncate(descriptor, 0) == 0;
    for (size_t i = 0; written && i < count; i++) {
        written = write_all(descriptor, parts[i]);
    }
    if (written) {
        // Writable until the commit, so that the next run can reuse what a killed one leaves.
        copy_permissions(descriptor, target, S_IWUSR);
#ifdef SYNC_FILE_RANGE_WRITE
        // The disk can work while the next file is being made. The commit waits for it.
        sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    }
    return written;
}

bool native_sync(int descriptor) {
#ifdef F_FULLFSYNC
    // On macOS, fsync() leaves the bytes in the drive's cache.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

// Only the attempt tells.
bool native_is_held(const char *path) {
    (void)path;
    return false;
}

// We have made a file in that folder, so it is not our permissions that are lacking. A Windows
// drive refuses so while a program has the file open.
static bool fail_as_held(void) {
    errno = errno == EACCES || errno == ETXTBSY ? EBUSY : errno;
    return false;
}

bool native_replace(int descriptor, const char *path, const char *target) {
    copy_permissions(descriptor, target, 0);
    if (rename(path, target) != 0) {
        return fail_as_held();
    }
    close(descriptor);
    return true;
}

void native_remove(int descriptor, const char *path) {
    unlink(path);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool native_unlink(const char *path) {
    return unlink(path) == 0 || errno == ENOENT || fail_as_held();
}
