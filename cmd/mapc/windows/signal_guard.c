// Windows calls a handler on a thread of its own, so that can wait for a commit to finish.
#include "../signal_guard.h"

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

#include <stdatomic.h>

struct SignalGuard {
    Rollback *rollback;
    atomic_bool asks_first, is_asked;
};

// A handler is given no context. It holds the lock while it uses the guard.
static SRWLOCK lock = SRWLOCK_INIT;
static SignalGuard *current;

static BOOL WINAPI on_event(DWORD event) {
    AcquireSRWLockExclusive(&lock);
    bool can_wait = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (current && can_wait && current->asks_first && !current->is_asked) {
        current->is_asked = true;
        ReleaseSRWLockExclusive(&lock);
        return TRUE;
    }
    if (current) {
        rollback_before_exit(current->rollback);
    }
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

static void set_current(void *guard) {
    AcquireSRWLockExclusive(&lock);
    current = guard;
    ReleaseSRWLockExclusive(&lock);
}

SignalGuard *signal_guard_begin(Arena *arena) {
    SignalGuard *guard = NEW(arena, SignalGuard, 1);
    guard->rollback = rollback_create(arena);
    arena_defer(arena, set_current, NULL);
    set_current(guard);
    SetConsoleCtrlHandler(on_event, TRUE);
    return guard;
}

Rollback *signal_guard_rollback(const SignalGuard *guard) {
    return guard->rollback;
}

void signal_guard_ask_first(SignalGuard *guard) {
    guard->asks_first = true;
}

bool signal_guard_is_asked(const SignalGuard *guard) {
    return guard->is_asked;
}
