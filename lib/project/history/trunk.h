// The branch whose ids are published, and its version of a ledger.
#pragma once

#include "ledger/ledger.h"
#include "project/files/file_ref.h"

// `top` is the whole commit, with `commit` NULL if the repository has no trunk.
// Without a `name`, it is origin/HEAD, or else main or master. One that is named must exist.
bool trunk_find(Arena *arena, const Repository *repository, const char *name, FileRef *top,
                Diagnostics *diags);

// Refuses a trunk that was named outside any repository.
void trunk_refuse_outside_git(const char *name, Diagnostics *diags);

// Finds the file of a commit that began like `history`: at one of `paths`, or else wherever it is.
// `file` does not exist if the commit has none.
bool commit_find_ledger(Arena *arena, const FileRef *top, Strings paths, const History *history,
                        FileRef *file, Slice *text, Diagnostics *diags);

// The same file as a ledger, or NULL in `ledger`.
bool trunk_read(Arena *arena, const FileRef *top, Strings paths, const History *history,
                const Ledger **ledger, Diagnostics *diags);

// Whether the trunk once stood at that commit. True where git cannot rule it out.
bool trunk_was_at(Arena *arena, const FileRef *top, const char *commit);
