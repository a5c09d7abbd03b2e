// Diagnostics and the progress bar on standard error, and color on either stream.
#pragma once

#include "base/progress.h"
#include "command.h"
#include "os/system.h"

// Prints the call's output, then its diagnostics.
// Unless the call is verbose, only the first few warnings of one name are shown.
// False if the output could not be written.
bool console_flush(Invocation *call);

// On standard error, at once.
void console_say(const char *text);

// A bar on a terminal, and nothing anywhere else.
Progress console_progress(void);
void console_clear_progress(void);

typedef enum { STYLE_PLAIN, STYLE_HEADING, STYLE_GOOD, STYLE_WARNING, STYLE_ERROR } Style;

// Gives what is added next a style, until STYLE_PLAIN, if `stream` takes color. The words
// themselves are the same either way.
void add_style(Text *text, Stream stream, Style style);
