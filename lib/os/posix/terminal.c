#include "os/system.h"

#include <stdlib.h>
#include <unistd.h>

bool terminal_is_capable(Stream stream) {
    return isatty(stream == STREAM_OUT ? STDOUT_FILENO : STDERR_FILENO) &&
           !string_equal(getenv("TERM"), "dumb");
}

bool terminal_takes_color(Stream stream) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_is_capable(stream) && !(refusal && *refusal);
}
