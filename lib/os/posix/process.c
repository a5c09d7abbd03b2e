#include "os/native.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

enum { OUT, ERR, STREAM_COUNT };
enum { READ_END, WRITE_END, END_COUNT };

typedef struct {
    pid_t id; // 0 unless it has to be waited for
    int pipes[STREAM_COUNT][END_COUNT];
    int status;
} Child;

static void close_ends(Child *child, int end) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (child->pipes[stream][end] >= 0) {
            close(child->pipes[stream][end]);
            child->pipes[stream][end] = -1;
        }
    }
}

// With its pipes closed, a child that is still writing ends too.
static void reap_child(void *resource) {
    Child *child = resource;
    close_ends(child, WRITE_END);
    close_ends(child, READ_END);
    int status = 0;
    while (child->id && waitpid(child->id, &status, 0) < 0 && errno == EINTR) {
    }
    child->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static Strings environment_without(Arena *arena, const char *const *unset) {
    Strings kept = {0};
    for (char **variable = environ; variable && *variable; variable++) {
        Slice name = {*variable, strcspn(*variable, "=")};
        const char *const *other = unset;
        while (other && *other && !slice_is(name, *other)) {
            other++;
        }
        if (!other || !*other) {
            PUSH(arena, kept, *variable);
        }
    }
    PUSH(arena, kept, NULL);
    return kept;
}

// This and the next two return errno, or 0.
static int spawn(pid_t *id, const char *const *words, char *const *environment,
                 const int outputs[STREAM_COUNT], int flags) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    posix_spawnattr_t attributes;
    error = posix_spawnattr_init(&attributes);
    if (error) {
        posix_spawn_file_actions_destroy(&actions);
        return error;
    }
    // The caller may have blocked Ctrl-C or ignored SIGPIPE, which the child must not inherit.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             (short)(flags | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));
    if (posix_spawn_file_actions_adddup2(&actions, outputs[OUT], STDOUT_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, outputs[ERR], STDERR_FILENO) ||
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)) {
        error = ENOMEM;
    } else {
        error =
            posix_spawnp(id, words[0], &actions, &attributes, (char *const *)words, environment);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int spawn_child(Child *child, const char *const *words, Strings environment) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (pipe(child->pipes[stream]) != 0) {
            return errno;
        }
        fcntl(child->pipes[stream][READ_END], F_SETFD, FD_CLOEXEC);
        fcntl(child->pipes[stream][WRITE_END], F_SETFD, FD_CLOEXEC);
    }
    int outputs[] = {child->pipes[OUT][WRITE_END], child->pipes[ERR][WRITE_END]};
    int error = spawn(&child->id, words, (char *const *)environment.items, outputs, 0);
    child->id = error ? 0 : child->id;
    close_ends(child, WRITE_END);
    return error;
}

// Reads both streams as they come, since a child stalls on either pipe once it is full.
static int collect_output(const Child *child, Text texts[STREAM_COUNT]) {
    struct pollfd streams[STREAM_COUNT] = {{.fd = child->pipes[OUT][READ_END], .events = POLLIN},
                                           {.fd = child->pipes[ERR][READ_END], .events = POLLIN}};
    char bytes[1 << 16];
    while (streams[OUT].fd >= 0 || streams[ERR].fd >= 0) {
        int ready = poll(streams, STREAM_COUNT, -1);
        if (ready < 0 && errno != EINTR) {
            return errno;
        }
        for (int stream = 0; ready > 0 && stream < STREAM_COUNT; stream++) {
            if (!streams[stream].revents) {
                continue;
            }
            ssize_t got = read(streams[stream].fd, bytes, sizeof bytes);
            if (got > 0) {
                text_add_slice(&texts[stream], (Slice){bytes, (size_t)got});
            } else if (got == 0) {
                streams[stream].fd = -1;
            } else if (errno != EINTR) {
                return errno;
            }
        }
    }
    return 0;
}

int native_run(Arena *arena, const char *const *words, const char *const *unset,
               ProcessResult *result) {
    Child *child = NEW(arena, Child, 1);
    *child = (Child){.pipes = {{-1, -1}, {-1, -1}}};
    Arena *running = arena_child(arena);
    arena_defer(running, reap_child, child);
    Text texts[STREAM_COUNT] = {{.arena = arena}, {.arena = arena}};
    int error = spawn_child(child, words, environment_without(running, unset));
    error = error ? error : collect_output(child, texts);
    arena_destroy(running);
    *result = (ProcessResult){child->status, text_slice(&texts[OUT]), text_slice(&texts[ERR])};
    return error;
}

// In a session of its own, the browser outlasts Ctrl-C and cannot take over the terminal.
void browser_open(const char *address) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        pid_t id = 0;
        spawn(&id, (const char *[]){OPENER, address, NULL}, environ, (int[]){nowhere, nowhere},
              POSIX_SPAWN_SETSID);
        close(nowhere);
    }
}
