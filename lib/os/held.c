#include "os/held.h"

#include "os/system.h"

#include <errno.h>

enum { PATIENCE_SECONDS = 3, PAUSE_MILLISECONDS = 20 };

bool held_try_again(HeldFile *held) {
    int error = errno;
    if (error != EBUSY) {
        return false;
    }
    held->deadline = held->deadline ? held->deadline : clock_seconds() + PATIENCE_SECONDS;
    clock_sleep(PAUSE_MILLISECONDS);
    bool has_time = clock_seconds() < held->deadline;
    errno = error;
    return has_time;
}

void held_report(Diagnostics *diags, Where where, const char *action, const char *path) {
    diag_system(diags, DIAG_FILE_HELD, where, "cannot %s %s: another program has it open", action,
                path);
    diag_hint(diags, "close it there, and run again");
}
