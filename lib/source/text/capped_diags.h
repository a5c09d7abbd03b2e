// Keeps a flood of faults short: what is wrong with one row is often wrong with thousands.
#pragma once

#include "base/diag.h"

enum { MAX_LISTED_FAULTS = 20 };

// Copies the first of `found` to `diags`, and sums up the rest as so many more `things`.
void diag_append_capped(const Diagnostics *found, const char *path, const char *things,
                        Diagnostics *diags);
