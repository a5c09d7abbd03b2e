#include "support/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(int stream, const char *path, int flags) {
    int descriptor = open(path, flags, 0600);
    if (descriptor < 0 || dup2(descriptor, stream) < 0) {
        _exit(126);
    }
    close(descriptor);
}

static const char *take_file(const char *path) {
    const char *contents = slice_copy(test_arena(), test_read(path));
    unlink(path);
    return contents;
}

Outcome test_run(const char *const *words) {
    const char *folder = test_path(".");
    char out[] = "/tmp/mapc-out-XXXXXX";
    char err[] = "/tmp/mapc-err-XXXXXX";
    close(mkstemp(out));
    close(mkstemp(err));
    pid_t child = fork();
    cr_assert(child >= 0);
    if (child == 0) {
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, out, O_WRONLY);
        redirect(STDERR_FILENO, err, O_WRONLY);
        if (chdir(folder) == 0) {
            execvp(words[0], (char *const *)words);
        }
        _exit(127);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     take_file(out), take_file(err)};
}

Outcome test_run_expecting(int status, const char *const *words) {
    Outcome outcome = test_run(words);
    cr_assert_eq(outcome.status, status, "%s %s gave status %d, not %d:\n%s%s", words[0],
                 words[1] ? words[1] : "", outcome.status, status, outcome.out, outcome.err);
    return outcome;
}
