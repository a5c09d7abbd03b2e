// Whole files. Paths are UTF-8.
#ifndef MAPC_RUNTIME_FILE_H
#define MAPC_RUNTIME_FILE_H

#include "mapc/runtime/fault.h"

#include <stddef.h>
#include <stdint.h>

MAPC_BEGIN_DECLS

// Release `data` with free().
typedef struct MapcBytes {
    uint8_t *data;
    size_t size;
} MapcBytes;

// The bytes are followed by a NUL. A file of 1 GiB or more is refused.
bool mapc_read_file(const char *path, MapcBytes *bytes, MapcFault *fault);

// Writes beside `path`, syncs and renames, so that the file is wholly old or wholly new. On Windows
// it waits up to two seconds for another program to let go of the file.
bool mapc_write_file(const char *path, const void *data, size_t size, MapcFault *fault);

// Tries it out, and leaves the file as it is.
bool mapc_can_write_file(const char *path, MapcFault *fault);

MAPC_END_DECLS

#endif
