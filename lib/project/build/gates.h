// The checks that keep a build from costing more keys than the designer meant it to.
#pragma once

#include "ledger/changes.h"

// Stands for "not given".
enum { NO_LIMIT_GIVEN = -1 };

// Each reports with `severity`, so that a draft can show them as warnings.

// More than `limit` location keys retire.
void gate_max_retired(const Changes *changes, int64_t limit, Severity severity, Diagnostics *diags);

// What a build allows when no limit is given: a fifth of the live locations, and at least 100.
int64_t gate_default_limit(const Changes *changes);

// A key retires that came from a name, or was set by hand.
void gate_names(const Changes *changes, Severity severity, Diagnostics *diags);

// Only ever warns: keys that small steps have carried far from where they were born.
void gate_strays(const Changes *changes, Diagnostics *diags);
