// Loaded into mapc with LD_PRELOAD, this counts its file operations and spoils one of them.
//
//   FAULT_AT     which one, from 1
//   FAULT_KIND   "fail", "full", "short", or the number of a signal
//   FAULT_DRIVE  "no-locks", or "held N NAME": the first N tries to replace NAME fail
//   FAULT_SERVER set for a program that prints as it goes, so that faults go on after that
//   FAULT_LOG    a file that gets a line for each operation: its name, a tab and its path
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

// Long enough for the thread that waits for Ctrl-C to act before the job goes on.
enum { SIGNAL_PAUSE_NS = 3000000 };

static atomic_long count;
static long fault_at;
static const char *fault_kind; // NULL outside the program's own life, where sanitizers and gcov run
static int log_file = -1;
static const char *drive = "";

static long number_of(const char *text) {
    return text ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void) {
    const char *log = getenv("FAULT_LOG");
    if (log) {
        log_file = REAL(open)(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    }
    fault_at = number_of(getenv("FAULT_AT"));
    fault_kind = getenv("FAULT_KIND");
    const char *given = getenv("FAULT_DRIVE");
    drive = given ? given : "";
    unsetenv("LD_PRELOAD"); // git is not under test
}

// The last thing that mapc does is to flush its report.
int fflush(FILE *stream) {
    fault_kind = stream == stdout && !getenv("FAULT_SERVER") ? NULL : fault_kind;
    return REAL(fflush)(stream);
}

static void record(const char *name, const char *path, int descriptor) {
    char target[PATH_MAX] = "";
    if (!path) {
        char link[32];
        snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        path = readlink(link, target, sizeof target - 1) < 0 ? "" : target;
    }
    dprintf(log_file, "%s\t%s\n", name, path);
}

static bool is_kind(const char *kind) {
    return strcmp(fault_kind, kind) == 0;
}

static bool is_next(void) {
    return fault_kind && count + 1 == fault_at;
}

// As a Windows drive that is mounted here. True, with errno set, if it refuses the operation.
static bool drive_refuses(const char *name, const char *path) {
    static atomic_long tries;
    if (strcmp(drive, "no-locks") == 0 && strcmp(name, "flock") == 0) {
        errno = ENOLCK;
        return true;
    }
    char *held = NULL;
    long refusals = strncmp(drive, "held ", 5) == 0 ? strtol(drive + 5, &held, 10) : 0;
    if (refusals && strcmp(name, "rename") == 0 && strstr(path, held + 1) && ++tries <= refusals) {
        errno = EACCES;
        return true;
    }
    return false;
}

// Counts an operation. True, with errno set, if it is to fail.
static bool spoil(const char *name, const char *path, int descriptor, bool needs_room) {
    if (!fault_kind) {
        return false;
    }
    long number = ++count;
    if (log_file >= 0) {
        record(name, path, descriptor);
    }
    if (number == fault_at && number_of(fault_kind)) {
        kill(getpid(), (int)number_of(fault_kind));
        nanosleep(&(struct timespec){.tv_nsec = SIGNAL_PAUSE_NS}, NULL);
    } else if (number == fault_at && is_kind("fail")) {
        errno = EIO;
        return true;
    } else if (number >= fault_at && needs_room && is_kind("full")) {
        errno = ENOSPC;
        return true;
    }
    return drive_refuses(name, path);
}

// Whatever the fault, half of the bytes go through first.
ssize_t write(int descriptor, const void *bytes, size_t size) {
    ssize_t half = is_next() && size > 1 ? REAL(write)(descriptor, bytes, size / 2) : 0;
    bool is_short = half > 0 && !is_kind("fail");
    bool spoiled = spoil("write", NULL, descriptor, true);
    return is_short ? half : spoiled ? -1 : REAL(write)(descriptor, bytes, size);
}

static size_t shorten(size_t size) {
    return is_next() && is_kind("short") && size > 1 ? 1 : size;
}

ssize_t read(int descriptor, void *bytes, size_t size) {
    size = shorten(size);
    return spoil("read", NULL, descriptor, false) ? -1 : REAL(read)(descriptor, bytes, size);
}

ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset) {
    size = shorten(size);
    return spoil("read", NULL, descriptor, false) ? -1
                                                  : REAL(pread)(descriptor, bytes, size, offset);
}

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses va_start in a run of many files
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return spoil(flags & O_CREAT ? "create" : "open", path, -1, flags & O_CREAT)
               ? -1
               : REAL(open)(path, flags, mode);
}

// The descriptor is gone even when this fails.
int close(int descriptor) {
    bool spoiled = spoil("close", NULL, descriptor, false);
    int result = REAL(close)(descriptor);
    return spoiled ? -1 : result;
}

// No test cuts the power, so the slow call itself is left out. The log shows that it was made.
int fsync(int descriptor) {
    return spoil("fsync", NULL, descriptor, true) ? -1 : 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the lists come in their own
#define ON_PATH(Type, name, parameters, arguments, failure, needs_room)               \
    Type name parameters {                                                            \
        return spoil(#name, path, -1, needs_room) ? (failure) : REAL(name) arguments; \
    }

#define ON_DESCRIPTOR(name, parameters, arguments)                                \
    int name parameters {                                                         \
        return spoil(#name, NULL, descriptor, false) ? -1 : REAL(name) arguments; \
    }
// NOLINTEND(bugprone-macro-parentheses)

ON_PATH(int, rename, (const char *path, const char *to), (path, to), -1, true)
ON_PATH(int, mkdir, (const char *path, mode_t mode), (path, mode), -1, true)
ON_PATH(int, unlink, (const char *path), (path), -1, false)
ON_PATH(int, remove, (const char *path), (path), -1, false)
ON_PATH(int, rmdir, (const char *path), (path), -1, false)
ON_PATH(int, stat, (const char *path, struct stat *status), (path, status), -1, false)
ON_PATH(int, lstat, (const char *path, struct stat *status), (path, status), -1, false)
ON_PATH(char *, realpath, (const char *path, char *real), (path, real), NULL, false)
ON_PATH(DIR *, opendir, (const char *path), (path), NULL, false)
ON_PATH(FILE *, fopen, (const char *path, const char *mode), (path, mode), NULL, false)
ON_DESCRIPTOR(fstat, (int descriptor, struct stat *status), (descriptor, status))
ON_DESCRIPTOR(flock, (int descriptor, int operation), (descriptor, operation))
ON_DESCRIPTOR(ftruncate, (int descriptor, off_t size), (descriptor, size))
ON_DESCRIPTOR(fchmod, (int descriptor, mode_t mode), (descriptor, mode))

struct dirent *readdir(DIR *folder) {
    return spoil("readdir", NULL, dirfd(folder), false) ? NULL : REAL(readdir)(folder);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
