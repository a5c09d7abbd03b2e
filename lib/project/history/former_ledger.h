// Finds what a ledger was in a commit that has no file under its name.
#pragma once

#include "project/files/file_ref.h"

// `missing` is a path in git that does not exist, and `newer` the ledger of today. `former` is the
// file of that commit at the path of `newer`, or else the ledger that has left its path since. If
// it does not exist either, then `newer` is known to be new.
bool former_ledger_find(Arena *arena, const FileRef *missing, const FileRef *newer, FileRef *former,
                        Diagnostics *diags);

// Where `older` is the path of `newer` in a revision that has no such file, this warns, and puts
// the ledger that was moved there in its place. If none was, the change brings the first into git.
bool former_ledger_substitute(Arena *arena, FileRef *older, const FileRef *newer, bool *is_first,
                              Diagnostics *diags);
