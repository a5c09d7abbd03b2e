// What the files of this folder share: Windows' names, handles and errors, as ours.
#pragma once

#include "os/native.h"

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

#include <errno.h>

enum { MAX_WIDE_PATH = 32768 }; // the system's limit

// A reader must not keep others from saving, replacing or removing the file.
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct {
    wchar_t text[MAX_WIDE_PATH];
} Win32Path;

// The absolute path in the \\?\ form, which may be longer than 260 characters on any machine.
// For what cannot be a file's path, it gives a name that Windows forbids.
const wchar_t *win32_path(const char *path, Win32Path *wide);

// A path that Windows gave, as ours.
const char *win32_plain_path(Arena *arena, const wchar_t *wide);

wchar_t *win32_widen(Arena *arena, const char *text);
char *win32_narrow(Arena *arena, const wchar_t *text);

// Each sets errno from GetLastError(), and returns false. A name that Windows forbids is a missing
// file to the first, and is called what it is by the second.
bool win32_fail(void);
bool win32_fail_to_create(void);

// -1 with errno set. It opens folders too, and follows links.
int win32_open(const char *path, DWORD access);

// Windows keeps handles within 32 bits.
static inline HANDLE win32_handle(int descriptor) {
    return LongToHandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

// -1 with errno set, for INVALID_HANDLE_VALUE.
static inline int win32_descriptor(HANDLE handle) {
    int descriptor = HandleToLong(handle);
    if (descriptor < 0) {
        win32_fail();
    }
    return descriptor;
}

// False with errno set.
bool win32_write(HANDLE handle, Slice bytes);
