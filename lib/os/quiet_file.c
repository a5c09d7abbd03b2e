#include "os/quiet_file.h"

#define XXH_STATIC_LINKING_ONLY // for a state on the stack
#include "base/hash.h"
#include "base/limits.h"
#include "os/native.h"

#include <stdlib.h>

bool caches_are_off(void) {
    const char *refusal = getenv("MAPC_NO_CACHE");
    return refusal && *refusal;
}

int64_t file_regular_size(const char *path) {
    return native_regular_size(path);
}

bool file_hash(Arena *scratch, const char *path, uint64_t *hash) {
    enum { BUFFER_SIZE = 1 << 17 };
    int64_t size = native_regular_size(path);
    char *buffer = NEW_RAW(scratch, char, BUFFER_SIZE);
    int descriptor = size < 0 || size > MAX_FILE_BYTES ? -1 : native_open(path, &(uint64_t){0});
    if (descriptor < 0) {
        return false;
    }
    XXH3_state_t state = {0};
    XXH3_64bits_reset(&state);
    int64_t got = 0;
    while (size >= 0 && (got = native_read(descriptor, -1, buffer, BUFFER_SIZE)) > 0) {
        XXH3_64bits_update(&state, buffer, (size_t)got);
        size -= got;
    }
    native_close(descriptor);
    *hash = XXH3_64bits_digest(&state);
    return got == 0 && size == 0;
}

uint64_t file_hash_of_parts(const Slice *parts, size_t count) {
    XXH3_state_t state = {0};
    XXH3_64bits_reset(&state);
    for (size_t i = 0; i < count; i++) {
        XXH3_64bits_update(&state, parts[i].bytes, parts[i].size);
    }
    return XXH3_64bits_digest(&state);
}

bool file_is_held(const char *path) {
    return native_is_held(path);
}

void file_write_unsynced(const char *path, const Slice *parts, size_t count) {
    int descriptor = native_unlink(path) ? native_open_locked(path, true) : -1;
    if (descriptor >= 0) {
        native_write(descriptor, parts, count, path);
        native_close(descriptor);
    }
}
