// What is the same on every system about terminals and other programs.
#include "os/system.h"

#include "os/native.h"

#include <stdlib.h>

bool terminal_is_capable(Stream stream) {
    return native_is_terminal(stream) && !string_equal(getenv("TERM"), "dumb");
}

bool terminal_takes_color(Stream stream) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_is_capable(stream) && !(refusal && *refusal);
}

bool process_run(Arena *arena, const char *const *words, const char *const *unset,
                 ProcessResult *result, Diagnostics *diags) {
    int error = native_run(arena, words, unset, result);
    if (error) {
        diag_system(diags, DIAG_RUN_FAILED, (Where){0}, "cannot run %s: %s", words[0],
                    error_text(arena, error));
        diag_hint(diags, "check that it is installed, and on the PATH");
    }
    return error == 0;
}
