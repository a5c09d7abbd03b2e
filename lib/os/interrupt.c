#include "os/interrupt.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>

enum { WAKE_SIGNAL = SIGUSR1, STACK_SIZE = 256 << 10 };

struct Watch {
    void (*tidy)(void *context);
    void *context;
    pthread_mutex_t mutex;
    pthread_t thread;
    sigset_t watched;
    bool has_thread, is_over;
};

void watch_hold(Watch *watch) {
    int error = errno;
    pthread_mutex_lock(&watch->mutex);
    errno = error;
}

void watch_release(Watch *watch) {
    int error = errno;
    pthread_mutex_unlock(&watch->mutex);
    errno = error;
}

static void *await_signal(void *context) {
    Watch *watch = context;
    sigset_t awaited = watch->watched;
    sigaddset(&awaited, WAKE_SIGNAL);
    for (int number = 0; sigwait(&awaited, &number) == 0;) {
        watch_hold(watch);
        bool is_over = watch->is_over;
        if (number != WAKE_SIGNAL) {
            if (!is_over) {
                watch->tidy(watch->context);
            }
            // Dying of the signal, and not by exit(), is what makes a shell stop its script too.
            pthread_sigmask(SIG_UNBLOCK, &watch->watched, NULL);
            raise(number);
        }
        watch_release(watch);
        if (is_over) {
            break;
        }
    }
    return NULL;
}

static bool find_fatal_signals(sigset_t *fatal) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    sigemptyset(fatal);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
            !sigismember(&blocked, SIGNALS[i])) {
            sigaddset(fatal, SIGNALS[i]);
            found = true;
        }
    }
    return found;
}

// Without a thread the job goes on all the same, and a signal leaves what a kill would.
static void start_thread(Watch *watch) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual); // a new thread inherits the mask
    watch->has_thread = pthread_create(&watch->thread, &attributes, await_signal, watch) == 0;
    if (watch->has_thread) {
        for (int number = 1; number < NSIG; number++) {
            if (sigismember(&watch->watched, number) == 1) {
                sigaddset(&usual, number);
            }
        }
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    pthread_attr_destroy(&attributes);
}

static void finish(void *resource) {
    Watch *watch = resource;
    watch_hold(watch);
    watch->tidy(watch->context);
    watch->is_over = true;
    watch_release(watch);
    if (watch->has_thread) {
        pthread_kill(watch->thread, WAKE_SIGNAL);
        pthread_join(watch->thread, NULL);
        pthread_sigmask(SIG_UNBLOCK, &watch->watched, NULL);
    }
    pthread_mutex_destroy(&watch->mutex);
}

Watch *watch_begin(Arena *arena, void (*tidy)(void *context), void *context) {
    Watch *watch = NEW(arena, Watch, 1);
    *watch = (Watch){.tidy = tidy, .context = context, .mutex = PTHREAD_MUTEX_INITIALIZER};
    arena_defer(arena, finish, watch);
    if (find_fatal_signals(&watch->watched)) {
        start_thread(watch);
    }
    return watch;
}

void interrupt_ignore_size_limit(void) {
    signal(SIGXFSZ, SIG_IGN);
}
