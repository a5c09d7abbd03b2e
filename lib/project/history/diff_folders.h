// The part of diff.h that compares output folders.
#pragma once

#include "project/history/diff.h"

// `diff` has its `older` and `newer` set.
bool diff_folders(Arena *arena, const char *ledger, Diff *diff, Diagnostics *diags);
