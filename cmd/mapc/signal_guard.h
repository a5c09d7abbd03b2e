// Leaves no half-written file behind when Ctrl-C, SIGTERM or SIGHUP ends the process.
#pragma once

#include "os/transaction.h"

// Until `arena` is destroyed, such a signal undoes the transaction that is open under the returned
// handle, and then ends the process as it would have. Signals that the process was started with
// ignored or blocked stay so. No other thread may be running yet.
//
// From now on a write past `ulimit -f` fails as one to a full disk does.
Rollback *signal_guard_begin(Arena *arena);
