#include "os/file.h"

#include "base/hash.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path) {
    struct stat status;
    // A file that cannot be reached may well be there, and reading it will say what is wrong.
    return lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t file_stamp(const char *path, uint64_t seed) {
    struct stat status;
    if (!path || stat(path, &status) != 0) {
        return hash_number(0, seed);
    }
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, seed);
}

uint64_t files_stamp(Strings paths) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        stamp = file_stamp(paths.items[i], stamp);
    }
    return stamp;
}

bool file_is_same(const char *a, const char *b) {
    struct stat one;
    struct stat other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static void close_descriptor(void *resource) {
    close(*(int *)resource);
}

// Returns errno, or 0. Reads to the end, since a pipe has no size.
static int read_all(Arena *arena, int descriptor, Slice *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return errno;
    }
    if (status.st_size > MAX_FILE_BYTES) {
        return EFBIG;
    }
    size_t capacity = (size_t)status.st_size + 4096;
    size_t size = 0;
    char *bytes = NEW_RAW(arena, char, capacity);
    for (ssize_t got; (got = read(descriptor, bytes + size, capacity - size)) != 0;) {
        if (got < 0 && errno != EINTR) {
            return errno;
        }
        size += got < 0 ? 0 : (size_t)got;
        if (size > MAX_FILE_BYTES) {
            return EFBIG;
        }
        if (size == capacity) {
            capacity = capacity < MAX_FILE_BYTES / 2 ? 2 * capacity : (size_t)MAX_FILE_BYTES + 1;
            bytes = memcpy(NEW_RAW(arena, char, capacity), bytes, size);
        }
    }
    bytes[size] = '\0';
    *contents = (Slice){bytes, size};
    return 0;
}

static bool check_read(int error, const char *path, Where wanted_by, Diagnostics *diags) {
    if (error == ENOENT || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG) {
        diag_error(diags, "missing-file", wanted_by, "cannot read %s: %s", path, strerror(error));
        diag_hint(diags, wanted_by.file ? "check the path, which starts from this file's folder"
                                        : "check the path");
    } else if (error == EFBIG) {
        diag_error(diags, "file-too-large", wanted_by, "%s is larger than the limit of %d MiB",
                   path, MAX_FILE_BYTES >> 20);
        diag_hint(diags, "see that it is the right file; split or simplify it, or leave it out");
    } else if (error) {
        diag_system(diags, "read-failed", wanted_by, "cannot read %s: %s", path, strerror(error));
    }
    return error == 0;
}

bool file_read(Arena *arena, const char *path, Where wanted_by, Slice *contents,
               Diagnostics *diags) {
    *contents = slice_of("");
    Arena *open_file = arena_child(arena);
    int *descriptor = NEW(open_file, int, 1);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int error = errno;
    if (*descriptor >= 0) {
        arena_defer(open_file, close_descriptor, descriptor);
        error = read_all(arena, *descriptor, contents);
    }
    arena_destroy(open_file);
    return check_read(error, path, wanted_by, diags);
}

bool file_open(Arena *arena, const char *path, Where wanted_by, OpenFile *file,
               Diagnostics *diags) {
    int *descriptor = NEW(arena, int, 1);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (*descriptor < 0) {
        return check_read(errno, path, wanted_by, diags);
    }
    arena_defer(arena, close_descriptor, descriptor);
    struct stat status = {0};
    int error = fstat(*descriptor, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    *file = (OpenFile){path, *descriptor, (uint64_t)status.st_size};
    return check_read(error, path, wanted_by, diags);
}

bool file_read_at(const OpenFile *file, uint64_t offset, void *bytes, size_t size,
                  Diagnostics *diags) {
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) {
            diag_system(diags, "read-failed", (Where){0}, "cannot read %s: %s", file->path,
                        got ? strerror(errno) : "it changed meanwhile");
            return false;
        }
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : slice_copy(arena, (Slice){path, (size_t)(slash - path)});
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (path[0] == '/' || folder[0] == '\0' || string_equal(folder, ".")) {
        return slice_copy(arena, slice_of(path));
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    return string_format(arena, "%s%s%s", folder, slash, path);
}
