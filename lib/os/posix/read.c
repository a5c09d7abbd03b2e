// Looks at files and folders, and reads them.
#include "base/geometry.h"
#include "base/hash.h"
#include "os/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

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
    // A pipe's times change as it is read.
    if (!path || stat(path, &status) != 0 || S_ISFIFO(status.st_mode)) {
        return hash_number(0, seed);
    }
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, seed);
}

bool file_is_same(const char *a, const char *b) {
    struct stat one;
    struct stat other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

void native_close(int descriptor) {
    int error = errno;
    close(descriptor);
    errno = error;
}

int native_open(const char *path, uint64_t *size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status = {0};
    if (descriptor >= 0 && (fstat(descriptor, &status) != 0 || S_ISDIR(status.st_mode))) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : errno;
        native_close(descriptor);
        return -1;
    }
    *size = (uint64_t)status.st_size;
    return descriptor;
}

int64_t native_read(int descriptor, int64_t offset, void *bytes, size_t size) {
    ssize_t got = 0;
    do {
        got = offset < 0 ? read(descriptor, bytes, size) : pread(descriptor, bytes, size, offset);
    } while (got < 0 && errno == EINTR);
    return got;
}

int64_t native_regular_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

uint32_t file_allow_open(uint32_t count) {
    enum { IN_OTHER_USE = 16 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return count;
    }
    struct rlimit raised = {MIN((rlim_t)count + IN_OTHER_USE, limit.rlim_max), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        limit = raised;
    }
    return (uint32_t)MIN(count, MAX(limit.rlim_cur, IN_OTHER_USE) - IN_OTHER_USE);
}

static void close_folder(void *resource) {
    closedir(resource);
}

// False if it is neither a file, a folder nor a broken link.
static bool classify_entry(DIR *folder, const struct dirent *found, FolderEntry *entry) {
    entry->is_folder = found->d_type == DT_DIR;
    if (found->d_type != DT_LNK && found->d_type != DT_UNKNOWN) {
        return entry->is_folder || found->d_type == DT_REG;
    }
    struct stat status;
    entry->is_link = fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                     S_ISLNK(status.st_mode);
    if (fstatat(dirfd(folder), found->d_name, &status, 0) != 0) {
        entry->is_broken = true;
        return entry->is_link || found->d_type == DT_LNK;
    }
    entry->is_folder = S_ISDIR(status.st_mode);
    return entry->is_folder || S_ISREG(status.st_mode);
}

bool native_list_folder(Arena *arena, const char *path, FolderEntries *entries) {
    Arena *scope = arena_child(arena);
    DIR *folder = opendir(path);
    if (folder) {
        arena_defer(scope, close_folder, folder);
        for (const struct dirent *found; errno = 0, (found = readdir(folder));) {
            FolderEntry entry = {0};
            if (!string_equal(found->d_name, ".") && !string_equal(found->d_name, "..") &&
                classify_entry(folder, found, &entry)) {
                entry.name = slice_copy(arena, slice_of(found->d_name));
                PUSH(arena, *entries, entry);
            }
        }
    }
    int error = errno;
    arena_destroy(scope);
    errno = error;
    return !error;
}
