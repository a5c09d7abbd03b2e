// Standard error: diagnostics and the progress bar.
#pragma once

#include "command.h"
#include "compile/brief.h"

// Unless the call is verbose, only the first few warnings of one name are shown.
void console_diagnostics(const Invocation *call);

// A bar on a terminal, and nothing anywhere else.
Progress console_progress(void);
void console_clear_progress(void);

// "file:line:column: ", or as much of it as is known.
void add_where(Text *text, Where where);
