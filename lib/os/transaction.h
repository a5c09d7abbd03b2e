// Replaces files all or nothing: lock, write beside them, sync, rename.
#pragma once

#include "base/diag.h"

typedef struct Transaction Transaction;

// Whatever is not committed when `arena` is destroyed is undone: staged files, locks, and the
// folders that were made for them. Ctrl-C, SIGTERM and SIGHUP undo it too, or wait for a commit
// that has begun. For that, a process should have one transaction at a time: see interrupt.h.
Transaction *transaction_begin(Arena *arena, Diagnostics *diags);

// Keeps other transactions from locking `path`, or fails at once if one has. The system drops the
// lock when its process dies, so a lock is never stale.
bool transaction_lock(Transaction *transaction, const char *path);

// Writes the parts, one after the other, to a file beside `path`, and makes its folders.
// A symbolic link is followed, and an old file's permissions are kept.
bool transaction_stage(Transaction *transaction, const char *path, const Slice *parts,
                       size_t count);

// Syncs the staged files, and renames them into place in order. The first is durable before the
// second moves. More may be staged and committed afterwards.
bool transaction_commit(Transaction *transaction);

// Where the new contents of `path` wait for the commit.
const char *transaction_staged_path(Arena *arena, const char *path);

// Whether `path` is what a transaction, perhaps a killed one, staged for the file beside it.
bool transaction_is_staged(Arena *arena, const char *path);
