// Rewrites retired keys to their heirs.
#pragma once

#include "check/check.h"
#include "os/transaction.h"

// Gives each finding its remedy.
void fix_plan(Arena *arena, Check *check);

// Carries out the plan: in all the files, or in none.
bool fix_apply(Arena *arena, const Check *check, Rollback *rollback, Diagnostics *diags);
