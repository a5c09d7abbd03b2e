#include "os/file.h"

#include "base/limits.h"
#include "os/held.h"
#include "os/native.h"

#include <errno.h>

uint64_t files_stamp(Strings paths) {
    uint64_t stamp = 0;
    FOR_VALUES (path, paths) {
        stamp = file_stamp(path, stamp);
    }
    return stamp;
}

static bool check_read(int error, const char *path, Where wanted_by, Diagnostics *diags) {
    if (error == ENOENT || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG) {
        diag_error(diags, DIAG_MISSING_FILE, wanted_by, "cannot read %s: %s", path,
                   error_text(diags->arena, error));
        diag_hint(diags, wanted_by.file ? "check the path, which starts from this file's folder"
                         : strchr(path, '*')
                             ? "name each file, or their folder: Windows' shells do not expand *"
                             : "check the path");
    } else if (error == EFBIG) {
        diag_error(diags, DIAG_FILE_TOO_LARGE, wanted_by, "%s is larger than the limit of %d MiB",
                   path, MAX_FILE_BYTES >> 20);
        diag_hint(diags, "see that it is the right file; split or simplify it, or leave it out");
    } else if (error == EBUSY) {
        held_report(diags, wanted_by, "read", path);
    } else if (error) {
        diag_system(diags, DIAG_READ_FAILED, wanted_by, "cannot read %s: %s", path,
                    error_text(diags->arena, error));
    }
    return error == 0;
}

static void close_descriptor(void *resource) {
    native_close(*(int *)resource);
}

bool file_open(Arena *arena, const char *path, Where wanted_by, ReadableFile *file,
               Diagnostics *diags) {
    int *descriptor = NEW(arena, int, 1);
    file->path = path;
    HeldFile held = {0};
    do {
        file->descriptor = *descriptor = native_open(path, &file->size);
    } while (*descriptor < 0 && held_try_again(&held));
    if (*descriptor < 0) {
        return check_read(errno, path, wanted_by, diags);
    }
    arena_defer(arena, close_descriptor, descriptor);
    return true;
}

// Returns errno, or 0. Reads to the end, since a pipe has no size.
static int read_all(Arena *arena, const ReadableFile *file, Slice *contents) {
    if (file->size > MAX_FILE_BYTES) {
        return EFBIG;
    }
    size_t capacity = (size_t)file->size + 64;
    size_t size = 0;
    char *bytes = NEW_RAW(arena, char, capacity);
    for (int64_t got; (got = native_read(file->descriptor, -1, bytes + size, capacity - size));) {
        if (got < 0) {
            return errno;
        }
        size += (size_t)got;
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

bool file_read(Arena *arena, const char *path, Where wanted_by, Slice *contents,
               Diagnostics *diags) {
    *contents = slice_of("");
    Arena *scope = arena_child(arena);
    ReadableFile file;
    bool is_read = file_open(scope, path, wanted_by, &file, diags) &&
                   check_read(read_all(arena, &file, contents), path, wanted_by, diags);
    arena_destroy(scope);
    return is_read;
}

Slice file_peek(Arena *arena, const char *path, size_t size) {
    enum { MUCH_LONGER = 8 };
    char *bytes = NEW_RAW(arena, char, size);
    bool is_long = native_regular_size(path) > (int64_t)(MUCH_LONGER * size);
    int descriptor = is_long ? native_open(path, &(uint64_t){0}) : -1;
    if (descriptor < 0) {
        return slice_of("");
    }
    int64_t got = native_read(descriptor, -1, bytes, size);
    native_close(descriptor);
    return (Slice){bytes, got < 0 ? 0 : (size_t)got};
}

bool file_read_at(const ReadableFile *file, uint64_t offset, void *bytes, size_t size,
                  Diagnostics *diags) {
    for (size_t done = 0; done < size;) {
        int64_t got = native_read(file->descriptor, (int64_t)(offset + done), (char *)bytes + done,
                                  size - done);
        if (got <= 0) {
            diag_system(diags, DIAG_READ_FAILED, (Where){0}, "cannot read %s: %s", file->path,
                        got ? error_text(diags->arena, errno) : "it changed meanwhile");
            return false;
        }
        done += (size_t)got;
    }
    return true;
}
