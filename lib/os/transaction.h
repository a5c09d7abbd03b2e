// Replaces and removes files all or nothing: lock, write beside them, sync, rename.
#pragma once

#include "base/diag.h"

typedef struct Transaction Transaction;

// A handle by which another thread can undo a job's transaction. It serves one at a time.
typedef struct Rollback Rollback;

Rollback *rollback_create(Arena *arena);

// Waits for renames that have begun, and undoes the open transaction, if there is one. The job's
// thread can then neither make nor replace a file, and waits for the process to end.
void rollback_before_exit(Rollback *rollback);

// Whatever is not committed when `arena` is destroyed is undone: staged files, locks, and the
// folders that were made for them. `rollback` may be NULL.
Transaction *transaction_begin(Arena *arena, Rollback *rollback, Diagnostics *diags);

// Keeps other transactions from locking `path`, or fails at once if one has. The system drops the
// lock when its process dies, so a lock is never stale, unless the file system has no locks.
bool transaction_lock(Transaction *transaction, const char *path);

// Writes the parts, one after the other, to a file beside `path`, and makes its folders.
// A symbolic link is followed, and an old file's permissions are kept. There may be more staged
// files than the system lets a process hold open.
bool transaction_stage(Transaction *transaction, const char *path, const Slice *parts,
                       size_t count);

// Removes `path`, or the link of that name, at the commit, after all staged files have moved. To
// rename a file, stage it by its new name and remove the old. Never stage and remove one path.
bool transaction_remove(Transaction *transaction, const char *path);

// Removes a file at once, if it can. That is no part of any transaction.
void file_remove(const char *path);

// The file that was staged last will be durable before the next one moves.
void transaction_add_barrier(Transaction *transaction);

// Syncs the staged files, and renames them into place in order. The first is durable before the
// second moves. It waits a few seconds for a file that another program holds open. More may be
// staged and committed afterwards.
bool transaction_commit(Transaction *transaction);

// Where the new contents of `path` wait for the commit.
const char *transaction_staged_path(Arena *arena, const char *path);

// Whether `path` is what a transaction, perhaps a killed one, staged for the file beside it.
bool transaction_is_staged(Arena *arena, const char *path);
