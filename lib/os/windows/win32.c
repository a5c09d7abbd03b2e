#include "win32.h"

wchar_t *win32_widen(Arena *arena, const char *text) {
    int room = (int)strlen(text) + 1;
    wchar_t *wide = NEW(arena, wchar_t, (size_t)room);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room);
    return wide;
}

char *win32_narrow(Arena *arena, const wchar_t *text) {
    int room = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = NEW(arena, char, (size_t)room + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, room, NULL, NULL);
    return narrow;
}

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
        return EIO;
    }
}

bool win32_fail(void) {
    errno = errno_of(GetLastError());
    return false;
}

int win32_open(const char *path, DWORD access) {
    Win32Path wide;
    return win32_descriptor(CreateFileW(win32_path(path, &wide), access, SHARE_ALL, NULL,
                                        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL));
}

void native_close(int descriptor) {
    CloseHandle(win32_handle(descriptor));
}

bool win32_write(HANDLE handle, Slice bytes) {
    enum { MOST_AT_ONCE = 1 << 24 }; // a network drive refuses much more
    for (DWORD written = 0; bytes.size; bytes = slice_from(bytes, written)) {
        if (!WriteFile(handle, bytes.bytes, (DWORD)MIN(bytes.size, MOST_AT_ONCE), &written, NULL)) {
            return win32_fail();
        }
    }
    return true;
}
