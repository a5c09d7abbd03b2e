// What the portable files of lib/os need from each system, whose folder also defines the rest of
// the interface. Nothing outside lib/os includes this. A failure is false or -1, with errno set.
#pragma once

#include "os/file.h"

// Opens a file for reading, and returns its descriptor. A folder fails with EISDIR.
int native_open(const char *path, uint64_t *size);
void native_close(int descriptor);

// How many bytes were read. With an `offset` of -1 it goes on from the last read, as a pipe must.
int64_t native_read(int descriptor, int64_t offset, void *bytes, size_t size);

// As folder_list(), in any order.
bool native_list_folder(Arena *arena, const char *path, FolderEntries *entries);
bool native_make_folder(const char *path);
void native_remove_empty_folder(const char *path);
bool native_sync_folder(const char *path);

// Opens a file for writing, and locks it while it is open. EWOULDBLOCK if another holds it.
int native_open_locked(const char *path, bool create);

// Makes the parts the contents of a locked file that will replace `target`.
bool native_write(int descriptor, const Slice *parts, size_t count, const char *target);
bool native_sync(int descriptor);

// Each closes the locked file at `path`, unless it fails. `target` keeps its permissions.
bool native_replace(int descriptor, const char *path, const char *target);
void native_remove(int descriptor, const char *path);

// Removes a file or a link. One that is gone already is no failure.
bool native_unlink(const char *path);

bool native_start_thread(uintptr_t *thread, void *(*run)(void *context), void *context);
void native_join_thread(uintptr_t thread);
