// Reading files and folders. Writing is in transaction.h.
#pragma once

#include "base/diag.h"
#include "os/path.h"

bool file_exists(const char *path);
bool file_is_folder(const char *path);

// Reads a whole file, up to the limit. Its bytes are followed by a NUL. `wanted_by` is the place
// that named the file, if one did.
bool file_read(Arena *arena, const char *path, Where wanted_by, Slice *contents,
               Diagnostics *diags);

// A file that is too large to hold, and is read in parts.
typedef struct {
    const char *path;
    int descriptor;
    uint64_t size;
} ReadableFile;

// The file is closed with `arena`.
bool file_open(Arena *arena, const char *path, Where wanted_by, ReadableFile *file,
               Diagnostics *diags);

// Reads bytes that lie within the file's size. Any thread may.
bool file_read_at(const ReadableFile *file, uint64_t offset, void *bytes, size_t size,
                  Diagnostics *diags);

// A number that changes whenever the file is written, replaced or removed. `path` may be NULL.
uint64_t file_stamp(const char *path, uint64_t seed);
uint64_t files_stamp(Strings paths);

// Whether both paths lead to one file that exists.
bool file_is_same(const char *a, const char *b);

// The first `size` bytes of a regular file that is much longer, so that it need not be read to be
// ruled out. Empty for any other file, and after any failure.
Slice file_peek(Arena *arena, const char *path, size_t size);

// Raises the limit on open files, if the system lets it, until `count` more can be held.
// Returns how many can.
uint32_t file_allow_open(uint32_t count);

typedef struct {
    const char *name;
    bool is_folder, is_link;
    bool is_broken; // a link whose end cannot be reached
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

// The files and folders in `path`, by the bytes of their names. A link counts as what it leads to.
// Broken links, pipes and devices are left out.
bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags);

// The same, with the broken links.
bool folder_list_all(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags);
