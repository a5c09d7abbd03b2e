// Reaching a file by its path in UTF-8. The runtime does it this way too.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// The shared loader hides these, so the runtime has a copy, under names that do not clash.
#ifdef MAPC_RUNTIME_COPY
#define mapc__open_stream mapc__runtime_open_stream
#define mapc__file_problem mapc__runtime_file_problem
#define mapc__windows_path mapc__runtime_windows_path
#define mapc__windows_set_errno mapc__runtime_windows_set_errno
#define mapc__windows_retry mapc__runtime_windows_retry
#endif

typedef enum { STREAM_READ, STREAM_WRITE } StreamUse;

// Binary, and others may rename or delete the file meanwhile. NULL on failure, with errno set.
FILE *mapc__open_stream(const char *path, StreamUse use);

// What errno means, for a message.
const char *mapc__file_problem(void);

#ifdef _WIN32
// The whole path, in the form that has no limit of 260 characters. Release it with free(). NULL on
// failure, with errno set.
wchar_t *mapc__windows_path(const char *path);

// Sets errno from GetLastError(). EBUSY means that another program holds the file.
void mapc__windows_set_errno(void);

// Whether to make a failed call again. For EBUSY it waits first, up to two seconds in all, since a
// virus scanner soon lets go. `tries` starts as 0.
bool mapc__windows_retry(int *tries);
#endif
