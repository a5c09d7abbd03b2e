// Brings a file's bytes into memory. Windows lets nobody replace a file that is mapped, so there it
// is read and closed, and a running game does not block a rebuild.
#if defined(__unix__) || defined(__APPLE__)
#define CAN_MAP
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#endif
#include <sys/mman.h>
#include <sys/stat.h>
#endif

#include "errors.h"
#include "files.h"
#include "loaded.h"

#include <stdio.h>
#include <string.h>

// One page, which holds the header: that says how much more there is.
enum { FIRST_READ = 4096 };

#ifdef CAN_MAP
static bool map_stream(PackStorage *storage, FILE *stream) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > SIZE_MAX) {
        return false;
    }
    size_t size = (size_t)status.st_size;
    void *mapped = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    if (mapped != MAP_FAILED) { // NOLINT(performance-no-int-to-ptr)
        *storage = (PackStorage){.bytes = mapped, .size = size, .mapped = mapped};
    }
    return storage->mapped != NULL;
}
#endif

static bool cannot_read(MapcError *error) {
    return mapc__fail(error, MAPC_ERROR_FILE, "the pack cannot be read: %s", mapc__file_problem());
}

// The room for the next read, or 0 to stop. It goes one byte past the size in the header, to find
// the end, but grows only in step with what has come, since the header may lie. Each step
// copies all so far, so the steps are large.
static size_t next_room(const PackStorage *storage) {
    PackHeader header;
    memcpy(&header, storage->bytes, sizeof header);
    if (memcmp(header.magic, PACK_MAGIC, sizeof header.magic) != 0 || header.size < storage->size) {
        return 0;
    }
    size_t most = storage->size <= SIZE_MAX / 8 ? 8 * storage->size : SIZE_MAX;
    return header.size < most ? (size_t)header.size + 1 : most;
}

static bool read_stream(PackStorage *storage, FILE *stream, const MapcAllocator *allocator,
                        MapcError *error) {
    for (size_t room = FIRST_READ; room; room = storage->size < room ? 0 : next_room(storage)) {
        char *bytes = mapc__allocate(allocator, room, 1, error);
        if (!bytes) {
            return false;
        }
        size_t size = storage->size;
        if (size) {
            memcpy(bytes, storage->bytes, size);
        }
        mapc__storage_release(storage, allocator);
        size += fread(bytes + size, 1, room - size, stream);
        *storage = (PackStorage){bytes, size, .allocated = bytes, .allocated_size = room};
    }
    return !ferror(stream) || cannot_read(error);
}

bool mapc__storage_load(PackStorage *storage, const char *path, const MapcAllocator *allocator,
                        MapcError *error) {
    *storage = (PackStorage){0};
    FILE *stream = mapc__open_stream(path, STREAM_READ);
    if (!stream) {
        return cannot_read(error);
    }
    bool loaded = false;
#ifdef CAN_MAP
    loaded = map_stream(storage, stream);
#endif
    loaded = loaded || read_stream(storage, stream, allocator, error);
    fclose(stream);
    return loaded;
}

void mapc__storage_release(const PackStorage *storage, const MapcAllocator *allocator) {
    mapc__release(allocator, storage->allocated, storage->allocated_size, 1);
#ifdef CAN_MAP
    if (storage->mapped) {
        munmap(storage->mapped, storage->size);
    }
#endif
}
