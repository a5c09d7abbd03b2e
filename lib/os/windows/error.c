// Windows' errors as errno's. One that has no like there keeps its own number and words.
#include "win32.h"

enum { FIRST_OWN_ERROR = 1000 };

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_DELETE_PENDING:
        return EBUSY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return FIRST_OWN_ERROR + (int)(error & 0xffff);
    }
}

bool win32_fail(void) {
    errno = errno_of(GetLastError());
    return false;
}

bool win32_fail_to_create(void) {
    if (GetLastError() != ERROR_INVALID_NAME) {
        return win32_fail();
    }
    errno = FIRST_OWN_ERROR + ERROR_INVALID_NAME;
    return false;
}

const char *error_text(Arena *arena, int error) {
    if (error < FIRST_OWN_ERROR) {
        return strerror(error);
    }
    wchar_t words[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, (DWORD)(error - FIRST_OWN_ERROR), 0, words, ARRAYSIZE(words), NULL);
    return string_format(arena, "%s(Windows error %d)", win32_narrow(arena, words),
                         error - FIRST_OWN_ERROR);
}
