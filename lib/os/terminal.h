// What the standard streams are connected to.
#pragma once

#include <stdbool.h>

typedef enum { STREAM_OUT, STREAM_ERROR } Stream;

// Whether it is a terminal that understands escape sequences.
bool terminal_is_capable(Stream stream);

// The same, unless the user has set NO_COLOR.
bool terminal_takes_color(Stream stream);
