// Files as a cache needs them. Nothing here waits for a file, or says why it failed.
#pragma once

#include "base/text.h"

// Whether the user has set MAPC_NO_CACHE.
bool caches_are_off(void);

// -1 for all but a regular file. Reading a pipe would take its bytes from whoever needs them.
int64_t file_regular_size(const char *path);

// Of a regular file within the limit on size. It takes a small buffer from `scratch`.
bool file_hash(Arena *scratch, const char *path, uint64_t *hash);

// What that gives for a file of these bytes.
uint64_t file_hash_of_parts(const Slice *parts, size_t count);

// Whether another program is known to keep the file from being replaced.
bool file_is_held(const char *path);

// Replaces a file, or the link of that name, with no transaction and no sync. A failure or a power
// cut may leave any part of it. It allocates nothing.
void file_write_unsynced(const char *path, const Slice *parts, size_t count);
