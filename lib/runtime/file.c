#include "mapc/runtime/file.h"

#include "../pack/files.h"
#include "grow.h"
#include "system.h"

#include <errno.h>
#include <string.h>

// The limit stops a wrong path, such as an endless device's, from taking all memory. The step is
// what a pipe holds on Linux.
enum { MAX_FILE_SIZE = 1 << 30, READ_STEP = 1 << 16 };

static bool fail_to_read(const char *path, MapcFault *fault) {
    const char *remedy = errno == EBUSY ? "close that, and try again" : "check the path";
    return mapc_raise(fault, MAPC_FAULT_INPUT, "%s: cannot read it: %s; %s", path,
                      mapc__file_problem(), remedy);
}

static void fail_to_write(const char *path, MapcFault *fault) {
    const char *remedy = errno == EBUSY ? "it is left as it was, so close that and try again"
                                        : "check its folder and the free space there";
    mapc_raise(fault, MAPC_FAULT_SYSTEM, "%s: cannot write it: %s; %s", path, mapc__file_problem(),
               remedy);
}

static bool read_to_end(FILE *file, const char *path, MapcBytes *bytes, MapcFault *fault) {
    size_t capacity = 0;
    do {
        uint8_t *data = grow_array(bytes->data, &capacity, bytes->size + READ_STEP + 1, 1);
        if (!data) {
            return mapc_raise_memory(fault);
        }
        bytes->data = data;
        bytes->size += fread(data + bytes->size, 1, READ_STEP, file);
        data[bytes->size] = 0;
        if (ferror(file)) {
            return fail_to_read(path, fault);
        }
        if (bytes->size >= MAX_FILE_SIZE) {
            return mapc_raise(fault, MAPC_FAULT_INPUT, "%s: it is 1 GiB or more; check the path",
                              path);
        }
    } while (!feof(file));
    return true;
}

bool mapc_read_file(const char *path, MapcBytes *bytes, MapcFault *fault) {
    *bytes = (MapcBytes){0};
    FILE *file = mapc__open_stream(path, STREAM_READ);
    if (!file) {
        return fail_to_read(path, fault);
    }
    bool read = read_to_end(file, path, bytes, fault);
    fclose(file);
    if (!read) {
        free(bytes->data);
        *bytes = (MapcBytes){0};
    }
    return read;
}

// Leaves the first failure's errno.
static bool write_synced(const char *path, const void *data, size_t size) {
    FILE *file = mapc__open_stream(path, STREAM_WRITE);
    if (!file) {
        return false;
    }
    if (fwrite(data, 1, size, file) == size && fflush(file) == 0 && mapc__system_sync(file)) {
        return fclose(file) == 0;
    }
    int error = errno;
    fclose(file);
    errno = error;
    return false;
}

static bool write_beside(const char *path, const void *data, size_t size, bool replace,
                         MapcFault *fault) {
    if (!*path || !mapc__system_replaceable(path)) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "\"%s\" is not a file's path; name a file",
                          path);
    }
    // Two games that save to one path must not write into each other's halves.
    size_t room = strlen(path) + sizeof ".18446744073709551615.partial";
    char *partial = malloc(room);
    if (!partial) {
        return mapc_raise_memory(fault);
    }
    snprintf(partial, room, "%s.%lu.partial", path, mapc__system_process_id());
    bool written =
        write_synced(partial, data, size) && (!replace || mapc__system_replace(partial, path));
    if (!written) {
        fail_to_write(path, fault);
    }
    if (!written || !replace) {
        mapc__system_remove(partial);
    }
    free(partial);
    return written;
}

bool mapc_write_file(const char *path, const void *data, size_t size, MapcFault *fault) {
    return write_beside(path, data, size, true, fault);
}

bool mapc_can_write_file(const char *path, MapcFault *fault) {
    return write_beside(path, "", 0, false, fault);
}
