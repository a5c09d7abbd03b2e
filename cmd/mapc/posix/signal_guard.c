// A thread waits for the signals, since a handler could not wait for a commit to finish.
#include "../signal_guard.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

// The usual stack of megabytes would count against `ulimit -v`.
enum { WAKE_SIGNAL = SIGUSR1, STACK_SIZE = 256 << 10 };

struct SignalGuard {
    Rollback *rollback;
    pthread_t thread;
    sigset_t fatal, usual_mask;
    atomic_bool is_over, asks_first, is_asked;
};

static void *await_signal(void *context) {
    SignalGuard *guard = context;
    sigset_t awaited = guard->fatal;
    sigaddset(&awaited, WAKE_SIGNAL);
    for (int number = 0; !guard->is_over && sigwait(&awaited, &number) == 0;) {
        if (number != WAKE_SIGNAL && guard->asks_first && !guard->is_asked) {
            guard->is_asked = true;
        } else if (number != WAKE_SIGNAL) {
            rollback_before_exit(guard->rollback);
            // Dying of the signal, and not by exit(), is what makes a shell stop its script too.
            pthread_sigmask(SIG_UNBLOCK, &guard->fatal, NULL);
            raise(number);
        }
    }
    return NULL;
}

static void end_guard(void *resource) {
    SignalGuard *guard = resource;
    guard->is_over = true;
    pthread_kill(guard->thread, WAKE_SIGNAL);
    pthread_join(guard->thread, NULL);
    pthread_sigmask(SIG_SETMASK, &guard->usual_mask, NULL);
}

// Without a thread the job goes on all the same, and a signal leaves what a kill would.
static bool start_thread(SignalGuard *guard) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL); // a new thread inherits the mask
    bool started = pthread_create(&guard->thread, &attributes, await_signal, guard) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

SignalGuard *signal_guard_begin(Arena *arena) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGXFSZ, SIG_IGN);
    SignalGuard *guard = NEW(arena, SignalGuard, 1);
    guard->rollback = rollback_create(arena);
    sigemptyset(&guard->fatal);
    pthread_sigmask(SIG_BLOCK, NULL, &guard->usual_mask);
    sigset_t mask = guard->usual_mask;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
            !sigismember(&mask, SIGNALS[i])) {
            sigaddset(&guard->fatal, SIGNALS[i]);
            sigaddset(&mask, SIGNALS[i]);
        }
    }
    bool started = start_thread(guard);
    pthread_sigmask(SIG_SETMASK, started ? &mask : &guard->usual_mask, NULL);
    if (started) {
        arena_defer(arena, end_guard, guard);
    }
    return guard;
}

Rollback *signal_guard_rollback(const SignalGuard *guard) {
    return guard->rollback;
}

void signal_guard_ask_first(SignalGuard *guard) {
    signal(SIGPIPE, SIG_IGN);
    guard->asks_first = true;
}

bool signal_guard_is_asked(const SignalGuard *guard) {
    return guard->is_asked;
}
