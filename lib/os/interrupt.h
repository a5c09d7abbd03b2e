// Tidies up when the process is told to end: by Ctrl-C, SIGTERM or SIGHUP.
//
// A signal handler could find its data only through a global, so a thread waits for the signals.
#pragma once

#include "base/arena.h"

typedef struct Watch Watch;

// Until `arena` is destroyed, such a signal calls `tidy` on another thread, and then ends the
// process as it would have. `tidy` is also called when the arena is destroyed.
//
// Signals that the caller ignores, handles or blocks are left alone, so of two nested watches only
// the outer one sees any. No other thread may be running yet, unless it blocks these signals.
Watch *watch_begin(Arena *arena, void (*tidy)(void *context), void *context);

// Between these two, `tidy` is kept waiting. Do not allocate there: a failure would not come back.
// Both keep errno.
void watch_hold(Watch *watch);
void watch_release(Watch *watch);

// Makes a write past `ulimit -f` fail as one to a full disk does, and not end the process.
void interrupt_ignore_size_limit(void);
