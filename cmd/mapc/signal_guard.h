// Leaves no half-written file behind when Ctrl-C, SIGTERM or SIGHUP ends the process, or on Windows
// Ctrl-Break or the closing of its console.
#pragma once

#include "os/transaction.h"

typedef struct SignalGuard SignalGuard;

// Until `arena` is destroyed, such a signal undoes the transaction that is open under the guard's
// rollback, and then ends the process as it would have. Signals that the process was started with
// ignored or blocked stay so. No other thread may be running yet.
//
// From now on a write past `ulimit -f` fails as one to a full disk does.
SignalGuard *signal_guard_begin(Arena *arena);

Rollback *signal_guard_rollback(const SignalGuard *guard);

// For a command that runs until it is stopped. The first such signal now only asks it to end, and
// a second one ends it as before. A reader that closes standard output no longer ends it.
void signal_guard_ask_first(SignalGuard *guard);
bool signal_guard_is_asked(const SignalGuard *guard);
