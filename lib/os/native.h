// What the portable files of lib/os need from each system, whose folder also defines the rest of
// the interface. Nothing outside lib/os includes this. A failure is false or -1, with errno set.
// EBUSY says that another program holds the file open.
#pragma once

#include "os/file.h"
#include "os/system.h"

// Opens a file for reading, and returns its descriptor. A folder fails with EISDIR.
int native_open(const char *path, uint64_t *size);
void native_close(int descriptor);

// How many bytes were read. With an `offset` of -1 it goes on from the last read, as a pipe must.
int64_t native_read(int descriptor, int64_t offset, void *bytes, size_t size);

// -1 for all but a regular file, since opening a pipe would disturb it.
int64_t native_regular_size(const char *path);

// Whether this system usually finds a file by its name in another letter case.
bool native_ignores_case(void);

// As folder_list(), in any order.
bool native_list_folder(Arena *arena, const char *path, FolderEntries *entries);
bool native_make_folder(const char *path);
void native_remove_empty_folder(const char *path);
bool native_sync_folder(const char *path);

// Opens a file for writing, and locks it while it is open. EWOULDBLOCK if another holds it. Where
// the file system has no locks, to `create` it is the lock, and ENOLCK says that it is there.
int native_open_locked(const char *path, bool create);

// Makes the parts the contents of a locked file that will replace `target`.
bool native_write(int descriptor, const Slice *parts, size_t count, const char *target);
bool native_sync(int descriptor);

// Whether another program is known to keep the file from being replaced or removed.
bool native_is_held(const char *path);

// Each closes the locked file at `path`, unless it fails. `target` keeps its permissions.
bool native_replace(int descriptor, const char *path, const char *target);
void native_remove(int descriptor, const char *path);

// Removes a file or a link. One that is gone already is no failure.
bool native_unlink(const char *path);

// It must stay where it is until it is joined.
typedef struct {
    void (*run)(void *context);
    void *context;
    uintptr_t handle;
} NativeThread;

bool native_start_thread(NativeThread *thread);
void native_join_thread(const NativeThread *thread);

bool native_is_terminal(Stream stream);

// As process_run(). Returns errno, or 0.
int native_run(Arena *arena, const char *const *words, const char *const *unset,
               ProcessResult *result);
