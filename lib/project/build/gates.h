// The gates that a diff has, as well as a build.
#pragma once

#include "ledger/changes.h"

enum { NO_LIMIT_GIVEN = -1 };

// More than `limit` location keys retire.
void gate_max_retired(const Changes *changes, int64_t limit, Severity severity, Diagnostics *diags);

// Only ever warns: keys that small steps have carried far from where they were born.
void gate_strays(const Changes *changes, Diagnostics *diags);
