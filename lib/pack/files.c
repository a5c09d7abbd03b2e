#include "files.h"

#include <errno.h>
#include <string.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum { RETRY_COUNT = 40, RETRY_MILLISECONDS = 50 };

void mapc__windows_set_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        errno = ENOENT;
        break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        errno = EBUSY;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
}

bool mapc__windows_retry(int *tries) {
    if (errno != EBUSY || ++*tries > RETRY_COUNT) {
        return false;
    }
    Sleep(RETRY_MILLISECONDS);
    return true;
}

static wchar_t *allocate_wide(size_t count) {
    wchar_t *wide = calloc(count, sizeof *wide);
    errno = wide ? errno : ENOMEM;
    return wide;
}

// What is not UTF-8 is taken in the system's code page, as a program without a manifest has it.
static wchar_t *widen(const char *text) {
    UINT page =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
    int count = MultiByteToWideChar(page, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate_wide((size_t)count + 1);
    if (wide) {
        MultiByteToWideChar(page, 0, text, -1, wide, count);
    }
    return wide;
}

// After the prefix Windows resolves neither "/" nor "..", so `full` must have none.
static wchar_t *with_long_prefix(const wchar_t *full) {
    bool has_prefix = wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0;
    bool is_share = !has_prefix && wcsncmp(full, L"\\\\", 2) == 0;
    const wchar_t *prefix = has_prefix ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wchar_t *path = allocate_wide(wcslen(prefix) + wcslen(full) + 1);
    if (path) {
        wcscpy(path, prefix);
        wcscat(path, is_share ? full + 1 : full);
    }
    return path;
}

static wchar_t *full_path(const wchar_t *path) {
    wchar_t *full = NULL;
    // Another thread may change the current folder between two calls, and the length with it.
    for (DWORD room = 0;;) {
        DWORD needed = GetFullPathNameW(path, room, full, NULL);
        if (needed == 0) {
            mapc__windows_set_errno();
            free(full);
            return NULL;
        }
        if (needed < room) {
            return full;
        }
        free(full);
        room = needed + 1;
        full = allocate_wide(room);
        if (!full) {
            return NULL;
        }
    }
}

wchar_t *mapc__windows_path(const char *path) {
    wchar_t *wide = widen(path);
    wchar_t *full = wide ? full_path(wide) : NULL;
    wchar_t *prefixed = full ? with_long_prefix(full) : NULL;
    free(full);
    free(wide);
    return prefixed;
}

static HANDLE open_handle(const wchar_t *path, StreamUse use) {
    int tries = 0;
    do {
        HANDLE handle = CreateFileW(path, use == STREAM_READ ? GENERIC_READ : GENERIC_WRITE,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    use == STREAM_READ ? OPEN_EXISTING : CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_NORMAL, NULL);
        if (handle != INVALID_HANDLE_VALUE) {
            return handle;
        }
        mapc__windows_set_errno();
    } while (mapc__windows_retry(&tries));
    DWORD traits = GetFileAttributesW(path);
    if (traits != INVALID_FILE_ATTRIBUTES && (traits & FILE_ATTRIBUTE_DIRECTORY)) {
        errno = EISDIR;
    }
    return INVALID_HANDLE_VALUE;
}

// _wfopen() would keep others from renaming the file, and let child processes inherit it.
FILE *mapc__open_stream(const char *path, StreamUse use) {
    wchar_t *wide = mapc__windows_path(path);
    HANDLE handle = wide ? open_handle(wide, use) : INVALID_HANDLE_VALUE;
    free(wide);
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, use == STREAM_READ ? "rb" : "wb");
    if (!stream) {
        _close(descriptor);
    }
    return stream;
}

const char *mapc__file_problem(void) {
    return errno == EBUSY ? "another program has it open" : strerror(errno);
}

#else

FILE *mapc__open_stream(const char *path, StreamUse use) {
    return fopen(path, use == STREAM_READ ? "rb" : "wb");
}

const char *mapc__file_problem(void) {
    return strerror(errno);
}

#endif
