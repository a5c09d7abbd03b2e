#include "os/folder.h"

#include "base/geometry.h"
#include "base/sort.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void close_folder(void *resource) {
    closedir(resource);
}

// False if it is neither a file nor a folder.
static bool classify(DIR *folder, const struct dirent *found, FolderEntry *entry) {
    entry->is_folder = found->d_type == DT_DIR;
    if (found->d_type != DT_LNK && found->d_type != DT_UNKNOWN) {
        return entry->is_folder || found->d_type == DT_REG;
    }
    struct stat status;
    entry->is_link = fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                     S_ISLNK(status.st_mode);
    if (fstatat(dirfd(folder), found->d_name, &status, 0) != 0) {
        return false;
    }
    entry->is_folder = S_ISDIR(status.st_mode);
    return entry->is_folder || S_ISREG(status.st_mode);
}

// Returns errno, or 0.
static int read_entries(Arena *arena, DIR *folder, FolderEntries *entries) {
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(folder);
        if (!found) {
            return errno;
        }
        FolderEntry entry = {0};
        if (!string_equal(found->d_name, ".") && !string_equal(found->d_name, "..") &&
            classify(folder, found, &entry)) {
            entry.name = slice_copy(arena, slice_of(found->d_name));
            PUSH(arena, *entries, entry);
        }
    }
}

bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    FolderEntries found = {0};
    DIR *folder = opendir(path);
    int error = errno;
    if (folder) {
        arena_defer(scratch, close_folder, folder);
        error = read_entries(arena, folder, &found);
    }
    const char **names = NEW_RAW(scratch, const char *, found.count);
    for (uint32_t i = 0; i < found.count; i++) {
        names[i] = found.items[i].name;
    }
    const uint32_t *order = sort_by_string(scratch, names, found.count);
    *entries = (FolderEntries){0};
    for (uint32_t i = 0; i < found.count; i++) {
        PUSH(arena, *entries, found.items[order[i]]);
    }
    arena_destroy(scratch);
    if (error) {
        diag_system(diags, "read-failed", (Where){0}, "cannot read the folder %s: %s", path,
                    strerror(error));
        diag_hint(diags, "check its permissions, or leave it out");
    }
    return error == 0;
}

const char *path_real(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? slice_copy(arena, slice_of(resolved)) : NULL;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *folder, const char *path) {
    size_t size = string_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Text way = {.arena = arena};
    char *common = slice_copy(arena, slice_of(folder));
    const char *rest = NULL;
    while (!(rest = path_below(common, path))) {
        *strrchr(common, '/') = '\0';
        text_add(&way, "../");
    }
    text_add(&way, rest);
    return text_slice(&way).bytes;
}

Slice file_peek(Arena *arena, const char *path, size_t size) {
    enum { MUCH_LONGER = 8 };
    char *bytes = NEW_RAW(arena, char, size);
    struct stat status;
    bool is_long = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   (size_t)status.st_size > MUCH_LONGER * size;
    int descriptor = is_long ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return slice_of("");
    }
    ssize_t got = read(descriptor, bytes, size);
    close(descriptor);
    return (Slice){bytes, got < 0 ? 0 : (size_t)got};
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
