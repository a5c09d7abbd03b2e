#include "os/held.h"

#include "os/system.h"

#include <errno.h>

enum { TRIES = 100, PAUSE_MILLISECONDS = 30 };

bool held_try_again(HeldFile *held) {
    if (errno != EBUSY || held->tries++ == TRIES) {
        return false;
    }
    clock_sleep(PAUSE_MILLISECONDS);
    return true;
}

void held_report(Diagnostics *diags, Where where, const char *action, const char *path) {
    diag_system(diags, DIAG_FILE_HELD, where, "cannot %s %s: another program has it open", action,
                path);
    diag_hint(diags, "close it there, and run again");
}
