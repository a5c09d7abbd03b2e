// Rewrites retired keys and ids to their heirs.
#pragma once

#include "check/check.h"
#include "os/transaction.h"

// Gives each finding its remedy.
void fix_plan(Arena *arena, Check *check);

// What a file would be called with the heir in its name.
const char *fix_new_path(Arena *arena, const KeyWords *words, const Finding *finding);

// Carries out the plan: in all the files, or in none.
bool fix_apply(Arena *arena, const Check *check, Rollback *rollback, Diagnostics *diags);
