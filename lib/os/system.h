// The clock, the terminal, chance, and other programs.
#pragma once

#include "base/diag.h"

// No output may depend on the time. It counts from some fixed moment, and never steps back.
double clock_seconds(void);

// What all the threads of this process have used.
double clock_processor_seconds(void);

// A signal may end it early.
void clock_sleep(uint32_t milliseconds);

// In place of strerror(), for the errno that a function of lib/os has left.
const char *error_text(Arena *arena, int error);

typedef enum { STREAM_OUT, STREAM_ERROR } Stream;

// Writes UTF-8 at once, with the same bytes on every system. False with errno set.
bool stream_write(Stream stream, Slice text);

// Whether it is a terminal that understands escape sequences.
bool terminal_is_capable(Stream stream);

// The same, unless the user has set NO_COLOR.
bool terminal_takes_color(Stream stream);

// The word in quotes, as the system's usual shells take them.
const char *shell_quote(Arena *arena, const char *word);

// At most 256 bytes that nobody can guess. No output may depend on them.
bool random_secret(void *bytes, size_t size);

typedef struct {
    int status;     // 128 and the signal's number if one ended it
    Slice out, err; // each followed by a NUL
} ProcessResult;

// `words` ends with NULL, and its first is looked up on the PATH. No shell sees them, and the
// program's input is empty. False if it could not be run; its own failure is in `status`.
// `unset` is NULL, or ends with it: the environment variables that the program is not given.
bool process_run(Arena *arena, const char *const *words, const char *const *unset,
                 ProcessResult *result, Diagnostics *diags);

// Shows the address in the user's browser, if there is one, and does not wait for that.
void browser_open(const char *address);
