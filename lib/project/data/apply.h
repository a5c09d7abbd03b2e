// What `mapc edit` and the editor's Apply do.
#pragma once

#include "project/build/build.h"

// As build_run(). Once that has written more than a draft, the `set` lines of the edits file go
// into their tables, which are brought up to the ledger and listed in the result's `edits.tables`.
// If only that fails, the result is still `written`, and the lines stand.
BuildResult edits_apply_all(Arena *arena, const BuildOptions *options, Diagnostics *diags);
